"""Spending Impact, and what it leaves behind."""

import pytest

from tests.support.shove import afflict, cannot_spend, holding, links, spend, until

WALL = {"pike": {"engaged": ["guard"]}}
FOLLOW = {"actor": "ana", "target": "guard"}


@pytest.mark.rule("S9", "C5")
def test_everyone_waits_for_the_impact_and_what_is_left_cannot_be_saved():
    table = holding(2, bo={})
    assert table.view()["choices"] == {"ana": ["spend", "end_turn"]}
    assert table.refuses("move", actor="bo", to="C2").code == "illegal"
    table.do("end_turn", actor="ana")
    assert (table["ana"]["impact"], list(table.view()["choices"])) == (0, ["bo"])
    assert cannot_spend(table, "damage", "guard").code == "illegal"


@pytest.mark.rule("S9", "C3")
def test_the_last_point_passes_the_turn():
    assert spend(holding(1), "damage", "guard").turn == (1, "foes")


@pytest.mark.rule("S9")
def test_a_move_goes_band_by_band():
    table = holding(3, **WALL)
    assert cannot_spend(table, "move", "guard", to="C4").code == "illegal"
    spend(table, "move", "guard")
    assert (table["guard"]["at"], links(table)) == ("C3", {"ana-pike"})
    assert cannot_spend(table, "move", "guard").code == "illegal"
    assert cannot_spend(table, "move", "guard", to="D4").code == "illegal"
    assert spend(spend(table, "move", "guard", to="C2"), "move", "guard", to="B2")["guard"]["at"] == "B2"


@pytest.mark.rule("S9")
def test_a_break_ends_one_link_and_moves_nobody():
    table = holding(2, **WALL)
    assert cannot_spend(table, "break", "guard", from_="pike").code == "illegal"
    spend(table, "break", "guard", from_="ana")
    assert (links(table), table["guard"]["at"], table["ana"]["pressure"]) == ({"ana-pike"}, "C3", [])


@pytest.mark.rule("S9")
def test_reach_goes_along_the_lane_and_only_from_the_shovers_zone():
    table = holding(3)
    assert cannot_spend(table, "reach", "guard", to="D3").code == "illegal"
    assert spend(table, "reach", "guard", to="C2")["guard"]["at"] == "C2"
    assert cannot_spend(table, "reach", "guard", to="C1").code == "illegal"
    assert cannot_spend(table, "reach", "guard", to="C4").code == "illegal"


@pytest.mark.rule("S9")
def test_a_split_needs_a_linked_pair_and_goes_along_the_rank():
    table = holding(2, **WALL)
    assert cannot_spend(table, "split", "guard", from_="pike", to="D3").code == "illegal"
    assert cannot_spend(table, "split", "guard", from_="ana", to="C4").code == "illegal"
    spend(table, "split", "guard", from_="ana", to="B3")
    assert (table["guard"]["at"], links(table)) == ("B3", {"ana-pike"})


@pytest.mark.rule("S9")
def test_damage_is_done_once_a_shove_whoever_takes_it():
    table = spend(holding(3, **WALL), "damage", "pike")
    assert (table["pike"]["hp"], cannot_spend(table, "damage", "guard").code) == (9, "illegal")
    until(table, 2, "party").do("shove", **FOLLOW, impact=1)
    assert spend(table, "damage", "guard")["guard"]["hp"] == 9


@pytest.mark.rule("S9", "S11")
def test_conditions_pile_up_but_none_twice():
    table = spend(
        spend(holding(3), "condition", "guard", condition="prone"),
        "condition",
        "guard",
        condition="displaced",
    )
    assert (table["guard"]["conditions"], table.told()[-1]) == (["displaced", "prone"], "StateChanged")
    assert cannot_spend(table, "condition", "guard", condition="prone").code == "illegal"


@pytest.mark.rule("S9", "S12")
def test_an_opening_costs_three():
    assert cannot_spend(holding(2), "opening").message == "That costs 3 Impact, and Ana has 2."
    assert spend(holding(4), "opening")["ana"]["impact"] == 1


@pytest.mark.rule("S9")
def test_bystanders_and_the_shovers_old_partners_are_not_involved():
    table = holding(2, ana={"engaged": ["archer"]}, bo={}, archer={})
    assert (
        cannot_spend(table, "damage", "bo").code == cannot_spend(table, "damage", "archer").code == "illegal"
    )
    assert links(spend(table, "break", "ana", from_="archer")) == {"ana-guard"}


@pytest.mark.rule("S9")
@pytest.mark.parametrize(
    "fields",
    [
        {"effect": "damage"},
        {"effect": "reach", "who": "guard"},
        {"effect": "split", "who": "guard", "to": "D3"},
        {"effect": "condition", "who": "guard", "condition": "down"},
        {"effect": "damage", "who": "guard", "to": "C4"},
        {"effect": "reach", "who": "guard", "to": "C9"},
        {"effect": "tickle", "who": "guard"},
    ],
)
def test_a_malformed_spend_is_invalid(fields):
    assert holding(3).refuses("spend", actor="ana", **fields).code == "invalid"


