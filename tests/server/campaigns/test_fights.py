"""The party goes into a fight, and comes home."""

import io

import pytest

from overbear_domain.analysis.audit.auditor import Auditor
from overbear_domain.analysis.audit.campaign_auditor import CampaignAuditor
from tests.support.campaign import BEA, ORC, fresh_view, token_of
from tests.support.raw_client import fetch


def export(server, fight, token):
    return fetch(server, f"/f/{fight}/export.jsonl", Authorization=f"Bearer {token}")


def test_three_fights_in_three_rule_sets_on_one_link(server, campaign, gm, jo):
    watcher, fights = campaign.join("spectator"), []
    for rules, hp in [("hex", 20), ("shove", 17), ("brawl", 14)]:
        fights.append(fight := campaign.prepare(rules, name=f"A fight of {rules}"))
        gm.do("begin", fight=fight)
        assert gm.view["current"] == fresh_view(watcher)["current"] == fight
        table, seat = (
            campaign.join("gm", fight),
            campaign.join(token_of(jo), fight, device="the-laptop-of-jo"),
        )
        assert (seat.joined["role"], seat.joined["seat"], token_of(seat)) == ("player", "p1", token_of(jo))
        assert (seat.view["combatants"]["ada"]["seat"], seat.view["combatants"]["ada"]["hp"]) == ("p1", hp)
        table.do("start", order=["party", "foes"])
        seat.do("end_turn", actor="ada")
        table.do("damage", actor="ada", amount=3)
        table.do("damage", actor="orc", amount=9)
        head = table.do("finish")["seq"], table.hash
        entry = fresh_view(watcher)["fights"][fight]
        assert (entry["head"]["seq"], entry["head"]["hash"]) == head
        assert (entry["status"], entry["victor"], watcher.view["current"]) == ("finished", "party", None)
        for who in ("gm", "spectator"):
            verdict = Auditor().audit(io.BytesIO(export(server, fight, campaign.tokens[who])[2]))
            assert verdict.fault is None
    ada = fresh_view(jo)["party"]["ada"]
    assert (ada["hp"], ada["weight"], ada["vigor"], ada["armour"]) == (11, 150, 3, "chain")
    assert ada["record"] == {"fights": 3, "won": 3, "lost": 0, "downed": 0, "wounds": 9}
    assert [watcher.view["fights"][fight]["number"] for fight in fights] == [1, 2, 3]
    assert [update["hash"] for update in watcher.history()][-1] == watcher.hash


def test_lasting_effects_and_spent_powers_come_home_until_a_rest(campaign, gm, jo):
    gm.do("begin", fight=(first := campaign.prepare()))
    table = campaign.join("gm", first)
    table.do("start", order=["party", "foes"])
    table.do("use", actor="ada", power="Bless", target="ada")
    table.do("effect", actor="ada", name="Cursed", hit=-2)
    table.do("damage", actor="ada", amount=5)
    table.do("finish")

    gm.do("begin", fight=(second := campaign.prepare("brawl")))
    table = campaign.join("gm", second)
    ada = table.view["combatants"]["ada"]
    assert ([each["name"] for each in ada["effects"]], ada["powers"][0]["uses"]) == (["Cursed"], 1)
    table.do("finish")
    gm.do("rest")
    ada = gm.view["party"]["ada"]
    assert (ada["hp"], ada["powers"][0]["uses"], len(ada["effects"])) == (20, 2, 1)


def test_nothing_comes_home_from_a_bout_that_does_not_count(campaign, gm):
    before = gm.view["party"]
    gm.do("begin", fight=(fight := campaign.prepare()))
    table = campaign.join("gm", fight)
    table.do("damage", actor="ada", amount=50)
    table.do("finish", counts=False)
    assert fresh_view(gm)["party"] == before
    assert gm.view["fights"][fight]["counts"] is False


