"""A group's first weeks, wholly in browsers."""

import re

from playwright.async_api import expect

from tests.support.campaign_page import CampaignPage, open_campaign
from tests.support.pages import NARROW_PHONE

PARTY = "Name, Hit points, Weight, STR, Vigor\nAda, 20, 150, 16, 3\nBea, 12, , 11, 2"


async def prepare(gm: CampaignPage, name: str, rule_set: str, foes: str) -> None:
    await gm.press("Prepare a fight")
    await gm.dialog.get_by_label("Name", exact=True).fill(name)
    await gm.dialog.get_by_role("radio", name=re.compile(f"^{rule_set}")).check()
    await gm.press("Set it up", "Bring in combatants")
    await gm.dialog.get_by_label("Paste a list").fill(foes)
    await gm.press("Add them all")
    await expect(gm.dialog).to_be_hidden()


async def wound_and_finish(gm: CampaignPage, name: str, amount: int, *, counts: bool = True) -> None:
    await gm.press("Start the fight")
    await gm.open_tools(name)
    await gm.desk.get_by_label("Hit points", exact=True).fill(str(amount))
    await gm.press("Damage")
    await gm.choose("Finish the fight")
    await gm.dialog.get_by_label("This bout doesn't count").set_checked(not counts)
    await gm.press("Finish")
    await gm.follow("Back to the campaign")


async def has_in_hand(player: CampaignPage, fight: str, name: str, health: str) -> None:
    await player.reaches(fight)
    await expect(player.listed(name)).to_contain_text("You")
    await expect(player.listed(name)).to_contain_text(health)
    await expect(player.desk).to_contain_text(name)


async def test_a_gm_and_two_players_play_three_fights_in_two_rule_sets_on_one_link(server, chromium):
    gm = await open_campaign(chromium, server.host_link)
    await gm.press("Start a campaign")
    await gm.dialog.get_by_label("Name").fill("Fridays")
    await gm.press("Start the campaign", "Add the party")
    await gm.dialog.get_by_label("Paste a list").fill(PARTY)
    await gm.press("Add them all")
    await expect(gm.character("Bea")).to_contain_text("12/12 hp")
    await gm.press("Invite")
    link = await gm.link_in("The players' link")
    await gm.dialog.get_by_text("Spectators and streams").click()
    spectators_link = await gm.link_in("The spectators' link")
    overlay = await open_campaign(chromium, await gm.link_in("The overlay's link"))
    await gm.press("Close")
    jo = await open_campaign(chromium, link, "Jo", plays="Ada")
    kit = await open_campaign(chromium, link, "Kit", plays="Bea", **NARROW_PHONE)

    # The first needs a weight that Bea's sheet lacks.
    await prepare(gm, "The ford", "Hex", "Name, Side, Hit points, Weight\nOrc, foes, 8, 180")
    await expect(jo.page.locator("body")).not_to_contain_text("The ford")
    await gm.press("Begin")
    await gm.dialog.get_by_role("group", name="Bea").get_by_label("Weight").fill("120")
    await gm.press("Begin")
    await has_in_hand(jo, "The ford", "Ada", "20/20")
    await has_in_hand(kit, "The ford", "Bea", "12/12")
    await overlay.reaches("The ford")
    await wound_and_finish(gm, "Ada", 7)
    await expect(gm.character("Ada")).to_contain_text("13/20 hp")

    # Kit goes on with a laptop. Jo never leaves the finished table.
    await kit.choose("Add another device")
    await expect(kit.dialog.get_by_role("img", name="QR code")).to_be_visible()
    phone, kit = kit, await open_campaign(chromium, await kit.link_in("Your own link"))
    await phone.page.close()
    await kit.press("Edit: Bea")
    await kit.press("Shove and Impact")
    await kit.dialog.get_by_label("Melee").fill("4")
    await kit.press("Save")
    await expect(kit.button("Edit: Ada")).to_have_count(0)

    await prepare(gm, "The bridge", "Shove", "Name, Side, Hit points\nOdo, foes, 4")
    await gm.follow("Fridays")
    await gm.press("Begin: The bridge")
    await has_in_hand(jo, "The bridge", "Ada", "13/20")
    await has_in_hand(kit, "The bridge", "Bea", "12/12")
    await expect(kit.page.locator(".sheet dl div", has_text="Melee").locator("dd")).to_have_text("4")
    await wound_and_finish(gm, "Bea", 5, counts=False)

    await gm.press("Rest the party")
    await gm.dialog.get_by_label("Hit points regained").fill("3")
    await gm.press("Rest")
    await prepare(gm, "The keep", "Hex", "Name, Side, Hit points, Weight\nOgre, foes, 30, 400")
    await gm.press("Begin")
    await has_in_hand(jo, "The keep", "Ada", "16/20")
    await has_in_hand(kit, "The keep", "Bea", "12/12")
    await overlay.reaches("The keep")
    await expect(overlay.page.locator(".masthead")).to_be_hidden()
    await wound_and_finish(gm, "Bea", 2)

    fan = await open_campaign(chromium, spectators_link)
    results = fan.page.get_by_role("region", name="Fights").get_by_role("listitem")
    await expect(results).to_contain_text(["3. The keep", "Didn't count", "1. The ford"])
    await expect(fan.page.get_by_role("row", name="Ada").get_by_role("cell")).to_have_text(list("20007"))
    await fan.press("Recap: The ford")
    await expect(fan.dialog).to_contain_text("Ada (party): dealt 0, took 7, 13 hp left.")
    await gm.choose("Players")
    await expect(gm.dialog.get_by_role("listitem")).to_contain_text(["Jo online, plays", "Kit online, plays"])
