"""What else passes between a campaign and its fights: names, colours and recruits."""

import io

import pytest

from overbear_domain.analysis.audit.campaign_auditor import CampaignAuditor
from overbear_domain.campaign import limits
from tests.support.campaign import BEA, BLESS, ORC, fresh_view

CY = BEA | {"name": "Cy", "side": "party", "hp": 20, "powers": [BLESS], "note": "A spy"}


def begin(campaign, gm, rules="hex", **fields):
    gm.do("begin", fight=(fight := campaign.prepare(rules, **fields)))
    return campaign.join("gm", fight)


def is_sound(campaign):
    copies = (io.BytesIO(campaign.export(who)) for who in ("gm", "spectator"))
    return [CampaignAuditor().audit(copy).fault for copy in copies] == [None, None]


def test_a_name_given_at_the_table_reaches_the_campaign_until_the_fight_is_over(campaign, gm):
    table = campaign.join("gm", fight := campaign.prepare(name="The ford"))
    table.do("configure", name="The traitor's ford")
    gm.until(lambda _: gm.view["prepared"].get(fight, {}).get("name") == "The traitor's ford")
    assert b"traitor" not in campaign.export("spectator")
    table.do("undo")
    gm.until(lambda _: gm.view["prepared"][fight]["name"] == "The ford")

    gm.do("begin", fight=fight)
    watcher = campaign.join("spectator")
    table.do("configure", name="The red ford")
    watcher.until(lambda _: watcher.view["fights"][fight]["name"] == "The red ford")
    table.do("finish")
    assert is_sound(campaign)


def test_the_party_keeps_its_colour_and_picks_go_on_to_later_fights_and_forks(campaign, gm):
    lurker = ORC | {"name": "Lurker", "side": "cultists", "hidden": True, "weight": 100}
    table = campaign.join("gm", fight := campaign.prepare(combatants=[ORC | {"weight": 180}, lurker]))
    table.do("colours", colours={"cultists": "blue"})
    gm.do("begin", fight=fight)
    seen = fresh_view(campaign.join("spectator", fight))
    assert (seen["sides"], seen["colours"]) == (["party", "foes"], {"party": "blue", "foes": "red"})

    table.do("colours", colours={"party": "teal", "foes": "gold", "cultists": "pink"})
    table.do("finish")
    assert fresh_view(gm)["colours"] == {"party": "teal"}
    assert b"cultists" not in campaign.export("spectator")
    table = begin(campaign, gm, "brawl")
    assert table.view["colours"] == {"party": "teal", "foes": "gold"}

    made, fork = table.must("fork"), campaign.connect()
    fork.must("join", fight=made["fight"], token=made["tokens"]["gm"])
    assert fork.view["colours"] == table.view["colours"]
    assert is_sound(campaign)


def test_an_arrival_does_not_offer_a_character_who_has_his_player(campaign, gm):
    gm.do("offer", side="party")
    campaign.join("player", name="Jo").do("claim", actor="ada")
    told = [line["text"] for line in begin(campaign, gm).history()[-1]["events"]]
    assert [text for text in told if "play" in text.lower()] == [
        "Ada will be played by Jo.",
        "Players can now pick Bea.",
    ]


@pytest.mark.parametrize(("counts", "hp", "fights"), [(True, 15, 1), (False, 20, 0)])
def test_one_who_was_added_in_a_fight_goes_home_with_his_player(campaign, gm, jo, counts, hp, fights):
    table = begin(campaign, gm)
    gm.do("add", combatants=[BEA | {"name": "Cy"}])
    table.do("add", combatants=[CY])
    table.do("assign", actor="cy", seat="p1")
    table.do("damage", actor="cy", amount=5)
    assert table.view["party"] == ["ada", "bea"]
    assert table.refusal("command", command={"do": "finish", "recruits": ["ada"]}) == "illegal"
    table.do("finish", counts=counts, recruits=["cy"])

    party = fresh_view(jo)["party"]
    cy = party["cy-2"]
    assert (cy["hp"], cy["seat"], cy["record"]["fights"], cy["full_uses"]) == (hp, "p1", fights, {"Bless": 2})
    assert party["cy"]["hp"] == 12
    assert b"A spy" not in campaign.export("spectator")
    assert begin(campaign, gm, "shove").view["combatants"]["cy-2"]["seat"] == "p1"
    assert is_sound(campaign)


def test_a_full_party_refuses_a_recruit_before_the_fight_is_over(campaign, gm):
    gm.do("add", combatants=[BEA] * (limits.PARTY - 2))
    table = begin(campaign, gm, "brawl")
    assert table.refusal("command", command={"do": "finish", "recruits": ["orc"]}) == "limit"
    assert table.view["status"] != "finished"