@pytest.mark.rule("S10")
def test_one_pushed_into_a_zone_is_engaged_with_all_there_who_are_not_down_and_involves_them():
    there = {"at": "C4"}
    table = spend(holding(3, bo=there, pike=there, archer=there | {"hp": 0}), "reach", "guard", to="C4")
    assert links(table) == {"bo-guard", "guard-pike"}
    assert [kind for kind in table.told() if kind in ("Pushed", "Engaged")] == [
        "Pushed",
        "Engaged",
        "Engaged",
    ]
    assert spend(table, "split", "pike", from_="guard", to="D4")["pike"]["at"] == "D4"
    assert cannot_spend(table, "damage", "archer").code == "illegal"


@pytest.mark.rule("S10")
def test_one_pushed_back_into_the_shovers_zone_collides_with_him():
    table = spend(spend(holding(2), "reach", "guard", to="C4"), "move", "guard", to="C3")
    assert links(table) == {"ana-guard"}


@pytest.mark.rule("S2", "S9", "C7")
def test_a_target_felled_by_the_damage_is_out_of_it_and_the_rest_can_still_be_spent():
    table = spend(holding(2, guard={"hp": 1}, **WALL), "damage", "guard")
    assert (links(table), cannot_spend(table, "reach", "guard", to="C4").code) == ({"ana-pike"}, "illegal")
    assert spend(table, "move", "pike").turn == (1, "foes")


@pytest.mark.rule("S11")
def test_a_displaced_foe_recovers_as_his_sides_next_turn_ends():
    table = spend(holding(1), "condition", "guard", condition="displaced")
    assert (table.turn, table["guard"]["conditions"]) == ((1, "foes"), ["displaced"])
    assert table.do("end_turn")["guard"]["conditions"] == []


@pytest.mark.rule("S11")
def test_one_displaced_in_his_own_sides_turn_stays_so_through_the_next():
    table = spend(holding(1), "condition", "ana", condition="displaced")
    assert until(table, 2, "party")["ana"]["conditions"] == ["displaced"]
    assert table.do("end_turn")["ana"]["conditions"] == []


@pytest.mark.rule("S13")
def test_those_not_moved_stay_engaged_and_nobody_is_attacked_for_free():
    table = spend(holding(1, **WALL), "move", "pike")
    assert links(table) == {"ana-guard"}
    assert {each["hp"] for each in table.view()["combatants"].values()} == {10}


@pytest.mark.rule("S13")
@pytest.mark.parametrize(
    ("effect", "fields", "at"),
    [("move", {}, "C3"), ("reach", {"to": "C4"}, "C4"), ("split", {"from_": "ana", "to": "D3"}, "D3")],
)
def test_pressure_buys_a_follow_up_next_turn_whatever_holds_the_shover(effect, fields, at):
    table = until(spend(holding(1, **WALL), effect, "guard", **fields), 2, "party")
    afflict(table, "ana", "prone").do("follow_up", **FOLLOW)
    assert (table["ana"]["at"], table.turn, table["ana"]["pressure"]) == (at, (2, "foes"), [])
    assert links(table) == ({"ana-guard", "ana-pike"} if at == "C3" else {"ana-guard"})


@pytest.mark.rule("S13")
def test_pressure_is_for_the_next_turn_only():
    table = spend(holding(1, bo={}), "reach", "guard", to="C4")
    assert table.refuses("follow_up", **FOLLOW).code == "illegal"
    assert until(table, 2, "foes")["ana"]["pressure"] == []
    assert until(table, 3, "party").refuses("follow_up", **FOLLOW).code == "illegal"


@pytest.mark.rule("S13")
def test_a_foe_who_gets_two_zones_away_cannot_be_followed():
    table = spend(holding(1), "reach", "guard", to="C4").do("move", actor="guard", to="C5")
    assert "too far" in table.refuses("follow_up", **FOLLOW).message


@pytest.mark.rule("S13")
def test_there_is_no_pressure_on_an_ally_on_a_foe_already_parted_or_from_moving_oneself():
    table = holding(5, bo={"engaged": ["guard"]}, **WALL)
    spend(table, "move", "bo")
    spend(spend(table, "break", "pike", from_="ana"), "reach", "pike", to="C4")
    assert spend(table, "move", "ana")["ana"]["pressure"] == []


@pytest.mark.rule("S9", "S10", "S13")
def test_a_move_previews_what_it_then_does():
    table = holding(1, pike={"at": "C4"})
    (move,) = [each for each in table.moves("ana") if each["label"] == "Force Guard into Reach, in C4"]
    assert move["preview"] == {
        "cost": 1,
        "who": "guard",
        "to": "C4",
        "breaks": [["guard", "ana"]],
        "links": [["guard", "pike"]],
        "pressure": "guard",
    }
