"""The GM's dialog for Discord, on a server that posts to a mock."""

from playwright.async_api import expect

from tests.support.campaign import HostedCampaign
from tests.support.discord import MockDiscord, token_of_webhook
from tests.support.pages import TablePage


async def test_the_gm_sets_tests_mends_and_removes_a_webhook(serve, chromium):
    with MockDiscord() as discord, HostedCampaign(server := serve(*discord.flags)) as campaign:
        gm = TablePage(
            await chromium.open(f"{server.url}/c/{campaign.id}#{campaign.tokens['gm']}", phone=True)
        )
        address = gm.page.get_by_label("The webhook's address")
        await gm.choose("Post to Discord")
        await address.fill("https://discord.com/channels/1/2")
        await gm.press("Save")
        await expect(gm.dialog.get_by_role("alert")).to_contain_text("not the whole address")

        await address.fill(discord.address())
        await gm.press("Save")
        await gm.dialog.get_by_label("Say whose turn it is").select_option(label="Never")
        await gm.press("Send a test")
        await expect(gm.dialog).to_contain_text("Discord last took a post")
        assert discord.contents() == ["**Fridays** will post its fights here."]
        assert token_of_webhook("main") not in await gm.page.content()
        assert await gm.accessibility_faults() == []

        discord.deleted.add("main")
        await gm.press("Send a test")
        await expect(address).to_have_value("")
        await gm.page.reload()
        await expect(gm.page.get_by_role("main")).to_contain_text("Discord does not know this webhook.")
        await gm.page.goto(server.link(campaign.prepare(), campaign.tokens["gm"]))
        await expect(gm.desk).to_contain_text("Discord does not know this webhook.")
        await gm.press("Discord's settings")
        await address.fill(discord.address("new"))
        await gm.press("Save")
        await expect(gm.dialog.get_by_label("Say whose turn it is")).to_have_value("0")
        await expect(gm.page.get_by_role("main")).not_to_contain_text("Discord")

        await gm.press("Stop posting", "Stop posting")
        await expect(address).to_have_value("")
        assert campaign.join("gm").must("discord")["status"] == "off"