def test_one_who_was_taken_off_the_board_keeps_his_wounds(campaign, gm):
    gm.do("begin", fight=(fight := campaign.prepare()))
    table = campaign.join("gm", fight)
    table.do("damage", actor="bea", amount=4)
    table.do("remove", actor="bea")
    for verb, fields in (("bring_back", {}), ("damage", {"amount": 1}), ("remove", {})):
        table.do(verb, actor="bea", **fields)
    for _ in range(3):
        table.do("undo")
    table.do("finish")
    assert fresh_view(gm)["party"]["bea"]["hp"] == 8


def test_a_prepared_fight_is_the_gms_alone(server, campaign, gm, jo):
    fight = campaign.prepare(name="The ambush")
    assert fresh_view(gm)["prepared"][fight]["name"] == "The ambush"
    for token in (token_of(jo), campaign.tokens["player"], campaign.tokens["spectator"]):
        for request in ("join", "invitation"):
            assert campaign.connect().refusal(request, fight=fight, token=token) == "forbidden"
        assert export(server, fight, token)[0] == 403
    jo.history()
    assert not any(secret in str(jo.received) for secret in (fight, "ambush"))
    table = campaign.join("gm", fight)
    for verb in ("start", "invite", "finish"):
        assert "from its campaign" in table.ask("command", command={"do": verb})["message"]


def test_undo_stops_at_the_partys_arrival(campaign, gm):
    gm.do("begin", fight=(fight := campaign.prepare()))
    table = campaign.join("gm", fight)
    assert table.ask("command", command={"do": "undo"})["message"] == "There is nothing to undo."


def test_a_foe_may_have_a_characters_id_or_his_place(campaign, gm):
    gm.do("edit", actor="ada", set={"at": "0505"})
    gm.do("edit", actor="bea", set={"at": "0707"})
    fight = campaign.prepare(combatants=[ORC | {"id": "ada", "weight": 100, "at": "0505"}])
    gm.do("begin", fight=fight)
    table = campaign.join("gm", fight)
    assert table.view["combatants"]["bea"]["at"] == "0707"
    table.do("damage", actor="ada", amount=1)
    table.do("damage", actor="ada-2", amount=2)
    table.do("finish")
    assert fresh_view(gm)["party"]["ada"]["hp"] == 18


def test_a_fight_with_no_room_for_the_party_says_so_and_can_be_begun_later(campaign, gm):
    fight = campaign.prepare("brawl", combatants=[ORC] * 499)
    refusal = gm.ask("command", command={"do": "begin", "fight": fight})
    assert refusal["message"].endswith("could not begin. A fight holds 500 combatants at most.")
    assert (gm.view["current"], gm.view["prepared"][fight]["status"]) == (None, "prepared")
    gm.do("begin", fight=fight, party=["bea"])
    assert (gm.view["party"]["ada"]["away"], gm.view["party"]["bea"]["away"]) == (False, True)


def test_a_resent_begin_and_a_resent_create_happen_once(campaign, gm):
    fight = campaign.prepare(id="the-same-request")
    assert campaign.prepare(id="the-same-request") == fight
    begin = {"id": "the-begin", "command": {"do": "begin", "fight": fight}}
    assert gm.must("command", **begin)["seq"] == gm.must("command", **begin)["seq"]
    assert list(campaign.join("gm", fight).view["combatants"]) == ["orc", "ada", "bea"]
    assert gm.refusal("command", command={"do": "begin", "fight": campaign.prepare()}) == "illegal"


def test_house_rules_go_into_each_new_fight_of_their_rule_set(campaign, gm):
    gm.do("house_rules", rules="shove", options="lanes = 4")
    assert gm.view["house_rules"] == {"shove": {"lanes": 4}}
    assert campaign.join("gm", campaign.prepare("shove")).view["house_rules"] == {"lanes": 4}
    assert campaign.join("gm", campaign.prepare("shove", options={})).view["house_rules"] == {}


def test_a_rule_turned_off_under_a_preset_stays_off(campaign, gm):
    options = {"preset": "authentic", "fouling": False}
    gm.do("house_rules", rules="hex", options=options)
    own = campaign.join("gm", campaign.prepare(options=options)).view["house_rules"]
    assert own["fouling"] is False
    assert campaign.join("gm", campaign.prepare()).view["house_rules"] == own


