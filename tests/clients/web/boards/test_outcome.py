"""A push's whole outcome, before it is made."""

import re

import pytest
from playwright.async_api import expect

from overbear_clients import create, join
from tests.support.battlefield import CAST, battlefield
from tests.support.pages import NARROW_PHONE, OFFER_THE_PARTY, OPEN_SHEETS, START, command, open_table

ANA, _, _, DRAY, EDDA, _ = CAST
# Of 648 throws of d3 and 3d6, 403 take his 12 hit points after 10 faces of the d20, and 522 after a 20.
OVER_THE_EDGE = re.compile("A drop of 20 ft: 3d6.*55% to drive Dray into the drop.*35% that Dray is down")
NOTE_WHAT_PASSES = """() => {
    window.passed = [];
    const note = ({ addedNodes: [node] }) => {
        if (!node?.matches?.(".passing")) return;
        passed.push(node.querySelector(".streak, .burst, .token").classList[0]);
    };
    const observer = new MutationObserver((changes) => changes.forEach(note));
    observer.observe(document.body, { childList: true, subtree: true });
}"""


async def test_an_overbear_shows_the_pit_and_its_chances_and_then_puts_him_in_it(server, chromium):
    links = await battlefield(server)
    gm = await open_table(chromium, links.gm, **NARROW_PHONE)
    await gm.tap("0505")

    await expect(gm.outcome).to_have_text(OVER_THE_EDGE)
    await expect(gm.page.locator("[data-push='0706']")).to_be_visible()
    card = await gm.outcome.bounding_box()
    for x, y in [await gm.point(hex) for hex in ("0505", "0606", "0706")]:
        assert not (0 <= x - card["x"] <= card["width"] and 0 <= y - card["y"] <= card["height"])
    assert await gm.accessibility_faults() == []

    await gm.use_own_dice()
    await gm.confirm("Overbear Dray")
    await gm.type_faces(15, 1, 1, 1, 1)
    await expect(gm.listed("Dray")).to_contain_text("Fallen")
    await expect(gm.token("dray")).to_have_count(0)

    await gm.listed("Dray").click()
    await gm.press("Put Dray back on the board")
    await gm.tap("0605")
    await expect(gm.desk).to_contain_text("at 0605")
    await expect(gm.button("Place")).to_have_attribute("aria-pressed", "false")


async def test_the_pointer_and_the_keyboard_show_an_outcome_without_proposing_it(server, chromium):
    links = await battlefield(server, {"do": "edit", "actor": "edda", "set": {"at": "0506"}})
    gm = await open_table(chromium, links.gm)
    await gm.tap("0505")
    await gm.tap("0606")
    into_the_fire = re.compile("Fire: 1d6.*% to drive Edda into the fire")

    await gm.page.mouse.move(*await gm.point("0506"))
    await expect(gm.outcome).to_have_text(into_the_fire)
    await gm.page.mouse.move(0, 0)
    await expect(gm.outcome).to_have_text(OVER_THE_EDGE)
    await gm.page.get_by_role("application").press("ArrowDown")
    await expect(gm.outcome).to_have_text(into_the_fire)
    await expect(gm.main_action).to_contain_text("Overbear Dray")

    await gm.press("Attack")
    await gm.tap("0606")
    await expect(gm.page.locator("[data-fall-back='0706']")).to_be_visible()
    await command(links.gm, {"do": "edit", "actor": "dray", "set": {"hp": 1}})  # Any hit now fells him.
    await expect(gm.page.locator("[data-fall-back]")).to_have_count(0)


async def test_against_a_closed_sheet_a_player_sees_the_ground_and_no_chance(server, chromium):
    links = await battlefield(server, OFFER_THE_PARTY, closed=True)
    ann = await open_table(chromium, links.player, "Ann", plays="Ana")

    await expect(ann.desk).to_contain_text("Odds unknown")
    await expect(ann.outcome).to_have_text("A drop of 20 ft: 3d6 damageA hit would drive Dray there.")
    await expect(ann.page.get_by_role("application")).not_to_contain_text("%")


async def test_two_who_are_fouled_share_a_hex_and_either_can_be_pointed_at(server, chromium):
    links = await create(server.host_link, "hex", options={"fouling": True}, prepared=False)
    cast = [ANA, DRAY, EDDA | {"at": "0706"}]
    await command(links.gm, {"do": "add", "combatants": cast}, START)
    gm = await open_table(chromium, links.gm)
    await expect(gm.outcome).to_contain_text("55% to drive Dray into Edda")
    await gm.use_own_dice()
    await gm.confirm("Overbear Dray")
    await gm.type_faces(15, 1)

    watcher = await open_table(chromium, links.spectator)
    for name in ("Edda", "Dray"):
        await expect(watcher.token(name.lower()).locator("[data-badge=fouled]")).to_be_visible()
        await watcher.token(name.lower()).locator(".token-initials").click()
        await expect(watcher.desk.locator(".sheet-title")).to_contain_text(re.compile(f"{name}.*at 0706"))


async def test_a_shove_shows_the_drop_behind_its_target_and_the_impact_that_it_takes(server, chromium):
    links = await create(server.host_link, "shove", prepared=False)
    cast = [
        {"name": "Ana", "side": "party", "hp": 9, "at": "C3"},
        {"name": "Dray", "side": "foes", "hp": 9, "at": "C3"},
    ]
    cliff = {"do": "terrain", "kind": "drop", "zones": ["C4"]}
    await command(links.gm, {"do": "add", "combatants": cast}, cliff, OPEN_SHEETS, START)
    gm = await open_table(chromium, links.gm)

    await gm.press("Shove")
    await expect(gm.outcome).to_contain_text(re.compile(r"\d+% to drive Dray into the drop, for \d Impact"))
    await gm.desk.get_by_text("GM's ruling").click()
    await gm.page.get_by_label("Impact", exact=True).fill("4")
    await gm.confirm("Shove Dray")
    await expect(gm.page.locator(".shove-points")).to_contain_text("4 Impact left")
    await gm.token("dray").click()
    await expect(gm.page.locator("[data-push=C4]")).to_contain_text("Impact")
    await gm.page.locator("[data-zone=C4]").click()
    await expect(gm.outcome).to_contain_text("100% to drive Dray into the drop")
    await gm.confirm("C4")
    await expect(gm.listed("Dray")).to_contain_text("Fallen")
    assert list(await gm.picture()) == ["ana"]


@pytest.mark.parametrize(
    ("motion", "shown"), [("no-preference", ["streak", "streak", "burst", "token"]), ("reduce", [])]
)
async def test_a_shot_a_burst_and_a_fall_move_unless_the_reader_wants_less(server, chromium, motion, shown):
    links = await battlefield(server)
    watcher = await open_table(chromium, links.spectator, reduced_motion=motion)
    await watcher.page.evaluate(NOTE_WHAT_PASSES)

    async with join(links.gm) as gm:
        await gm.command({"do": "attack", "actor": "bo", "target": "edda", "weapon": "bow"}, rolls=[2])
        await gm.command({"do": "use", "actor": "cy", "power": "Fireball", "at": "0310"}, rolls=[1, 1, 1])
        await gm.command({"do": "overbear", "actor": "ana", "target": "dray"}, rolls=[15, 1, 1, 1, 1])

    await expect(watcher.listed("Dray")).to_contain_text("Fallen")
    assert await watcher.page.evaluate("passed") == shown
    await expect(watcher.page.locator(".passing")).to_have_count(0)
