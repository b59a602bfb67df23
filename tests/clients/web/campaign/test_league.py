"""Two teams in one campaign, each with its own link."""

import re

from playwright.async_api import expect

from overbear_clients import create_campaign, join_campaign
from tests.support.campaign import ADA, BEA
from tests.support.campaign_page import open_campaign


async def test_each_team_comes_by_its_own_link_and_a_draw_goes_into_the_records(server, chromium):
    links = await create_campaign(server.host_link, "The league")
    async with join_campaign(links.gm) as league:
        await league.command({"do": "add", "combatants": [ADA | {"side": "owls"}, BEA | {"side": "rats"}]})
        gm = await open_campaign(chromium, links.gm)
        await gm.choose("Players against players")
        await gm.press("Make the links")
        jo = await open_campaign(chromium, await gm.link_in("The link of rats"), "Jo")
        await gm.press("Close")
        await expect(jo.page.locator(".claims")).to_have_text(re.compile(r"^\w*Play Bea$"))
        await jo.press("Play Bea")
        await gm.choose("Link for a commentator")
        voice = await open_campaign(chromium, await gm.link_in("The commentator's link"))
        await gm.press("Close")
        await expect(voice.character("Bea")).to_contain_text("Jo")
        await league.begin(await league.prepare("brawl", name="The final"))

    for table in (gm, jo, voice):
        await table.reaches("The final")
    await jo.say("Go low", to="My side")
    await voice.page.get_by_label("Chat").fill("Here we go")
    await voice.press("Send")
    await expect(gm.log).to_contain_text("Jo, to rats: Go low")
    await expect(gm.log).to_contain_text("Commentator: Here we go")
    await gm.choose("Finish the fight")
    await gm.dialog.get_by_label("Result").select_option(label="A draw")
    await gm.press("Finish")
    await expect(jo.turn).to_contain_text("A draw")
    await gm.follow("Back to the campaign")
    await expect(gm.page.locator(".fight-list")).to_contain_text("The GM declared a draw.")
    await expect(gm.page.locator(".records thead")).to_contain_text("Drawn")
