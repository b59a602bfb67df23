"""Seats and links, from the campaign's page and from one of its tables."""

from playwright.async_api import expect

from tests.support.campaign_page import open_campaign


async def test_a_lost_seat_comes_back_and_a_leaked_link_is_replaced(links, program, chromium):
    gm = await open_campaign(chromium, links.gm)
    jo = await open_campaign(chromium, links.player, "Jo", plays="Ada")

    new_phone = await open_campaign(chromium, links.player, "Jo")
    await new_phone.press("Ask for my seat back")
    await gm.press("Give the seat back")
    await expect(new_phone.character("Ada")).to_contain_text("yours")
    await expect(jo.banners).to_contain_text("Your seat was opened on a new device")
    await expect(new_phone.banners).to_be_empty()

    await gm.choose("Players")
    await gm.press("Link", "Replace this link", "Replace it")
    await expect(jo.page.get_by_role("main")).to_contain_text("This campaign is closed to you")
    await expect(gm.dialog.get_by_label("This seat's link", exact=True)).to_be_visible()
    await gm.press("Close", "Link")
    await jo.page.goto(await gm.link_in("This seat's link"))
    await expect(jo.character("Ada")).to_contain_text("yours")


async def test_at_a_table_the_invitation_and_the_seat_tools_are_the_campaigns(links, program, chromium):
    await program.begin(await program.prepare("hex", name="The ford"))
    gm = await open_campaign(chromium, links.gm)
    await gm.reaches("The ford")
    await gm.press("Invite")
    assert await gm.link_in("The players' link") == str(links.player)
    await gm.press("Close")
    jo = await open_campaign(chromium, links.player, "Jo")
    await jo.press("Play Ada")
    await jo.reaches("The ford")

    new_phone = await open_campaign(chromium, links.player, "Jo")
    await new_phone.press("Ask for my seat back")
    await gm.press("Give the seat back")
    await expect(new_phone.listed("Ada")).to_contain_text("You")

    await gm.choose("Players and bots")
    await gm.press("Unseat", "Unseat")
    await expect(jo.page.get_by_role("main")).to_contain_text("revoked")
    await program.until(lambda view: not view["seats"])

    await gm.press("Close", "Invite")
    await gm.dialog.get_by_text("Your own link").click()
    await gm.press("Replace this link")
    async with gm.page.expect_event("load"):
        await gm.press("Replace it")
    await gm.reaches("The ford")
    await gm.say("Still here.")
    await expect(gm.log).to_contain_text("Still here.")
    thief = await open_campaign(chromium, links.gm)
    await expect(thief.page.get_by_role("main")).to_contain_text("closed to you")


async def test_the_start_page_leads_the_host_and_a_player_back_in(serve, chromium):
    server = serve()
    gm = await open_campaign(chromium, server.host_link)
    await expect(gm.page.get_by_text("Import and more")).to_be_visible()
    await expect(gm.page.get_by_text("Your campaigns")).to_be_hidden()
    await gm.press("Start a campaign")
    await gm.dialog.get_by_label("Name").fill("Fridays")
    await gm.press("Start the campaign", "Invite")
    jo = await open_campaign(chromium, await gm.link_in("The players' link"), "Jo")

    laptop = await open_campaign(chromium, server.host_link)
    await expect(laptop.page.get_by_text("Your campaigns")).to_be_visible()
    assert await laptop.accessibility_faults() == []
    await laptop.page.get_by_role("link", name="Fridays").click()
    await expect(laptop.button("Add the party")).to_be_visible()
    await jo.follow("Overbear: start page")
    await jo.page.get_by_role("link", name="Fridays").click()
    await expect(jo.party).to_contain_text("The GM has yet to add the party.")

    await laptop.choose("Delete the campaign")
    await laptop.press("Delete it")
    await expect(jo.page.get_by_role("main")).to_contain_text("This campaign has been deleted.")
    await laptop.press("Bring back: Fridays")
    await expect(laptop.page.get_by_role("link", name="Fridays")).to_be_visible()
