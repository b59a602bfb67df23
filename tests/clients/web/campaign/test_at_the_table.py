"""What a GM does for his campaign without leaving the table."""

from datetime import datetime, timedelta

from playwright.async_api import expect

from overbear_clients import create, create_campaign
from tests.support.campaign import BEA
from tests.support.campaign_page import open_campaign
from tests.support.embedded import whole_server
from tests.support.example import CAITLYN, DRAY
from tests.support.pages import NARROW_PHONE, START, command


async def test_latecomers_are_sent_in_and_a_new_character_stays(links, program, chromium):
    await program.command({"do": "add", "combatants": [BEA | {"name": "Cy"}]})
    ford = await program.prepare("hex", name="The ford", combatants=[DRAY])
    await program.begin(ford, party=["ada"])
    await command(ford, START)
    gm = await open_campaign(chromium, links.gm)
    kit = await open_campaign(chromium, links.player, "Kit", **NARROW_PHONE)
    await kit.press("Play Bea")
    await expect(kit.desk).to_contain_text("Bea is at home")

    await gm.press("Send into the fight", "Send them in")
    await expect(kit.listed("Bea")).to_contain_text("You")
    await expect(gm.button("Undo: Nothing yet.")).to_be_visible()
    await gm.choose("Players and bots")
    await gm.press("Give someone", "Cy")
    await expect(kit.listed("Cy")).to_contain_text("You")
    await gm.press("Close")

    await command(
        ford,
        {"do": "add", "combatants": [BEA | {"name": "Di", "side": "party"}]},
        *({"do": "assign", "actor": actor, "seat": "p1"} for actor in ("di", "dray")),
    )
    await expect(gm.listed("Dray")).to_contain_text("Kit")
    await gm.choose("Delete the fight")
    await expect(gm.dialog).to_contain_text("no wounds come home")
    await gm.press("Cancel")
    await gm.choose("Finish the fight")
    await expect(gm.dialog.get_by_label("Dray played by")).not_to_be_checked()
    await gm.press("Finish")
    await kit.follow("Back to the campaign")
    await expect(kit.character("Di")).to_contain_text("yours")
    await expect(kit.character("Dray")).to_have_count(0)

    # A bookmark that has been synced to another browser says how to get in.
    elsewhere = await open_campaign(chromium, kit.page.url)
    await expect(elsewhere.page.get_by_role("main")).to_contain_text("Add another device")
    await kit.press("My link")
    await elsewhere.page.goto(await kit.link_in("Your own link"))
    await expect(elsewhere.character("Di")).to_contain_text("yours")


async def test_undo_passes_over_colours_and_the_founding_of_a_campaign(server, chromium):
    links = await create(server.host_link, "hex", name="At the ford")
    wound = {"do": "damage", "actor": "dray", "amount": 3}
    colours = {"do": "colours", "colours": {"party": "teal"}}
    await command(links.gm, {"do": "add", "combatants": [CAITLYN, DRAY]}, START, wound, colours)
    await create_campaign(server.host_link, "Fridays", fight=links.gm)
    gm = await open_campaign(chromium, links.gm)
    await expect(gm.button("Undo")).to_contain_text("Dray takes 3 damage")

    await gm.press("Undo")

    await expect(gm.button("Undo")).to_contain_text("The fight begins")


async def test_the_gm_is_not_asked_to_catch_up_on_a_fight_that_he_has_just_begun(links, program, chromium):
    await program.prepare("hex", name="The ford", combatants=[DRAY])
    gm = await open_campaign(chromium, links.gm)
    await gm.follow("Set up: The ford")
    await gm.reaches("The ford")
    await gm.follow("Fridays")
    await gm.page.clock.set_system_time(datetime.now() + timedelta(days=7))

    await gm.press("Begin: The ford")

    await expect(gm.log).to_contain_text("Dray joins the fight")
    await expect(gm.button("Undo: Nothing yet.")).to_be_visible()
    await expect(gm.button("Catch up")).to_be_hidden()


async def test_an_abandoned_fight_says_that_nothing_comes_home_from_it(links, program, chromium):
    await program.begin(ford := await program.prepare("hex", name="The ford", combatants=[DRAY]))
    await command(ford, START)
    await program.command({"do": "abandon", "fight": ford.fight})
    gm = await open_campaign(chromium, links.gm)
    await gm.follow("Replay: The ford")
    await expect(gm.banners).to_contain_text("Nothing comes home from it")
    await gm.choose("Finish the fight")
    await expect(gm.dialog).to_contain_text("It was abandoned")
    await expect(gm.dialog).not_to_contain_text("takes its wounds")


async def test_behind_a_tunnel_nobody_is_promised_that_a_bookmark_lasts(chromium, tmp_path):
    (address := tmp_path / "address").write_text("https://far.test")
    with whole_server(tunnel_file=address) as server:
        links = await create_campaign(server.host_link, "Fridays")
        jo = await open_campaign(chromium, links.player, "Jo")
        await expect(jo.page.get_by_role("main")).to_contain_text("address changes when it restarts")
        await expect(jo.page.get_by_role("main")).not_to_contain_text("ookmark")
        await jo.page.close()
