"""Zones, links and moving."""

import pytest

from tests.support.fight import FightDriver
from tests.support.shove import afflict, field, holding, links, spend, until


@pytest.mark.rule("S1")
def test_sides_gather_on_their_home_edges():
    table = FightDriver(
        "shove", *[{"name": side, "side": side, "hp": 5} for side in ("red", "blue", "green")]
    )
    assert [(each["at"], each["home"]) for each in table.view()["combatants"].values()] == [
        ("C1", 1),
        ("C7", 7),
        ("B7", 7),
    ]


@pytest.mark.rule("S1")
def test_the_home_edge_follows_the_order_of_adding_and_not_of_turns():
    table = field(start=False, ana={}, guard={}).do("start", order=["foes", "party"])
    assert table.refuses("move", actor="guard", to="C2").code == "illegal"
    assert table.do("move", actor="guard", to="C4")["guard"]["at"] == "C4"


@pytest.mark.rule("S1")
@pytest.mark.parametrize(
    ("to", "code"),
    [
        ("D4", "illegal"),
        ("C5", "illegal"),
        ("C3", "illegal"),
        ("F3", "invalid"),
        ("C8", "invalid"),
        ("c4", "invalid"),
    ],
)
def test_a_move_goes_to_a_neighbour_along_a_lane_or_a_rank(to, code):
    assert field(ana={}, guard={"at": "A7"}).refuses("move", actor="ana", to=to).code == code


@pytest.mark.rule("S1")
def test_house_rules_resize_the_field():
    table = field({"lanes": 26, "ranks": 12}, ana={"at": "Z11"}, guard={}).do("move", actor="ana", to="Z12")
    assert (table["ana"]["at"], table["guard"]["home"]) == ("Z12", 12)


@pytest.mark.rule("S2", "S3")
def test_engaging_links_two_and_does_not_spread():
    table = field(ana={}, bo={}, guard={}, pike={"engaged": ["guard"]})
    table.do("engage", actor="ana", target="guard").do("engage", actor="bo", target="ana")
    assert links(table) == {"ana-guard", "ana-bo", "guard-pike"}
    assert table.turn == (1, "foes")


@pytest.mark.rule("S3")
@pytest.mark.parametrize("guard", [{"engaged": ["ana"]}, {"at": "C4"}, {"hp": 0}])
def test_only_one_who_is_close_and_up_can_be_engaged(guard):
    assert field(ana={}, guard=guard).refuses("engage", actor="ana", target="guard").code == "illegal"


@pytest.mark.rule("S2", "C9")
def test_going_down_ends_all_links_and_getting_up_restores_none():
    table = afflict(field(ana={}, guard={"engaged": ["ana", "pike"]}, pike={}), "guard", "prone")
    table.do("damage", actor="guard", amount=50)
    assert (links(table), table["guard"]["conditions"]) == (set(), ["down"])
    table.do("heal", actor="guard", amount=45)
    assert (links(table), table["guard"]["conditions"]) == (set(), ["prone"])


@pytest.mark.rule("S4")
def test_one_engaged_with_a_foe_can_only_disengage_and_that_ends_all_his_links():
    table = field(ana={"engaged": ["bo", "guard"]}, bo={}, guard={})
    assert table.refuses("move", actor="ana", to="C2").code == "illegal"
    table.do("move", actor="ana")
    assert (table["ana"]["at"], links(table)) == ("C3", set())
    assert "already acted" in table.refuses("move", actor="ana", to="C2").message


@pytest.mark.rule("S2", "S4")
def test_one_linked_only_to_allies_walks_away_from_them_and_collides_with_nobody():
    table = field(ana={"engaged": ["bo"]}, bo={}, guard={"at": "C4"})
    assert table.refuses("move", actor="ana").code == "illegal"
    table.do("move", actor="ana", to="C4")
    assert (table["ana"]["at"], links(table)) == ("C4", set())


@pytest.mark.rule("S4")
def test_a_standing_foe_bars_the_way_forward_but_not_sideways_or_home():
    walks = [move for move in field(ana={}, guard={}).moves("ana") if move["command"]["do"] == "move"]
    assert {move["command"]["to"]: move.get("refused") for move in walks} == {
        "C4": "Guard bars the way to C4: getting past takes an opening.",
        "B3": None,
        "D3": None,
        "C2": None,
    }


@pytest.mark.rule("S4")
def test_the_prone_and_the_down_bar_nobody():
    table = afflict(field(ana={}, guard={}, pike={"hp": 0}), "guard", "prone")
    assert table.do("move", actor="ana", to="C4")["ana"]["at"] == "C4"


@pytest.mark.rule("S4", "S11")
def test_the_prone_cannot_move_until_they_spend_an_action_standing():
    table = field(ana={"engaged": ["guard"]}, guard={})
    assert table.refuses("stand", actor="ana").code == "illegal"
    assert afflict(table, "ana", "prone").refuses("move", actor="ana").code == "illegal"
    table.do("stand", actor="ana")
    assert (table["ana"]["conditions"], table.turn) == ([], (1, "foes"))


@pytest.mark.rule("S12")
def test_an_opening_lets_its_side_out_even_while_engaged_until_its_next_turn_ends():
    table = spend(holding(3, bo={}, cy={}), "opening")
    table.do("move", actor="bo", to="C4")
    assert until(table, 1, "foes").refuses("move", actor="guard", to="C4").code == "illegal"
    until(table, 2, "party").do("move", actor="ana", to="C4")
    assert (table["ana"]["at"], links(table)) == ("C4", set())
    assert "OpeningCollapsed" in table.do("end_turn").told()
    assert until(table, 3, "party").refuses("move", actor="cy", to="C4").code == "illegal"


@pytest.mark.rule("S12")
def test_an_opening_is_made_where_the_shover_now_is_and_serves_that_zone_alone():
    table = holding(4, bo={})
    spend(spend(table, "reach", "ana", to="C2"), "opening")
    assert table.view()["board"]["openings"] == [{"zone": "C2", "side": "party", "turns": 2}]
    assert table.refuses("move", actor="bo", to="C4").code == "illegal"


@pytest.mark.rule("S12")
def test_a_second_opening_renews_the_first():
    table = until(spend(holding(3), "opening"), 2, "party")
    spend(table.do("shove", actor="ana", target="guard", impact=3), "opening")
    assert until(table, 3, "party").do("move", actor="ana", to="C4")["ana"]["at"] == "C4"
