"""The pile-on in the browser, played by people who need not know its steps."""

import pytest
from playwright.async_api import expect

from overbear_clients import create, join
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

CAST = (
    {"name": "Ana", "side": "party", "hp": 20, "dex": 15},
    {"name": "Bo", "side": "party", "hp": 20, "dex": 15},
    {"name": "Brute", "side": "foes", "hp": 30, "str": 16},
)


async def arrange(server, *commands):
    links = await create(server.host_link, "brawl", name="In the taproom")
    await command(links.gm, {"do": "add", "combatants": CAST}, OFFER_THE_PARTY, OPEN_SHEETS, *commands)
    return links


async def play(table, move, *d20s):
    """Takes the move that the page itself proposes, and types in these dice."""
    await expect(table.main_action).to_contain_text(move)
    await table.use_own_dice()
    await table.confirm(move)
    await table.type_faces(*d20s)


def rung(table):
    return table.page.get_by_role("list", name="Steps of a pile-on").locator("[aria-current]")


async def test_the_gms_ticks_follow_support_that_comes_or_goes_after_he_has_chosen(server, chromium):
    more = [{"name": name, "side": "party", "hp": 20} for name in ("Cy", "Di")]
    links = await arrange(server, {"do": "add", "combatants": more}, START)
    gm = await open_table(chromium, links.gm)
    async with join(links.player, name="Bob") as bob:
        await bob.command({"do": "claim", "actor": "bo"})
        await expect(gm.listed("Bo")).to_contain_text("Bob")
        await gm.press("Overbear")
        await gm.page.get_by_role("checkbox", name="Di", exact=True).uncheck()
        await expect(gm.main_action).to_contain_text("Ana with Cy: Overbear")

        await bob.command({"do": "support", "actor": "bo", "target": "ana"})
        await expect(gm.main_action).to_contain_text("Ana with Cy, Bo: Overbear")
        await bob.command({"do": "support", "actor": "bo", "target": "cy"})
        await expect(gm.main_action).to_contain_text("Ana with Cy: Overbear")


@pytest.mark.rule("C6", "B11", "B16", "B17")
async def test_two_players_pile_on_from_the_swipe_to_a_bound_victim(server, chromium):
    links = await arrange(server, PLAYER_DICE, START)
    gm = await open_table(chromium, links.gm)
    ana = await open_table(chromium, links.player, "Ann", plays="Ana")
    bo = await open_table(chromium, links.player, "Bob", plays="Bo", **NARROW_PHONE)

    await ana.press("Overbear (not possible now)")
    await expect(ana.desk).to_contain_text("needs an ally's support")
    await bo.press("Support")
    await play(bo, "Support Ana")
    await ana.press("Overbear")
    await expect(ana.page.get_by_role("checkbox", name="Bo")).to_be_checked()
    await expect(ana.main_action).to_contain_text("60%")
    await play(ana, "Overbear Brute")

    await expect(rung(bo)).to_have_text("Swipe")
    await play(gm, "Swipe at Ana", 2, 9)
    await expect(rung(bo)).to_have_text("Struggling")
    await expect(bo.page.locator("[data-victim='brute'] .brawl-arm")).to_have_count(2)

    await play(gm, "Break free", 20)
    await expect(bo.page.locator(".brawl-next")).to_contain_text("The pile may press")
    await play(bo, "Press Brute down", 15)
    await expect(rung(ana)).to_have_text("Overborne")
    # The line of a pile's roll names Ana first, whoever sent it.
    await ana.page.reload()
    for table, own_move in ((ana, "rush at Brute"), (bo, "bear down on Brute")):
        await table.press("Ask to take back my move")
        await expect(table.dialog).to_contain_text(own_move)
        await table.press("Cancel")

    for limbs, binder in enumerate((ana, bo, ana, bo), 1):
        await play(gm, "Break free", 20)
        await expect(rung(binder)).to_have_text("Got the bastard")
        await play(binder, "Bind Brute", 15)
        await expect(gm.token("brute").locator(".brawl-rope")).to_have_count(limbs)

    for table in (gm, ana, bo):
        await expect(rung(table)).to_have_text("Bound")
        await expect(table.log).to_contain_text("Only party can still fight.")
        await expect(table.turn.locator(".eyebrow")).to_have_text("One side is left")
    assert await gm.picture() == await ana.picture() == await bo.picture()
    assert (await stored_view(links.gm))["combatants"]["brute"]["conditions"] == ["bound"]
    assert await bo.page.evaluate("document.documentElement.scrollWidth") == 360
    sizes = await bo.page.locator(".token-name").evaluate_all(
        "(all) => all.map((each) => parseFloat(getComputedStyle(each).fontSize) * each.getScreenCTM().a)"
    )
    assert min(sizes) >= 9


@pytest.mark.parametrize("scheme", ["light", "dark"])
async def test_the_keyboard_aims_a_hold_and_the_token_tells_temporary_from_real(server, chromium, scheme):
    more = [CAST[0] | {"name": "Cy"}, CAST[2] | {"name": "Nib"}]
    wound = {"do": "damage", "actor": "brute", "amount": 5}
    links = await arrange(server, {"do": "add", "combatants": more}, wound, START)
    gm = await open_table(chromium, links.gm, color_scheme=scheme, reduced_motion="reduce")
    board = gm.page.get_by_role("application")

    await expect(gm.main_action).to_contain_text("Punch Brute")
    await gm.press("Overbear")
    targets = gm.page.locator(".options button")
    await expect(targets).to_have_text(["Overbear Brute 65%", "Overbear Nib 65%"])
    await gm.page.get_by_role("checkbox", name="Cy").uncheck()
    await expect(targets).to_have_text(["Overbear Brute 60%", "Overbear Nib"])
    await targets.first.click()
    await expect(gm.main_action).to_have_text("Ana with Bo: Overbear Brute, 60%")

    for key in ("ArrowDown", "Enter"):
        await board.press(key)
    await expect(gm.desk.locator(".sheet-title b")).to_have_text("Bo")
    await gm.press("Wrestle")
    await play(gm, "Wrestle Brute", 15)

    await expect(rung(gm)).to_have_text("Struggling")
    await expect(gm.token("brute")).to_contain_text("5 real · 1 temp")
    await expect(gm.token("brute").locator(".brawl-temporary ~ .token-badge")).to_have_count(1)
    await command(links.gm, {"do": "edit", "actor": "bo", "set": {"hidden": True}})
    await expect(gm.token("bo").locator(".token-backing:has(+ .veiled)")).to_be_visible()
    assert await gm.accessibility_faults() == []
    await gm.listed("Brute").click()
    await expect(gm.desk.locator(".sheet-title .soft")).to_contain_text("hp · 1 will come back")
