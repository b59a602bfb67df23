"""What is typed, ticked or half pressed stays with the combatant and the turn that it was meant for."""

from playwright.async_api import expect

from overbear_clients import create
from tests.support.example import DRAY
from tests.support.pages import OFFER_THE_PARTY, START, TablePage, arrange, command, open_table, stored_view

NEXT_SIDE = {"do": "end_turn"}
ROSTER = "Name,HP,Weight\nOgre,28,600\nLurker,6,140"


def amount(gm: TablePage):
    return gm.page.get_by_role("spinbutton", name="Hit points")


def selected(gm: TablePage):
    return gm.page.locator(".sheet-title b")


async def settle(table: TablePage) -> None:
    """A connection's requests take effect in order, so whatever was sent before this has been answered."""
    await table.say("Settled")
    await expect(table.log).to_contain_text("Settled")


async def test_damage_typed_for_a_combatant_is_his_though_the_turn_passes(server, chromium):
    links = await arrange(server, OFFER_THE_PARTY, START)
    gm = await open_table(chromium, links.gm)
    await gm.open_tools("Caitlyn")
    await amount(gm).focus()
    await command(links.gm, NEXT_SIDE)
    await expect(gm.turn).to_contain_text("foes to act")
    await gm.page.keyboard.type("7")

    await command(links.gm, NEXT_SIDE, NEXT_SIDE)
    await expect(gm.turn).to_contain_text("Round 2")
    await expect(gm.turn).to_contain_text("foes to act")
    await gm.page.keyboard.press("Enter")

    await expect(gm.log).to_contain_text("Caitlyn takes 7 damage")
    await expect(amount(gm)).to_have_value("")


async def test_each_combatant_has_his_own_draft_which_outlasts_the_start(server, chromium):
    links = await arrange(server)
    gm = await open_table(chromium, links.gm)
    await gm.open_tools("Dray")
    await amount(gm).fill("7")

    await gm.open_tools("Caitlyn")
    await expect(amount(gm)).to_have_value("")
    await gm.open_tools("Dray")
    await command(links.gm, START)

    await expect(gm.turn).to_contain_text("party to act")
    await expect(selected(gm)).to_have_text("Dray")
    await expect(amount(gm)).to_have_value("7")


async def test_a_refused_amount_stays_in_its_box(server, chromium):
    gm = await open_table(chromium, (await arrange(server)).gm)
    await gm.open_tools("Dray")
    await amount(gm).fill("99999999999")

    await gm.press("Damage")

    await expect(gm.toast).to_be_visible()
    await expect(amount(gm)).to_have_value("99999999999")


async def test_a_newcomer_does_not_inherit_the_draft_of_one_who_had_his_id(server, chromium):
    links = await arrange(server)
    gm = await open_table(chromium, links.gm)
    await gm.open_tools("Dray")
    await amount(gm).fill("7")

    await command(
        links.gm, {"do": "remove", "actor": "dray"}, {"do": "add", "combatants": [DRAY | {"name": "Ogre"}]}
    )
    await gm.open_tools("Ogre")

    await expect(amount(gm)).to_have_value("")


async def test_a_press_begun_on_one_combatants_tool_does_not_end_on_anothers(server, chromium):
    links = await arrange(server, START)
    gm = await open_table(chromium, links.gm)
    await gm.open_tools("Caitlyn")
    await gm.button("Remove").hover()
    await gm.page.mouse.down()

    await command(links.gm, NEXT_SIDE)
    await expect(selected(gm)).to_have_text("Dray")
    await expect(gm.main_action).to_contain_text("Caitlyn")
    await gm.button("Remove").hover()
    await gm.page.mouse.up()

    await settle(gm)
    assert set((await stored_view(links.gm))["combatants"]) == {"caitlyn", "dray"}


async def test_a_press_begun_in_one_turn_does_not_end_the_next_but_the_focus_stays(server, chromium):
    links = await arrange(server, START)
    gm = await open_table(chromium, links.gm)
    await gm.button("Next side").hover()
    await gm.page.mouse.down()

    await command(links.gm, NEXT_SIDE)
    await expect(gm.turn).to_contain_text("foes to act")
    await gm.button("Next side").hover()
    await gm.page.mouse.up()

    await expect(gm.button("Next side")).to_be_focused()
    await settle(gm)
    assert (await stored_view(links.gm))["turn"] == "foes"


async def test_dice_typed_for_one_turn_are_not_played_in_a_later_one(server, chromium):
    links = await arrange(server, START)
    gm = await open_table(chromium, links.gm)
    await gm.use_own_dice()
    await gm.confirm("Overbear Dray")
    await expect(gm.dialog).to_contain_text("Roll a d20")

    await command(links.gm, NEXT_SIDE, NEXT_SIDE)
    await expect(gm.page.locator(".turn")).to_contain_text("Round 2")
    before = await stored_view(links.gm)
    await gm.type_dice(d20=1)

    await expect(gm.toast).to_contain_text("That turn is over")
    assert await stored_view(links.gm) == before


