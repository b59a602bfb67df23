"""A forecast always answers, stops when it is not wanted, and weighs a set-up against the party."""

import pytest

from overbear_domain import Skirmish
from overbear_server import limits
from tests.support.campaign import ADA, BEA, HostedCampaign
from tests.support.raw_client import start_skirmish

ENDLESS = {"fights": limits.FORECAST_FIGHTS}
ORC = {"name": "Orc", "side": "foes", "hp": 8, "weight": 180}


def crowd(size):
    return [{"name": f"No {n}", "side": f"side {n % 2}", "hp": 900, "weight": 160} for n in range(size)]


def answers(client, ids):
    """In the order of `ids`, whichever came first."""
    found = {each["id"]: each for each in client.received if "id" in each}
    while not found.keys() >= set(ids):
        message = client.receive()
        found[message.get("id")] = message
    return [found[id] for id in ids]


def test_a_budget_ends_it_with_the_first_fights_of_its_seed(fight):
    gm = fight.join("gm")
    start_skirmish(gm)
    tries = (gm.must("forecast", **ENDLESS, seconds=seconds) for seconds in (0.3, 1, 3, 10, 30))
    cut_short = next(answer for answer in tries if answer["forecast"]["fights"])
    summary = cut_short["forecast"]
    assert cut_short["ended"] == "seconds"
    assert summary["fights"] < limits.FORECAST_FIGHTS
    again = gm.must("forecast", fights=summary["fights"], seed=summary["seed"])
    assert (again["forecast"], again["ended"]) == (summary, "fights")


def test_the_server_gives_what_the_library_gives(fight):
    gm, skirmish = fight.join("gm"), Skirmish("hex", seed=4)
    add = {"do": "add", "combatants": [BEA | {"side": "party"}, ORC]}
    gm.must("command", command=add)
    skirmish.command(add)
    assert gm.must("forecast", fights=60, seed=4)["forecast"] == skirmish.forecast(60)


def test_progress_narrows_and_the_gm_plays_on_until_he_cancels(fight):
    gm = fight.join("gm")
    assert gm.refusal("forecast") == "invalid"
    start_skirmish(gm)
    endless = gm.send("forecast", **ENDLESS)
    first = gm.until(lambda message: message.get("request") == endless)
    gm.do("say", text="meanwhile")
    later = gm.until(lambda message: message.get("done", 0) >= first["done"] * 4)
    assert later["forecast"]["fights"] == later["done"]
    assert later["forecast"]["margin"] < first["forecast"]["margin"]

    fight.join("gm").must("cancel", request=endless)  # Only its own connection can.
    gm.until(lambda message: message.get("done", 0) > later["done"])
    assert all(message.get("id") != endless for message in gm.received)
    ended, cancelled = answers(gm, [endless, gm.send("cancel", request=endless)])
    assert (ended["ended"], cancelled["type"]) == ("cancelled", "ok")
    assert ended["forecast"]["fights"] > later["done"]


def test_a_fight_too_long_to_finish_answers_with_none_and_holds_up_nobody(server, create_fight, fight):
    large, small = create_fight(server).join("gm"), fight.join("gm")
    large.do("add", combatants=crowd(200))
    start_skirmish(small, hp=5)
    endless = large.send("forecast")
    summary = large.must("forecast", seconds=0.5)["forecast"]
    assert (summary["fights"], summary["margin"]) == (0, 1)
    assert summary["sides"]["side 0"] == {"wins": 0, "share": 0, "low": 0, "high": 1}
    assert small.must("forecast", fights=20)["ended"] == "fights"
    large.must("ping")
    assert all(message.get("id") != endless for message in large.received)


def test_a_fights_oldest_forecast_makes_way_and_a_socket_that_leaves_frees_its_own(fight):
    gm = fight.join("gm")
    start_skirmish(gm)
    ids = [gm.send("forecast", **ENDLESS) for _ in range(limits.FORECASTS_A_FIGHT + 1)]
    assert gm.answer_to(ids[0])["ended"] == "busy"
    gm.must("join", fight=fight.id, token=fight.tokens["spectator"])
    assert {answer["ended"] for answer in answers(gm, ids[1:])} == {"cancelled"}


def test_a_full_server_says_so_at_once_and_has_room_when_a_socket_closes(serve, create_fight):
    server = serve()
    gms = [create_fight(server).join("gm") for _ in range(limits.FORECASTS // 8 + 1)]
    for gm in gms:
        start_skirmish(gm)
    for gm in gms[1:]:
        for _ in range(8):
            gm.send("forecast", **ENDLESS)
        gm.must("ping")
    answer = gms[0].must("forecast")
    assert (answer["ended"], answer["forecast"]["fights"]) == ("busy", 0)
    gms[1].close()
    assert gms[0].must("forecast", fights=1)["ended"] == "fights"


@pytest.mark.parametrize(
    ("seconds", "code"), [(0, "invalid"), (-1, "invalid"), (float("nan"), "invalid"), (121, "limit")]
)
def test_a_budget_is_bounded(fight, seconds, code):
    gm = fight.join("gm", encoding="msgpack")
    start_skirmish(gm)
    assert gm.refusal("forecast", seconds=seconds) == code


def test_weighing_says_what_is_missing_and_follows_the_wounds(fight):
    gm = fight.join("gm")

    def weigh():
        answer = gm.ask("forecast", party=True, fights=60, seed=1)
        return answer.get("message") or answer["forecast"].get("party")

    assert weigh() == "Add the party and its foes."
    gm.do("add", combatants=[ORC])
    assert "Add someone for them to fight" in weigh()
    gm.do("add", combatants=[BEA | {"side": "party", "hp": 90}])
    fresh = weigh()
    gm.do("damage", actor="bea", amount=89)
    wounded = weigh()
    assert fresh["members"] == ["Bea"]
    assert fresh["wins"]["low"] > wounded["wins"]["high"]
    assert fresh["down"]["fights"] == fresh["dead"]["fights"] == wounded["dead"]["fights"] == 0
    assert wounded["down"]["fights"] == 60 - wounded["wins"]["fights"]
    gm.do("edit", actor="orc", set={"damage": "60"})
    gm.do("heal", actor="bea", amount=39)
    assert weigh()["dead"]["fights"] > 0
    gm.do("damage", actor="bea", amount=40)
    assert weigh() == "Nobody in the party is fit to fight."


def test_where_players_face_players_nobody_is_the_party(fight):
    gm = fight.join("gm")
    start_skirmish(gm, hp=3)
    for actor in ("ada", "orc"):
        gm.do("assign", actor=actor, seat=fight.join("player", name=actor).joined["seat"])
    assert "party" not in gm.must("forecast", party=True, fights=1)["forecast"]


def test_a_prepared_fight_is_weighed_against_the_campaigns_party_as_it_would_arrive(server):
    with HostedCampaign(server) as campaign:
        home, id = campaign.join("gm"), campaign.prepare()
        gm = campaign.join("gm", id)
        question = {"party": True, "fights": 30, "seed": 1}
        assert "no party yet" in gm.ask("forecast", **question)["message"]
        home.do("add", combatants=[ADA, {"name": "Bea", "hp": 2, "max_hp": 12}])
        assert "Bea" in (lack := gm.ask("forecast", **question)["message"]) and "eight" in lack
        home.do("edit", actor="bea", set={"weight": 120})
        before = gm.must("forecast", **question)["forecast"]
        assert before["party"]["members"] == ["Ada", "Bea"]
        assert list(gm.must("view")["view"]["combatants"]) == ["orc"]

        home.do("begin", fight=id)
        assert gm.must("forecast", **question)["forecast"] == before
