"""A picture under the board: bringing it, aligning it, and seeing it everywhere."""

import re

import pytest
from playwright.async_api import expect

from overbear_clients import create, download
from tests.support.pages import NARROW_PHONE, START, TablePage, arrange, command, open_table, stored_view
from tests.support.pictures import flag, saved, universal_vtt

MAP = saved(flag(600, 400))
ROSTER = b"Name,Side,HP,Weight\nHob,foes,9,120"


def backdrop(table):
    return table.page.locator(".backdrop image")


async def drop_map(gm, name="crypt.png"):
    await gm.drop(gm.page.locator(".stage"), {name: MAP})
    await expect(backdrop(gm)).to_be_visible()


async def aligned(gm, links):
    await expect(gm.log).to_contain_text("aligns")
    view = await stored_view(links.gm)
    return [view["map"][each] for each in ("x", "y", "width", "height")], view["board"]


async def test_a_map_is_aligned_by_its_squares_and_can_be_removed(server, chromium):
    links = await arrange(server)
    gm, watcher = await open_table(chromium, links.gm), await open_table(chromium, links.spectator)

    await drop_map(gm, "Crypt 600x400 [12x8].png")
    await expect(gm.page.get_by_label("squares wide")).to_have_value("12")
    assert await gm.accessibility_faults() == []
    await gm.page.keyboard.type("30\n")
    placing, board = await aligned(gm, links)
    assert placing == [-0.5, -0.75, 30, 20]
    assert (board["columns"], board["rows"]) == (35, 20)
    await expect(backdrop(watcher)).to_have_attribute("href", re.compile(r"/images/\w{64}$"))

    await gm.press("Map")
    await gm.page.keyboard.type("9")
    await gm.page.keyboard.press("Escape")
    await expect(backdrop(gm)).to_have_attribute("width", await backdrop(watcher).get_attribute("width"))
    await gm.choose("Remove the map")
    await expect(backdrop(watcher)).to_have_count(0)
    await expect(gm.button("Map")).to_have_count(0)
    assert (await stored_view(links.gm))["board"] == board


async def test_on_a_phone_it_is_chosen_dragged_and_pinched_and_a_fight_keeps_its_grid(server, chromium):
    links = await arrange(server, START)
    before = (await stored_view(links.gm))["board"]
    gm = await open_table(chromium, links.gm, **NARROW_PHONE)

    await gm.open_menu()
    await gm.pick_file("photo", MAP, "Add a map")
    await gm.page.get_by_label("squares wide").fill("20")
    box = await backdrop(gm).bounding_box()
    x, y, square = box["x"] + 100, box["y"] + 80, box["width"] / 20
    await gm.drag_finger((x, y), (x + 30, y), (x + 3 * square, y + 2 * square))
    screen = await gm.page.context.new_cdp_session(gm.page)
    for kind, apart in (("touchStart", 100), ("touchMove", 125), ("touchMove", 150), ("touchEnd", 0)):
        fingers = [{"id": 0, "x": x, "y": y}, {"id": 1, "x": x + apart, "y": y}] if apart else []
        await screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    await gm.press("Done")

    placing, board = await aligned(gm, links)
    # It grows by half round the finger that stayed still.
    still = (100 / square - 0.5, 80 / square - 0.75)
    corner = [pin + 1.5 * (dragged - pin) for pin, dragged in zip(still, (2.5, 1.25), strict=True)]
    assert placing == pytest.approx([*corner, 30, 20], abs=0.15)
    assert board == before


async def test_each_kind_of_file_goes_to_its_place_and_a_refusal_says_why(server, chromium):
    links = await arrange(server)
    gm = await open_table(chromium, links.gm)
    notice = gm.page.locator(".upload")

    await gm.drop(gm.turn, {"half.png": MAP[: len(MAP) // 2]})
    await expect(notice).to_contain_text(re.compile("half.png was not used.*(damaged|cut short)"))
    await gm.drop(gm.turn, {"one.png": MAP, "two.png": MAP})
    await expect(gm.toast).to_contain_text("one picture")

    room = universal_vtt(12, 9, walls=[[(0, 4), (5, 4)]], doors=[((5, 4), (6, 4), True)])
    await gm.drop(gm.token("dray"), {"room.json": room, "foes.csv": ROSTER})
    await expect(gm.dialog.locator("tbody th")).to_have_text(["Hob"])
    await expect(gm.page.locator("[data-terrain='closed door']").first).to_be_attached()
    await gm.drop(gm.dialog, {"page of a module.png": MAP})
    await expect(gm.toast).to_contain_text("cannot be read here")

    view = await stored_view(links.gm)
    assert (view["map"]["width"], "image" in view["combatants"]["dray"]) == (12, False)
    assert view["board"]["walls"]


async def test_an_upload_can_be_cancelled_and_the_table_never_waits_for_a_picture(server, chromium):
    links, held = await arrange(server), []
    gm = await open_table(chromium, links.gm)
    await gm.page.route("**/images", lambda route: held.append(route), times=1)
    await gm.drop(gm.turn, {"slow.png": MAP})
    await expect(gm.page.locator(".upload progress")).to_be_visible()
    await gm.press("Cancel")
    await expect(gm.page.locator(".upload")).to_have_count(0)
    await drop_map(gm)

    page = await chromium.open()
    await page.route(re.compile(r"/images/\w+$"), lambda route: held.append(route))
    await page.goto(str(links.spectator), wait_until="commit")
    watcher = TablePage(page)
    await expect(watcher.token("dray")).to_be_visible()
    await expect(backdrop(watcher)).to_have_attribute("href", re.compile("/small$"))


@pytest.mark.parametrize("rules", ["hex", "brawl", "shove"])
async def test_pictures_show_in_the_replay_the_overlay_and_the_export(server, chromium, tmp_path, rules):
    links = await create(server.host_link, rules, prepared=False)
    ana = {"id": "ana", "name": "Ana", "side": "party", "hp": 9} | ({"weight": 120} if rules == "hex" else {})
    await command(links.gm, {"do": "add", "combatants": [ana]})
    gm = await open_table(chromium, links.gm)
    await gm.drop(gm.token("ana"), {"ana.png": MAP})
    await expect(gm.token("ana").locator("image")).to_be_visible()
    await drop_map(gm)
    (file := tmp_path / "fight.html").write_bytes(await download(links.spectator, "html"))

    overlay = await chromium.open(str(links.spectator).replace("#", "?overlay#"))
    offline = await chromium.open(file.as_uri(), offline=True)
    for page in (overlay, offline):
        await expect(page.locator(".stage image")).to_have_count(2)
    watcher = await open_table(chromium, links.spectator)
    for page in (watcher.page, offline):
        await expect(page.locator(".stage image")).to_have_count(2)
        await page.keyboard.press("ArrowLeft")
        await expect(page.locator(".stage image")).to_have_count(1)