@pytest.mark.parametrize("sample", ["bridge", "cliff"])
def test_a_sample_can_be_prepared(campaign, gm, sample):
    gm.do("begin", fight=(fight := campaign.prepare(sample=sample, combatants=None)))
    assert "ada" in campaign.join("spectator", fight).view["combatants"]


def test_a_bestiary_is_the_gms_in_every_fight(campaign, gm, jo):
    gm.do("keep_bestiary", name="Caves", combatants=[ORC])
    assert campaign.join("gm", campaign.prepare()).must("bestiary", name="Caves")["combatants"] == [ORC]
    assert jo.refusal("bestiary", name="Caves") == "forbidden"
    assert "Caves" not in str(jo.history())


@pytest.mark.parametrize("rules", ["hex", "brawl", "shove"])
def test_a_latecomer_joins_the_fight_under_way_with_his_player_and_comes_home(
    server, campaign, gm, jo, rules
):
    send_cy = {"id": "the-sending", "command": {"do": "send_in", "actors": ["cy"]}}
    assert "No fight is under way" in gm.ask("command", **send_cy)["message"]
    gm.do("begin", fight=(fight := campaign.prepare(rules, name="The ford")))
    table = campaign.join("gm", fight)
    table.do("start", order=["party", "foes"])
    table.do("add", combatants=[BEA | ORC | {"id": "cy"} if rules == "hex" else ORC | {"id": "cy"}])
    al = campaign.join("player", fight, name="Al")
    gm.do("add", combatants=[BEA | {"name": "Cy"}])
    gm.do("assign", actor="cy", seat="p2")
    assert gm.must("command", **send_cy)["seq"] == gm.must("command", **send_cy)["seq"]
    assert (gm.view["party"]["cy"]["away"], gm.view["fights"][fight]["party"]) == (True, ["ada", "bea", "cy"])
    assert jo.history()[-1]["events"][0]["text"] == "Cy joins The ford."
    assert gm.ask("command", command=send_cy["command"])["message"] == "Cy is in The ford already."
    assert jo.refusal("command", command=send_cy["command"]) == "forbidden"

    assert table.ask("command", command={"do": "undo"})["message"] == "There is nothing to undo."
    al.do("end_turn", actor="cy-2")
    table.do("damage", actor="cy-2", amount=5)
    table.do("damage", actor="ada", amount=1)
    table.do("finish")
    party = fresh_view(gm)["party"]
    assert (party["cy"]["hp"], party["cy"]["record"]["fights"], party["ada"]["hp"]) == (7, 1, 19)
    for who in ("gm", "spectator"):
        assert CampaignAuditor().audit(io.BytesIO(campaign.export(who))).fault is None


def test_a_latecomer_for_whom_there_is_no_room_stays_at_home(campaign, gm):
    gm.do("begin", fight=(fight := campaign.prepare("brawl", combatants=[ORC] * 499)), party=["ada"])
    refusal = gm.ask("command", command={"do": "send_in", "actors": ["bea"]})
    assert refusal["message"].endswith("A fight holds 500 combatants at most.")
    gm.do("edit", actor="bea", set={"hp": 2})
    (table := campaign.join("gm", fight)).do("remove", actor="orc")
    gm.do("send_in", actors=["bea"])
    assert fresh_view(table)["combatants"]["bea"]["hp"] == 2


def test_the_gms_note_stays_at_home_and_a_fights_stays_in_the_fight(campaign, gm):
    gm.do("edit", actor="ada", set={"note": "The lost heir"})
    gm.do("begin", fight=(fight := campaign.prepare()))
    table = campaign.join("gm", fight)
    table.do("edit", actor="ada", set={"note": "Holds the torch"})
    table.do("finish")
    table.do("publish")
    assert fresh_view(gm)["party"]["ada"]["note"] == "The lost heir"
    assert b"heir" not in campaign.export("spectator")
