"""The panel says who can do what and at what cost, and suggests nothing that would be regretted."""

from playwright.async_api import expect

from overbear_clients import create
from tests.support.example import CAITLYN, DRAY
from tests.support.pages import OFFER_THE_PARTY, OPEN_SHEETS, START, arrange, command, open_table, stored_view

PHONE = {"phone": True, "viewport": {"width": 360, "height": 640}}
PLACE = "(each) => [each.offsetLeft, each.offsetTop, each.offsetWidth, each.offsetHeight]"
BRAWLERS = [{"name": name, "side": "party", "hp": 20} for name in ("Ana", "Bo")]
BRUTE = {"name": "Brute", "side": "foes", "hp": 30, "str": 16}


def note(table):
    return table.page.locator(".move-note")


def prompt(table):
    return table.page.locator(".main-prompt")


async def test_a_newcomer_on_a_phone_is_told_each_cost_and_each_reason(server, chromium):
    hob = CAITLYN | {"id": "hob", "name": "Hob", "at": "0420"}
    cast = (CAITLYN | {"attacks": 1}, hob, DRAY | {"at": "0416", "hp": 500})
    links = await arrange(server, OFFER_THE_PARTY, OPEN_SHEETS, START, combatants=cast)
    ann = await open_table(chromium, links.player, "Ann", plays="Caitlyn", **PHONE)

    await expect(ann.page.locator(".verbs small")).to_have_text(["whole turn", "2 AP", "1 AP a hex"])
    await expect(prompt(ann)).to_have_text("Pick where, on the board")
    place = await prompt(ann).evaluate(PLACE)
    await ann.press("Attack")
    await expect(prompt(ann)).to_have_text("No foe in reach")
    await ann.desk.get_by_role("button", name="Attack Hob").tap()
    await expect(ann.main_action).to_contain_text("Caitlyn: Attack Hob, your ally")
    await ann.page.evaluate("scrollTo(0, 0)")
    await ann.token("dray").tap()
    await expect(ann.toast).to_have_text("Dray is not next to Caitlyn.")
    toast, board = [await each.bounding_box() for each in (ann.toast, ann.page.get_by_role("application"))]
    assert toast["y"] + toast["height"] <= board["y"]

    await ann.page.touchscreen.tap(*await ann.point("0417"))
    assert await ann.toast.count() == 0
    await expect(note(ann)).to_have_text("This leaves 3 AP: no overbear this turn, but enough to attack.")
    await expect(note(ann)).to_be_in_viewport(ratio=1)
    assert await ann.main_action.evaluate(PLACE) == place
    await ann.confirm("Move to 0417")
    await ann.confirm("Caitlyn: Attack Dray")
    await expect(ann.button("Attack (not possible now)")).to_contain_text("none left")
    await expect(ann.page.locator(".odds")).to_have_count(0)
    await ann.page.touchscreen.tap(*await ann.point("0419"))
    await expect(ann.toast).to_have_text("0419 takes 2 action points, and Caitlyn has 1.")

    await command(links.gm, {"do": "edit", "actor": "caitlyn", "set": {"conditions": ["stunned"]}})
    await expect(ann.desk).to_contain_text("Caitlyn is stunned, and loses a turn.")

    freed = {"do": "edit", "actor": "caitlyn", "set": {"conditions": []}}
    await command(links.gm, freed, {"do": "damage", "actor": "dray", "amount": 600}, {"do": "end_turn"})
    await expect(ann.turn.get_by_role("heading")).to_have_text("Victory for party")
    await expect(prompt(ann)).to_have_text("No foe is left standing")


async def test_nobodys_action_is_spent_or_withdrawn_unasked_in_a_brawl(server, chromium):
    links = await create(server.host_link, "brawl")
    await command(links.gm, {"do": "add", "combatants": [*BRAWLERS, BRUTE]}, OFFER_THE_PARTY, START)
    bob = await open_table(chromium, links.player, "Bob", plays="Bo", **PHONE)
    gm = await open_table(chromium, links.gm)
    await expect(gm.main_action).to_contain_text("Ana: Punch Brute")

    await gm.press("Wrestle")
    await gm.token("brute").click()
    await command(links.gm, {"do": "damage", "actor": "brute", "amount": 1})
    await expect(gm.listed("Brute")).to_contain_text("29/30")
    await expect(gm.main_action).to_contain_text("Ana: Wrestle Brute")
    await gm.press("Overbear (not possible now)")
    await expect(gm.page.get_by_role("checkbox", name="Bo")).not_to_be_checked()

    await bob.press("Support")
    await bob.confirm("Support Ana")
    await expect(prompt(bob)).to_have_text("Supporting Ana: waiting")
    await bob.press("End turn")
    await expect(bob.main_action).to_have_text("Bo: Withdraw support and end turn")
    await gm.confirm("Ana with Bo: Overbear Brute")

    await expect(gm.turn).to_contain_text("Brute must decide")
    await gm.use_own_dice()
    await gm.page.reload()
    await gm.desk.get_by_role("button", name="Let them roll").click()
    await gm.confirm("Let them roll")
    await gm.type_faces(20)
    await expect(prompt(bob)).to_have_count(0)
    for side in ("party", "foes"):
        await gm.press("Next side")
        await expect(gm.turn).to_contain_text(f"{side} to act")
    await expect(prompt(bob)).to_have_text("Holding on")
    await bob.press("Let go")
    await bob.confirm("Bo: Let go")
    await expect(bob.page.locator("[data-victim='brute'] .brawl-arm")).to_have_count(1)


async def test_a_pool_is_typed_in_one_go_under_its_owners_name_and_can_be_mended(server, chromium):
    links = await create(server.host_link, "shove")
    dice = {"at": "C3", "vigor": 1, "athletics": 2}
    await command(
        links.gm,
        {"do": "add", "combatants": [BRAWLERS[0] | dice, {"name": "Odo", "side": "foes", "hp": 9, **dice}]},
        START,
    )
    gm = await open_table(chromium, links.gm)
    await gm.use_own_dice()
    await gm.confirm("Shove Odo")

    own = gm.dialog.get_by_role("group", name="Roll 3d6 for Ana's shove.")
    await expect(own.get_by_label("Die 1")).to_be_focused()
    await gm.page.keyboard.type("551\n")
    await expect(gm.dialog.get_by_role("group", name="Odo's defence").get_by_label("Die 1")).to_be_focused()
    await gm.page.keyboard.type("125")
    assert await gm.accessibility_faults() == []
    await own.get_by_label("Die 3").click()
    await gm.page.keyboard.type("6\n")

    await expect(gm.dialog).to_be_hidden()
    assert (await stored_view(links.gm))["combatants"]["ana"]["impact"] == 2
