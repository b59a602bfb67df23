import pytest

from overbear_clients import create_campaign, join_campaign
from tests.support.campaign import ADA, BEA


@pytest.fixture
async def links(server):
    return await create_campaign(server.host_link, "Fridays")


@pytest.fixture
async def program(links):
    """The GM, as a program, with Ada and Bea free to pick."""
    async with join_campaign(links.gm) as gm:
        await gm.command({"do": "add", "combatants": [ADA, BEA]})
        await gm.command({"do": "offer", "side": "party"})
        yield gm
