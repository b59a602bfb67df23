"""Each side's link and chat, and the commentator's."""

import json

import pytest

from tests.support.campaign import ADA, BEA, HostedCampaign, fresh_view, token_of
from tests.support.raw_client import fetch, start_skirmish

REVOKED = 4003


def side_tokens(gm):
    tokens = gm.must("links")["tokens"]
    return {side: tokens[link] for side, link in gm.view["side_links"].items()}


def refusal(client, verb, **fields):
    return client.ask("command", command={"do": verb, **fields}).get("message")


def all_that_reaches(fight, client):
    """Live, in the history and in every export."""
    client.history()
    bearer = {"Authorization": f"Bearer {token_of(client)}"}
    files = [fetch(fight.server, f"/f/{fight.id}/export.{kind}", **bearer) for kind in ("jsonl", "md")]
    assert [status for status, _, _ in files] == [200, 200]
    return json.dumps(client.received) + "".join(body.decode() for _, _, body in files)


@pytest.fixture
def gm(fight):
    start_skirmish(gm := fight.join("gm"))
    for side in ("party", "foes"):
        gm.do("offer", side=side)
    return gm


def test_a_sides_link_seats_him_there_and_he_claims_only_its_combatants(fight, gm):
    early, idle = (
        fight.join("player", name="Early"),
        fight.join("player", name="Idle", device="the-phone-of-idle"),
    )
    early.do("claim", actor="bea")
    assert "side_links" not in gm.view
    gm.do("link_sides", sides=["party", "Foes"])
    tokens = side_tokens(gm)
    assert gm.must("invitation", fight=fight.id, token=tokens["foes"])["side"] == "foes"
    jo = fight.join(tokens["foes"], name="Jo")
    assert refusal(jo, "claim", actor="ada") == "You play for foes, and Ada does not."
    assert refusal(idle, "claim", actor="orc") == "Only the players of foes can pick Orc."
    jo.do("claim", actor="orc")
    for side in ("party", "foes"):  # The second link does not move him.
        assert fight.join(tokens[side], device="the-phone-of-idle").joined["seat"] == "p2"
    assert [each["side"] for each in fresh_view(gm)["seats"].values()] == ["party", "party", "foes"]
    assert refusal(jo, "put_on_side", seat="p3", side="party") == "Only the GM can do that."

    gm.do("reissue", link=gm.view["side_links"]["foes"])
    assert fight.connect().refusal("join", fight=fight.id, token=tokens["foes"]) == "forbidden"
    assert side_tokens(gm)["party"] == tokens["party"]
    jo.do("say", text="Still here.", side="foes")
    gm.do("link_sides", sides=[])
    assert refusal(jo, "say", text="Anyone?", side="foes").endswith("has no link or chat of its own.")
    gm.do("link_sides", sides=["party"])
    assert fight.connect().refusal("join", fight=fight.id, token=tokens["party"]) == "forbidden"


def test_a_sides_chat_reaches_its_players_and_the_gm_and_never_anyone_else(fight, gm):
    gm.do("link_sides", sides=["party", "foes"])
    tokens, others = side_tokens(gm), gm.must("links", referee=True, commentator=True)["tokens"]
    ann, bob, foe = (fight.join(tokens[side]) for side in ("party", "party", "foes"))
    outsiders = [foe, *(fight.join(others[role]) for role in ("spectator", "referee", "commentator"))]
    ann.do("say", text="Flank him.", side="party")
    assert (
        refusal(foe, "say", text="Hello?", side="party") == "Only the players of party can talk in its chat."
    )
    gm.do("put_on_side", seat="p3", side="party")
    assert all("Player 1, to party: Flank him." in all_that_reaches(fight, each) for each in (gm, ann, bob))
    assert not any("Flank" in all_that_reaches(fight, each) for each in outsiders)
    gm.do("finish")
    gm.do("publish")
    assert not any("Flank" in all_that_reaches(fight, fight.join(token_of(each))) for each in outsiders)
    assert "Flank" in all_that_reaches(fight, fight.join(token_of(bob)))


def test_the_commentator_is_heard_by_the_spectators_link_alone_until_the_fight_is_published(fight, gm):
    voice = fight.join(gm.must("links", commentator=True)["tokens"]["commentator"])
    spectator, player, onlooker = (
        fight.join("spectator"),
        fight.join("player"),
        fight.join("player", watch=True),
    )
    assert (voice.joined["role"], fresh_view(voice)) == ("commentator", fresh_view(spectator))
    assert voice.must("links")["tokens"] == {"spectator": fight.tokens["spectator"]}
    seq = voice.do("say", text="What a blunder!")["seq"]
    for hearer in (voice, spectator, gm):
        hearer.catch_up(seq)
        live = next(each for each in hearer.received if each["type"] == "update" and each["seq"] == seq)
        assert live["events"] == hearer.history()[-1]["events"]
        assert live["events"][0]["text"] == "Commentator: What a blunder!"
    for command in (
        {"do": "say", "text": "Psst", "to": "p1"},
        {"do": "roll", "dice": "d6"},
        {"do": "finish"},
    ):
        assert voice.refusal("command", command=command) == "forbidden"
    assert voice.refusal("point", at="0101") == "forbidden"
    gm.do("finish")
    assert not any("blunder" in all_that_reaches(fight, each) for each in (player, onlooker))

    gm.do("reissue", link="commentator")
    assert voice.closing_code() == REVOKED
    gm.do("publish")
    assert "blunder" in all_that_reaches(fight, fight.join(token_of(player)))
    successor = fight.join(gm.must("links", commentator=True)["tokens"]["commentator"])
    assert successor.refusal("command", command={"do": "say", "text": "And more."}) == "illegal"


def test_a_leagues_teams_keep_their_links_chats_and_records_from_fight_to_fight(server):
    with HostedCampaign(server) as league:
        gm = league.join("gm")
        gm.do("add", combatants=[ADA | {"side": "owls"}, BEA | {"side": "rats"}])
        gm.do("link_sides", sides=["owls", "rats"])
        tokens = side_tokens(gm)
        jo = league.join(tokens["owls"], name="Jo")
        for result in ({"result": "draw"}, {"result": "forfeit", "side": "rats"}):
            gm.do("begin", fight=(fight := league.prepare(combatants=None)))
            table, at_table = league.join("gm", fight), league.join(token_of(jo), fight)
            rat = league.join(tokens["rats"], fight)
            assert refusal(table, "link_sides", sides=[]).endswith("Do that in the campaign.")
            at_table.do("say", text="Left!", side="owls")
            assert "Left!" not in json.dumps(rat.history())
            gm.do("put_on_side", seat=rat.joined["seat"], side="owls")
            rat.do("say", text="I have changed sides.", side="owls")
            table.do("finish", **result)
        view = fresh_view(gm)
        assert view["fights"][fight]["declared"] == {"kind": "forfeit", "victor": "owls", "forfeited": "rats"}
        records = [view["party"][id]["record"] for id in ("ada", "bea")]
        assert [(each["won"], each["drawn"], each["lost"]) for each in records] == [(1, 1, 0), (0, 1, 1)]
