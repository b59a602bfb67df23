import asyncio
import subprocess
import sys

import pytest

from overbear_clients import CampaignLink, create_campaign, join, join_campaign
from tests.clients.test_public_api import examples
from tests.support.campaign import BEA


async def test_a_player_follows_from_fight_to_fight_and_witnesses_their_dice(server):
    links = await create_campaign(server.host_link, "Fridays")
    async with join_campaign(links.gm) as gm, join_campaign(str(links.player), "Jo") as jo:
        await gm.command({"do": "add", "combatants": [BEA]})
        await gm.command({"do": "assign", "actor": "bea", "seat": jo.seat})
        following = jo.fights()
        for rules in ("hex", "brawl"):
            await gm.begin(fight := await gm.prepare(rules))
            async with join(await anext(following)) as seat, join(fight) as table:
                assert (seat.link.fight, seat.view["combatants"]["bea"]["seat"]) == (fight.fight, jo.seat)
                await table.command({"do": "roll", "dice": "d20"})
                assert len(seat.evidence["answers"]) == 1
                await table.command({"do": "finish"})
    assert [link async for link in following] == []


async def test_a_fight_becomes_a_campaign_under_its_own_tokens(server, duel):
    links = await create_campaign(server.host_link, fight=duel.gm)
    assert links.player.to(duel.gm.fight) == duel.player


def test_a_fights_link_is_not_a_campaigns():
    with pytest.raises(ValueError, match="not a link to a campaign"):
        CampaignLink.parse("http://table.test/f/abc#token")


async def test_the_manuals_example_runs(server):
    arguments = [sys.executable, "-c", examples("docs/campaign-protocol.md")[0], server.host_link]
    ran = await asyncio.to_thread(subprocess.run, arguments, capture_output=True, text=True)
    assert ran.stdout == "Ada has 12 hit points.\n", ran.stderr