async def test_the_impact_that_the_gm_names_outlasts_other_changes(server, chromium):
    links = await create(server.host_link, "shove")
    cast = [
        {"name": name, "side": side, "hp": 10, "at": "C3"}
        for name, side in (("Ana", "party"), ("Odo", "foes"), ("Wyn", "foes"))
    ]
    await command(links.gm, {"do": "add", "combatants": cast}, START)
    gm = await open_table(chromium, links.gm)
    await gm.press("Shove")
    await gm.token("wyn").click()
    await gm.page.get_by_text("GM's ruling").click()
    await gm.page.get_by_role("spinbutton", name="Impact").fill("2")

    await command(links.gm, {"do": "remove", "actor": "odo"})
    # Once the new moves are listed, there is only one shove to choose from.
    await expect(gm.page.get_by_role("group", name="Choices for Shove")).to_be_hidden()
    await gm.confirm("Shove Wyn")

    await expect(gm.log).to_contain_text("the GM rules 2 Impact")


async def test_a_row_ticked_as_hidden_stays_so_while_the_list_is_mended(server, chromium):
    links = await create(server.host_link, "hex")
    gm = await open_table(chromium, links.gm)
    await gm.press("Bring in combatants")
    await gm.page.get_by_label("Paste a list").fill(ROSTER)
    await gm.page.get_by_label("Hide Lurker").check()

    await gm.page.get_by_label("Side, where the list gives none").fill("giants")
    await expect(gm.dialog.get_by_role("row", name="Lurker").first).to_contain_text("giants")
    await gm.page.get_by_label("Paste a list").fill(ROSTER.replace("Ogre", "Imp,3,40\nOgre"))
    await expect(gm.dialog).to_contain_text("Read as 3 combatants")
    await gm.page.get_by_label("Paste a list").fill("Name,HP,Weight\nImp,3,40\nOgre,28,600\nStalker,6,140")
    await gm.press("Add them all")

    await expect(gm.listed("Stalker")).to_be_visible()
    combatants = (await stored_view(links.gm))["combatants"].values()
    assert [each["name"] for each in combatants if each["hidden"]] == ["Stalker"]


async def test_a_tick_does_not_pass_to_another_list_pasted_over_the_first(server, chromium):
    gm = await open_table(chromium, (await create(server.host_link, "hex")).gm)
    await gm.press("Bring in combatants")
    await gm.page.get_by_label("Paste a list").fill(ROSTER)
    await gm.page.get_by_label("Hide Lurker").check()

    await gm.page.get_by_label("Paste a list").fill("Name,HP,Weight\nHob,24,230\nWren,15,130")

    await expect(gm.page.get_by_label("Hide Wren")).not_to_be_checked()


async def test_a_list_and_a_sheet_outlast_their_dialog_until_they_are_added(server, chromium):
    gm = await open_table(chromium, (await arrange(server)).gm)
    await gm.press("Add combatants")
    await gm.page.get_by_label("Paste a list").fill(ROSTER)
    await gm.press("One at a time")
    await gm.dialog.get_by_label("Weight (lb)").press_sequentially("12.5")
    await gm.page.keyboard.press("Escape")
    await expect(gm.dialog).to_be_hidden()

    await gm.press("Add combatants", "foes", "Add them all")
    await expect(gm.listed("Ogre")).to_be_visible()
    await gm.press("Add combatants")

    await expect(gm.page.get_by_label("Paste a list")).to_have_value("")
    await expect(gm.dialog.get_by_label("Weight (lb)")).to_have_value("12.5")


async def test_house_rules_outlast_a_look_at_another_rule_set(server, chromium):
    host = TablePage(await chromium.open(server.host_link))
    await host.page.get_by_text("House rules").click()
    await host.page.get_by_label("Action points").fill("7")

    await host.page.get_by_role("radio").last.check()
    await expect(host.page.get_by_label("Action points")).to_be_hidden()
    await host.page.get_by_role("radio").first.check()
    await expect(host.page.get_by_label("Action points")).to_have_value("7")
    await host.press("Create the fight")

    await host.choose("Rules and house rules")
    await expect(host.dialog).to_contain_text("Action points: 7")


async def test_a_new_fights_name_outlasts_unlocking_a_public_server(serve, chromium):
    server = serve("--public")
    host = TablePage(await chromium.open(server.url))
    await host.page.get_by_label("Name", exact=True).fill("The mill")

    await host.page.get_by_label("Host key").fill(server.host_link)
    await host.press("Unlock")

    await expect(host.page.get_by_text("Import and more")).to_be_visible()
    await expect(host.page.get_by_label("Name", exact=True)).to_have_value("The mill")
