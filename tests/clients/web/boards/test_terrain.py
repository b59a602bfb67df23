"""Painting the ground, seeing it, and working its doors."""

from playwright.async_api import expect

from overbear_clients import create, download
from tests.support.battlefield import battlefield
from tests.support.pages import NARROW_PHONE, arrange, command, open_table, stored_view

KINDS = "(patches) => patches.map((patch) => patch.dataset.terrain).sort()"


async def test_the_gm_paints_with_a_finger_and_his_stroke_goes_round_whoever_is_in_it(server, chromium):
    links = await arrange(server)
    gm = await open_table(chromium, links.gm, **NARROW_PHONE)

    await gm.press("Terrain", "Drop")
    await gm.page.get_by_label("Depth (ft)").fill("25")
    await gm.page.reload()
    await gm.press("Terrain")
    await gm.drag_finger(*[await gm.point(hex) for hex in ("0517", "0518", "0519")])
    await expect(gm.log).to_contain_text("a drop of 25 ft in 2 hexes")
    await gm.tap("0518")
    await expect(gm.toast).to_contain_text("Dray")
    await gm.press("Fire")
    await gm.page.get_by_label("Damage", exact=True).fill("lots")
    await gm.tap("0418")
    await expect(gm.toast).to_contain_text("Damage")
    assert await gm.accessibility_faults() == []
    await gm.press("Erase")
    await gm.tap("0517")
    await expect(gm.log).to_contain_text("clears 1 hex")

    assert (await stored_view(links.gm))["board"]["terrain"] == {"0519": {"kind": "drop", "depth": 25}}


async def test_the_gm_paints_zones(server, chromium):
    links = await create(server.host_link, "shove", prepared=False)
    await command(
        links.gm, {"do": "add", "combatants": [{"name": "Ana", "side": "party", "hp": 9, "at": "C3"}]}
    )
    gm = await open_table(chromium, links.gm)

    await gm.press("Terrain", "Wall")
    await gm.page.locator("[data-zone=B3]").drag_to(gm.page.locator("[data-zone=D3]"))
    await expect(gm.log).to_contain_text("a wall in 2 zones")
    await gm.press("Fire")
    await gm.token("ana").click()
    await expect(gm.page.locator("[data-terrain=fire]")).to_be_visible()

    terrain = (await stored_view(links.gm))["board"]["terrain"]
    assert {zone: each["kind"] for zone, each in terrain.items()} == {
        "B3": "wall",
        "C3": "fire",
        "D3": "wall",
    }


async def test_a_door_is_worked_by_pointing_at_it(server, chromium):
    links = await battlefield(server)
    gm = await open_table(chromium, links.gm)
    await gm.tap("0307")
    await expect(gm.button("Use")).to_be_visible()
    await gm.tap("0304")
    await expect(gm.toast).to_contain_text("next to")

    await gm.tap("0305")
    await expect(gm.button("Door")).to_be_visible()
    await gm.tap("0304")
    await expect(gm.main_action).to_have_text("Bo: Open the door in 0304")
    await gm.tap("0304")
    await expect(gm.page.locator("[data-terrain='open door']")).to_be_visible()

    await expect(gm.main_action).to_have_attribute("aria-disabled", "false")
    await gm.tap("0304")
    await expect(gm.main_action).to_have_text("Bo: Move to 0304")
    await gm.press("Door")
    await gm.tap("0304")
    await expect(gm.page.locator("[data-terrain='closed door']")).to_be_visible()


async def test_terrain_is_spoken_and_is_in_the_offline_replay(server, chromium, tmp_path):
    links = await battlefield(server)
    table = await open_table(chromium, links.gm)
    await table.tap("0606")
    await table.page.get_by_role("application").press("ArrowRight")
    await expect(table.page.get_by_role("log", name="Announcements")).to_contain_text("0706, a drop of 20 ft")

    (saved := tmp_path / "fight.html").write_bytes(await download(links.spectator, "html"))
    page = await chromium.open(saved.as_uri())
    await page.get_by_role("slider", name="Moment").press("End")
    await expect(page.get_by_role("application")).to_contain_text("20 ft")
    drawn = await page.locator("[data-terrain]").evaluate_all(KINDS)
    assert drawn == ["closed door", "drop", "fire", "rough", "water"]
