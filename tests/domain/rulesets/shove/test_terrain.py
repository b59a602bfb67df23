"""Walls, drops and fire among the zones."""

import pytest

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
