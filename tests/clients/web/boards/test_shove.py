"""Shoving in the browser: by mouse, by touch on a narrow phone, and by keyboard."""

import pytest
from playwright.async_api import expect

from overbear_clients import create
from tests.support.pages import (
    NARROW_PHONE,
    OFFER_THE_PARTY,
    OPEN_SHEETS,
    PLAYER_DICE,
    START,
    command,
    open_table,
    stored_view,
)

GUARD = {"side": "foes", "hp": 8, "shield": True, "at": "C3"}
CAST = (
    {"name": "Ana", "side": "party", "hp": 10, "vigor": 2, "athletics": 2, "at": "C3"},
    {"name": "Bo", "side": "party", "hp": 10, "at": "C3"},
    {"name": "Odo", **GUARD},
    {"name": "Garrick", **GUARD, "engaged": ["odo", "wyn"]},
    {"name": "Wyn", **GUARD},
)
FOUR_IMPACT = {"do": "shove", "actor": "ana", "target": "garrick", "impact": 4}


async def arrange(server, *commands):
    links = await create(server.host_link, "shove", name="In the street")
    await command(links.gm, {"do": "add", "combatants": CAST}, OFFER_THE_PARTY, OPEN_SHEETS, *commands)
    return links


def zone(table, name):
    return table.page.locator(f"[data-zone='{name}']")


def points(table):
    return table.page.locator(".shove-points")


@pytest.mark.rule("C6", "S3", "S7", "S8", "S9", "S12")
async def test_two_players_break_a_shield_wall_and_walk_through(server, chromium):
    links = await arrange(server, PLAYER_DICE, START)
    ana = await open_table(chromium, links.player, "Ann", plays="Ana")
    bo = await open_table(chromium, links.player, "Bob", plays="Bo", **NARROW_PHONE)
    await expect(bo.page.locator(".shove-link.wall")).to_have_count(2)

    await bo.press("Support")
    await bo.confirm("Support Ana")
    await expect(ana.page.get_by_role("checkbox", name="Bo")).to_be_checked()
    await ana.token("garrick").click()
    await expect(ana.desk).to_contain_text("5 dice against 3")
    await expect(ana.page.locator(".shove-link.wall.breaking")).to_have_count(2)
    await ana.use_own_dice()
    await ana.confirm("Shove Garrick")
    await ana.type_faces(5, 5, 6, 6, 6, 1, 2, 5)

    await expect(bo.page.locator(".shove-link.wall")).to_have_count(0)
    await expect(bo.page.locator(".shove-link.hostile")).to_have_count(3)
    await expect(points(bo)).to_contain_text("4 Impact left")
    await expect(bo.desk).to_contain_text("Waiting for Ana to decide.")
    await expect(points(ana)).to_contain_text("to spend on Garrick")
    await expect(ana.page.locator(".main-row > *")).to_have_text(["Spend your 4 Impact", "End turnAna"])
    await ana.press("End turn")
    await expect(ana.page.locator(".main-row > *")).to_have_text(["Ana: End turn", "Not yet"])
    await ana.press("Not yet")
    await expect(ana.page.locator(".main-prompt")).to_have_text("Spend your 4 Impact")
    await ana.token("wyn").click()
    await zone(ana, "D3").click()
    await ana.confirm("Split Wyn from Ana, to D3")
    await expect(points(ana)).to_contain_text("3 Impact left")
    assert await ana.accessibility_faults() == []
    await ana.press("Opening")
    await expect(ana.page.locator(".move-note")).to_have_text("It costs 3 Impact, and leaves none.")
    await ana.confirm("Force an opening in C3")
    await expect(bo.page.locator(".shove-opening")).to_have_count(1)
    await expect(bo.page.locator(".shove-pressure")).to_have_count(1)

    await command(links.gm, {"do": "end_turn"})
    await expect(bo.page.locator(".shove-lit")).to_have_count(4)
    await zone(bo, "C4").tap()
    await expect(bo.main_action).to_contain_text("Move to C4")
    await zone(bo, "C4").tap()
    await expect(ana.log).to_contain_text("Bo moves to C4.")
    assert await bo.page.evaluate("document.documentElement.scrollWidth") <= 360


@pytest.mark.rule("S9")
async def test_impact_is_spent_from_the_keyboard(server, chromium):
    links = await arrange(server, START, FOUR_IMPACT)
    ana = await open_table(chromium, links.player, "Ann", plays="Ana", color_scheme="dark")
    await expect(points(ana)).to_contain_text("to spend on Garrick")
    field = ana.page.get_by_role("application")

    await field.press("ArrowUp")
    await field.press("ArrowUp")
    await field.press("Enter")
    await expect(ana.main_action).to_contain_text("Force Garrick into Reach, in C4")
    await field.press("Enter")

    await expect(points(ana)).to_contain_text("3 Impact left")
    assert (await stored_view(links.gm))["combatants"]["garrick"]["at"] == "C4"
    assert await ana.accessibility_faults() == []


@pytest.mark.rule("S9")
async def test_a_link_is_broken_by_touching_it(server, chromium):
    links = await arrange(server, START, FOUR_IMPACT)
    ana = await open_table(chromium, links.player, "Ann", plays="Ana", **NARROW_PHONE)

    await ana.page.locator(".shove-link", has_text="Ana and Odo").locator(".shove-link-handle").tap()
    await ana.confirm("Break the link of Odo and Ana")

    await expect(ana.page.locator(".shove-link")).to_have_count(2)


@pytest.mark.rule("S5", "S6")
async def test_the_gm_forms_up_on_the_board_allows_a_shove_from_reach_and_names_its_impact(server, chromium):
    links = await arrange(server)
    gm = await open_table(chromium, links.gm)
    await gm.token("ana").click()
    await zone(gm, "C2").click()
    await expect(gm.desk).to_contain_text("at C2")
    await gm.token("odo").click()
    await gm.press("Link")
    await gm.token("wyn").click()
    await expect(gm.page.locator(".shove-link.wall")).to_have_count(3)
    await gm.page.get_by_role("application").press("Escape")
    await expect(gm.button("Link")).to_have_attribute("aria-pressed", "false")

    await command(links.gm, START)
    await expect(gm.turn).to_contain_text("party to act")
    await gm.listed("Ana").click()
    await gm.desk.get_by_text("GM's ruling").click()
    await gm.desk.get_by_role("combobox", name="Allow").select_option(label="Shove Wyn")
    await gm.desk.get_by_role("spinbutton", name="Impact").fill("2")
    await gm.confirm("Shove Wyn, by your leave")

    await expect(gm.log).to_contain_text("Ana shoves Wyn, with the GM's leave: the GM rules 2 Impact.")
    await expect(points(gm)).to_contain_text("2 Impact left")
