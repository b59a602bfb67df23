"""Running an evening with the GM's tools."""

import re

from playwright.async_api import expect

from overbear_clients import create
from tests.support.pages import (
    NARROW_PHONE,
    START,
    TablePage,
    arrange,
    command,
    open_table,
    stored_view,
)

PASTED = """Name\tSide\tHP\tWeight\tSTR\tMotto
Caitlyn\tparty\t27\t165 lb\t17\tOnward
Hob\tparty\t24\t104 kg\t18/51\t
Pip\tparty\t13\t48\t9\t
Wren\tparty\t15\t130\t11\t
Osric\tparty\t19\t180\t14\t
Thug x9\tfoes\t8\t170\t12\t
Lurker x3\tfoes\t6\t140\t10\t
"""


async def test_a_new_gm_runs_an_evening_from_a_pasted_list_to_the_recap(serve, chromium):
    gm = TablePage(await chromium.open(serve().host_link))
    await gm.page.get_by_label("Name", exact=True).fill("The mill")
    await gm.press("Create the fight", "Bring in combatants")
    await gm.page.get_by_label("Paste a list").fill(PASTED)
    await expect(gm.dialog).to_contain_text("Read as 17 combatants")
    await expect(gm.dialog).to_contain_text("Columns left out: Motto")
    for number in (1, 2, 3):
        await gm.page.get_by_label(f"Hide Lurker {number}").check()
    await gm.press("Add them all")
    await gm.press("Offer party to the players")
    await gm.press("Invite")
    link = await gm.dialog.get_by_role("textbox", name="The players' link").input_value()
    await gm.press("Close")
    ann = await open_table(chromium, link, "Ann", plays="Caitlyn", **NARROW_PHONE)
    await gm.choose("Turn order")
    await gm.press("Start in this order")

    for round in range(1, 6):
        await expect(ann.turn).to_contain_text(f"Round {round}party to act")
        await ann.button("End turn").tap()
        await expect(ann.turn).not_to_contain_text("Your turn")
        await gm.press("Next side")
        await expect(gm.turn).to_contain_text("foes to act")
        await gm.press("Next side")
    await expect(gm.turn).to_contain_text("Round 6")
    await gm.open_tools("Caitlyn")
    await gm.desk.get_by_label("Hit points").fill("25")
    await gm.press("Damage")
    for table in (gm, ann):
        await expect(table.listed("Caitlyn")).to_contain_text("2/27 hp")
    await gm.press("Undo")

    await expect(ann.listed("Caitlyn")).to_contain_text("27/27 hp")
    await expect(ann.log.locator(".undone")).to_contain_text("Caitlyn takes 25 damage")
    assert "lurker" not in (await ann.page.content()).lower()
    await gm.open_menu()
    recap = await gm.download("Recap to post (.md)")
    assert "The mill" in recap
    assert "Lurker" not in recap
    await gm.open_menu()
    assert "Lurker" not in await gm.download("Replay that works offline (.html)")
    await gm.choose("Copies with your secrets")
    assert "Lurker" in await gm.download("Recap with your secrets (.md)")


async def test_the_gm_types_in_edits_enchants_copies_and_removes_a_combatant(server, chromium):
    links = await arrange(server, START)
    gm = await open_table(chromium, links.gm)

    await gm.press("Add combatants", "One at a time")
    for label, value in {"Name": "Ogre", "Side": "foes", "Hit points": "28", "Weight (lb)": "600"}.items():
        await gm.dialog.get_by_label(label, exact=True).fill(value)
    await gm.press("Add", "Close")
    await gm.open_tools("Ogre")
    await gm.press("Edit")
    await gm.dialog.get_by_label("Attacks").fill("2")
    await gm.dialog.get_by_label("Stunned").check()
    await gm.press("Save")
    await expect(gm.token("ogre").locator("[data-badge='stunned']")).to_be_attached()
    await gm.press("Spell")
    await gm.dialog.get_by_label("Name").fill("Bless")
    await gm.dialog.get_by_label("To hit").fill("1")
    await gm.press("Put it on")
    await expect(gm.listed("Ogre")).to_contain_text("Bless")
    ogre = (await stored_view(links.gm))["combatants"]["ogre"]
    assert (ogre["attacks"], ogre["effects"][0]["hit"]) == (2, 1)

    await gm.press("Take off Bless")
    await expect(gm.listed("Ogre")).not_to_contain_text("Bless")
    await gm.press("Copy")
    await expect(gm.page.locator("[data-combatant]")).to_have_count(4)
    await gm.press("Remove")
    await expect(gm.token("ogre")).to_have_count(0)
    await expect(gm.log.locator(".entry").last.get_by_text("GM", exact=True)).to_be_visible()


