"""`restore --replace` over a campaign, its fights, and the links that came with sides and commentary."""

import pytest

from tests.support.campaign import ADA, token_of
from tests.support.command_line import overbear
from tests.support.raw_client import RawClient, start_skirmish


@pytest.fixture
def server(serve):
    return serve(store="sqlite")


@pytest.fixture
def backup(server, tmp_path):
    """Makes one, and gives the function that puts some of it in place of what is stored."""
    arguments = tmp_path / "backup", "--data-dir", server.data_dir

    def replace(id):
        run = overbear("restore", *arguments, "--fight", id, "--replace")
        assert (run.returncode, run.stderr) == (0, "")

    def make():
        overbear("backup", *arguments).check_returncode()
        return replace

    return make


def works(server, tokens, **where):
    with RawClient(server) as client:
        return [not client.refusal("invitation", **where, token=token) for token in tokens]


def test_a_fight_that_has_begun_since_the_backup_goes_back_with_its_campaign(campaign, gm, jo, backup):
    fight = campaign.prepare()
    replace = backup()
    gm.do("begin", fight=fight)
    campaign.join("player", name="Kim")
    campaign.join("gm", fight).do("damage", actor="ada", amount=5)

    replace(campaign.id)

    campaign.join("gm").do("begin", fight=fight)
    assert campaign.join(token_of(jo), fight).view["combatants"]["ada"]["hp"] == ADA["hp"]


def test_what_a_campaign_has_revoked_stays_so_in_the_fight_that_founded_it(
    server, fight, create_campaign, backup
):
    kim, lee = (token_of(fight.join("player", name=name)) for name in ("Kim", "Lee"))
    replace = backup()
    gm = create_campaign(server, fight=fight.id, token=fight.tokens["gm"]).join("gm")
    gm.do("unseat", seat="p1")
    gm.do("reissue", link="spectator")
    current = gm.do("reissue", link="gm")["token"]

    replace(fight.id)

    assert works(server, [fight.tokens["gm"], fight.tokens["spectator"], kim], fight=fight.id) == [False] * 3
    assert works(server, [current, fight.tokens["player"], lee], fight=fight.id) == [True] * 3


@pytest.mark.parametrize("noun", ["fight", "campaign"])
def test_a_sides_or_a_commentators_link_stays_revoked(server, fight, campaign, backup, noun):
    table = fight if noun == "fight" else campaign
    gm = table.join("gm")
    if noun == "fight":
        start_skirmish(gm)
    else:
        gm.do("add", combatants=[ADA, ADA | {"id": "eve", "name": "Eve", "side": "foes"}])
    gm.do("link_sides", sides=["party", "foes"])
    links = [*gm.view["side_links"].values(), "commentator"]
    old = gm.must("links", commentator=True)["tokens"]
    replace = backup()
    gm.do("reissue", link=links[0])
    gm.do("link_sides", sides=["party"])
    gm.do("reissue", link="commentator")
    new = gm.must("links", commentator=True)["tokens"]

    for _ in range(2):
        replace(table.id)
        assert works(server, [old[link] for link in links], **{noun: table.id}) == [False] * 3
        assert works(server, [new[links[0]], new["commentator"]], **{noun: table.id}) == [True] * 2
