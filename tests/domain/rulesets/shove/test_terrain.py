"""Walls, drops and fire among the zones."""

from random import Random

import pytest

from overbear_domain.dice.sources import Dice, TypedDice
from overbear_domain.fight.decide.choices import moves
from overbear_domain.fight.decide.dispatch import decide
from tests.support.fight import GM
from tests.support.shove import cannot_spend, field, holding, spend


def ground(**zones):
    return {"terrain": [{"kind": kind, "zones": [zone]} for kind, zone in zones.items()]}


@pytest.mark.rule("S16")
def test_nobody_steps_into_a_wall_or_a_drop_and_fire_does_one_damage():
    fight = field(ground(wall="B3", drop="D3", fire="C2"), ana={}, guard={"at": "A7"})
    assert [fight.refuses("move", actor="ana", to=to).message for to in ("B3", "D3")] == [
        "B3 is a wall.",
        "D3 is a drop.",
    ]
    assert fight.refuses("edit", actor="ana", set={"at": "D3"}).code == "illegal"
    assert fight.refuses("terrain", zones=["C3"], kind="wall").message == "Ana is in C3."
    assert fight.do("move", actor="ana", to="C2").do("end_turn")["ana"]["hp"] == 9
    assert "terrain" not in fight.do("terrain", zones=["B3", "D3", "C2"], kind="clear").view()["board"]


@pytest.mark.rule("S16", "C10")
def test_impact_moves_him_into_a_drop_and_he_is_fallen_until_the_gm_places_him():
    fight = holding(2, ground(drop="C4", wall="C2"))
    assert cannot_spend(fight, "reach", "guard", to="C2").message == "C2 is a wall."
    spend(fight, "reach", "guard", to="C4")
    assert [fight["guard"][name] for name in ("at", "hp", "conditions")] == [None, 10, ["fallen"]]
    assert (fight["ana"]["engaged"], fight["ana"]["pressure"], fight.view()["victor"]) == ([], [], "party")
    assert cannot_spend(fight, "damage", "guard").message == "Guard has fallen."
    assert fight.do("edit", actor="guard", set={"at": "C3"})["guard"]["conditions"] == []


@pytest.mark.rule("S16")
def test_fire_burns_one_who_is_pushed_in_and_one_who_follows_up():
    fight = spend(holding(1, ground(fire="C4")), "reach", "guard", to="C4").do("end_turn")
    fight.do("follow_up", actor="ana", target="guard")
    assert (fight["guard"]["hp"], fight["ana"]["hp"]) == (9, 9)


def test_a_shove_gives_the_chance_of_enough_impact_for_each_hazard():
    options = ground(drop="C4", fire="D3") | {"split_cost": 5}
    odds = field(options, ana={"vigor": 2}, guard={"hp": 1}).odds("shove", actor="ana", target="guard")
    # Two dice against one: Impact 2 is (1/3)^2 * 2/3, and 1 or more is 4/9 * 2/3 + 1/9.
    assert [(each["chance"], each["text"]) for each in odds["results"]] == [
        ("11/27", "to drive Guard into the drop, for 1 Impact"),
        ("2/27", "to drive Guard into the fire, for 2 Impact"),
        ("11/27", "to put Guard down, for 1 Impact"),
    ]
    assert [(each["to"], each["cost"]) for each in odds["preview"]["hazards"]] == [("C4", 1), ("D3", 2)]


def test_a_newcomer_is_not_put_in_a_wall():
    assert field(ground(wall="C1"), ana={"at": None})["ana"]["at"] == "B1"


def said(odds):
    return [each["text"] for each in odds.get("results", ())]


def test_a_far_drop_costs_a_push_a_zone_and_more_past_someone_in_view():
    def to_the_cliff(**pike):
        fight = field(ground(drop="C6"), ana={"vigor": 6}, guard={"open": True}, pike=pike)
        return said(fight.odds("shove", fight.seat("Ann", "ana"), actor="ana", target="guard"))

    assert to_the_cliff(at="A1") == ["to drive Guard into the drop, for 3 Impact"]
    assert to_the_cliff(at="C4") == ["to drive Guard into the drop, for 4 Impact"]
    assert to_the_cliff(at="C4", hidden=True) == to_the_cliff(at="A1")


def least_spent(fight, impact):
    """Tries every way of spending Impact on the guard, and gives the least that brought each fate about."""
    least, states, met = {}, [fight], set()
    for state in states:
        guard, ana = state.game.combatants["guard"], state.game.combatants["ana"]
        fates = {"fallen": guard.gone, "down": guard.down, "burned": state.game.board.terrain.get(guard.at)}
        for fate in filter(fates.get, fates):
            least[fate] = min(impact - ana.impact, least.get(fate, impact))
        for move in moves(state, GM, "ana") if ana.impact else ():
            names = getattr(move.command, "who", None), getattr(move.command, "partner", None)
            if "guard" in names and not move.refused and move.command.effect != "condition":
                after = decide(state, "gm", move.command, Dice(TypedDice(()))).state()
                if (key := repr(after.game.combatants)) not in met:
                    met.add(key)
                    states.append(after)
    return least


@pytest.mark.parametrize("seed", range(12))
def test_the_impact_that_the_odds_name_is_the_least_that_does_it(seed):
    random = Random(seed)
    zones = random.sample([lane + rank for lane in "ABC" for rank in "1234" if lane + rank != "B1"], 7)
    terrain = [{"kind": kind, "zones": [zones.pop()]} for kind in ("drop", "fire", "fire", "wall")]
    costs = {f"{each}_cost": random.choice([1, 1, 2]) for each in ("move", "break", "reach", "split")}
    fight = field(
        {"lanes": 3, "ranks": 4, "terrain": terrain, **costs},
        ana={"at": "B1"},
        guard={"at": "B1", "hp": random.randint(1, 3)},
        **{id: {"at": random.choice(zones)} for id in ("pike", "serjeant", "archer")},
    )
    shove = {"actor": "ana", "target": "guard", "impact": 5}
    results = fight.odds("shove", **shove).get("results", ())
    named = {each["kind"]: int(each["text"].split()[-2]) for each in results}
    assert named == least_spent(fight.do("shove", **shove).fight, 5)


def test_the_odds_tell_of_the_fire_that_he_steps_into_himself():
    fight = field(ground(fire="C4"), ana={"hp": 1, "reach_shove": True}, guard={"at": "C4", "hp": 1})
    burned = ["that Ana is burned", "that Ana is down"]
    assert said(fight.odds("move", actor="ana", to="C4")) == burned
    assert said(fight.odds("shove", actor="ana", target="guard", impact=2)) == burned
    assert fight.do("shove", actor="ana", target="guard", impact=2).view()["pending"] is None
    fight = spend(holding(1, ground(fire="C4")), "reach", "guard", to="C4").do("end_turn")
    assert said(fight.odds("follow_up", actor="ana", target="guard")) == burned[:1]
