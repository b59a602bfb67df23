"""The table's page at a campaign's fight."""

from playwright.async_api import expect

from overbear_clients import create_campaign, join_campaign
from tests.support.campaign import BEA
from tests.support.pages import open_table


async def test_a_player_finds_his_character_in_hand_and_is_shut_out_with_his_seat(server, chromium):
    links = await create_campaign(server.host_link, "Fridays")
    async with join_campaign(links.gm) as gm, join_campaign(links.player, "Jo") as seat:
        await gm.command({"do": "add", "combatants": [BEA]})
        await gm.command({"do": "assign", "actor": "bea", "seat": seat.seat})
        await gm.begin(fight := await gm.prepare("hex"))
        jo = await open_table(chromium, seat.link.to(fight.fight))
        await expect(jo.token("bea")).to_be_visible()
        await expect(jo.log).to_contain_text("Bea will be played by Jo.")
        await gm.command({"do": "unseat", "seat": seat.seat})
        await expect(jo.page.locator("body")).to_contain_text("revoked")
