from contextlib import ExitStack

import pytest

from tests.support.campaign import ADA, BEA, HostedCampaign


@pytest.fixture
def create_campaign():
    with ExitStack() as campaigns:
        yield lambda server, **creation: campaigns.enter_context(HostedCampaign(server, **creation))


@pytest.fixture
def campaign(server, create_campaign):
    return create_campaign(server)


@pytest.fixture
def gm(campaign):
    """At a campaign whose party is Ada and Bea."""
    gm = campaign.join("gm")
    gm.do("add", combatants=[ADA, BEA])
    return gm


@pytest.fixture
def jo(campaign, gm):
    """Who plays Ada."""
    jo = campaign.join("player", name="Jo", device="the-laptop-of-jo")
    gm.do("assign", actor="ada", seat=jo.joined["seat"])
    return jo