async def test_the_sheet_form_stays_open_on_its_side_and_asks_which_way_a_high_ac_is_counted(
    server, chromium
):
    links = await create(server.host_link, "brawl")
    gm = await open_table(chromium, links.gm)
    await gm.press("Bring in combatants")
    assert "Weight" not in await gm.page.get_by_label("Paste a list").get_attribute("placeholder")
    await gm.press("One at a time", "foes")

    for name, way in (("Orc", "Ascending"), ("Orc 2", "Descending")):
        for label, value in {"Name": "Orc", "Hit points": "8", "AC": "15"}.items():
            await gm.dialog.get_by_label(label, exact=True).fill(value)
        await gm.dialog.get_by_label("AC", exact=True).press("Enter")
        await gm.dialog.get_by_label(way).check()
        await gm.press("Add")
        await expect(gm.dialog).to_contain_text(f"{name} is in.")
        await expect(gm.dialog.get_by_label("Name", exact=True)).to_be_focused()

    combatants = (await stored_view(links.gm))["combatants"].values()
    assert [(each["side"], each["ac"]) for each in combatants] == [("foes", 5), ("foes", 15)]


async def test_the_gm_draws_walls_and_drags_a_token_into_place(server, chromium):
    links = await arrange(server)
    gm = await open_table(chromium, links.gm)

    async def drag(*hexes: str) -> None:
        await gm.page.mouse.move(*await gm.point(hexes[0]))
        await gm.page.mouse.down()
        for hex in hexes[1:]:
            await gm.page.mouse.move(*await gm.point(hex))
        await gm.page.mouse.up()

    await drag("0518", "0517")
    await expect(gm.desk).to_contain_text("at 0517")
    await gm.press("Terrain")
    hint, board = (
        await gm.page.locator(".board-hint").bounding_box(),
        await gm.page.locator(".stage").bounding_box(),
    )
    assert hint["y"] >= board["y"] + board["height"]
    await drag("0616", "0618")  # In one quick move.
    await expect(gm.log.locator(".entry")).to_have_count(4)
    await drag("0618", "0619")  # From the end of that wall.
    await expect(gm.log.locator(".entry")).to_have_count(5)
    await gm.press("Erase")
    await gm.page.mouse.click(*await gm.point("0618"))
    await expect(gm.log.locator(".entry")).to_have_count(6)
    assert (await stored_view(links.gm))["board"]["walls"] == ["0616", "0617", "0619"]

    await gm.press("Terrain")
    await command(links.gm, START)
    await expect(gm.button("Terrain")).to_have_attribute("aria-pressed", "false")


async def test_the_gm_renames_rules_reorders_and_deletes(server, chromium):
    links = await arrange(server, START)
    gm, spectator = await open_table(chromium, links.gm), await open_table(chromium, links.spectator)

    await gm.choose("Name, sheets and dice")
    await gm.dialog.get_by_label("The fight's name").fill("At the bridge")
    await gm.press("Save")
    await gm.choose("Record a ruling")
    await gm.dialog.get_by_label("Your ruling").fill("The mud is knee deep.")
    await gm.press("Record it")
    await gm.choose("Turn order")
    await gm.press("Earlier: foes", "Save")
    await expect(spectator.log).to_contain_text(re.compile("knee deep.*foes, then party"))
    await expect(spectator.page.get_by_role("heading", level=1)).to_have_text("At the bridge")

    await gm.choose("Delete the fight")
    await gm.press("Delete it")
    await expect(spectator.page.get_by_role("main")).to_contain_text("deleted")
    await expect(gm.page.get_by_text("Put your weight behind it")).to_be_visible()
