import pytest

from overbear_domain.rulesets.hex.map import Map, label
from tests.support.fight import FightDriver
from tests.support.hex import caitlyn, combatant, dray, duel
from tests.support.random_play import random_fight


@pytest.mark.rule("H3")
def test_a_move_costs_a_point_a_hex_along_the_shortest_free_path():
    fight = duel(caitlyn(at="0505"), dray(at="0506"), walls=["0606"]).do("move", actor="caitlyn", to="0507")
    assert fight.events()[0]["path"] == ["0406", "0407", "0507"]
    assert fight["caitlyn"]["ap"] == 2


@pytest.mark.rule("H2", "H3")
@pytest.mark.parametrize(
    ("to", "code", "words"),
    [
        ("0518", "illegal", "Dray is already in 0518"),
        ("0420", "illegal", "is a wall"),
        ("0413", "illegal", "takes 6 action points, and Caitlyn has 5"),
        ("0101", "illegal", "no way through"),
        ("2101", "invalid", "off the map"),
        ("419", "invalid", "'419'"),
    ],
)
def test_a_move_that_cannot_be_made_says_why(to, code, words):
    refusal = duel(walls=["0420", "0102", "0201", "0202"]).refuses("move", actor="caitlyn", to=to)
    assert (refusal.code, words in refusal.message) == (code, True)


@pytest.mark.rule("H3")
def test_action_points_come_back_each_turn_and_a_house_rule_sets_how_many():
    fight = duel(action_points=3).do("move", actor="caitlyn", to="0416")
    assert fight.turn == (1, "foes")
    assert fight.do("end_turn")["caitlyn"]["ap"] == 3


@pytest.mark.rule("H1")
def test_the_gm_redraws_walls_and_places_anyone_at_any_time():
    fight = duel(walls=["0101"]).do("walls", add=["0618"], remove=["0101"])
    fight.do("edit", actor="dray", set={"at": "0101"})
    assert (fight.view(None)["board"]["walls"], fight["dray"]["at"]) == (["0618"], "0101")
    assert "Dray is standing in" in fight.refuses("walls", add=["0101"]).message
    assert "is a wall" in fight.refuses("edit", actor="dray", set={"at": "0618"}).message
    assert "Caitlyn is there" in fight.refuses("edit", actor="dray", set={"at": "0419"}).message


@pytest.mark.rule("H2")
def test_the_dead_free_their_hex_and_come_back_beside_their_side_if_healed():
    fight = duel(caitlyn(), dray(), combatant("marl", "foes", "0101")).do("damage", actor="dray", amount=30)
    fight.do("move", actor="caitlyn", to="0518").do("heal", actor="dray", amount=15)
    assert (fight["dray"]["at"], fight["dray"]["conditions"]) in [(at, []) for at in ("0102", "0201", "0202")]


def test_those_with_no_hex_gather_by_side_until_the_map_is_full():
    sheets = [combatant(f"f{number}", "ab"[number % 2], None) for number in range(6)]
    fight = FightDriver("hex", *sheets)
    assert [each["at"] for each in fight.view()["combatants"].values()][::2] == ["0810", "0809", "0909"]
    small = FightDriver("hex", *sheets[:4], options={"columns": 2, "rows": 2})
    assert small.refuses("add", combatants=sheets[4:]).message == "The map has no free hex for F4."


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"columns": 100}, "Columns must be a whole number from 1 to 99, not 100"),
        ({"colums": 5}, "nothing called .*colums.*Did you mean Columns"),
        ({"walls": ["3001"]}, "the wall 3001 is off a map of 20 by 20"),
        (
            {"weight": [{"percent": 50, "modifier": 0}] * 2},
            "row 2 of the Weight table must start above row 1",
        ),
        ({"dexterity": [{"score": 3, "ac": 0}]}, "first row of the Dexterity table"),
        ({"action_points": 1}, "Cost of attacking must be no more than"),
        ("columns = ", "line 1, .* cannot be read"),
        ("columns = 2026-01-01", "A date or a time cannot"),
    ],
)
def test_bad_house_rules_are_refused_with_the_cause(options, words):
    with pytest.raises(AssertionError, match=words):
        FightDriver("hex", options=options)


@pytest.mark.rule("H2")
@pytest.mark.parametrize("seed", range(8))
def test_no_two_ever_share_a_hex_and_nobody_stands_in_a_wall(seed):
    for fight in random_fight("hex", seed, steps=150):
        view = fight.view()
        places = [each["at"] for each in view["combatants"].values() if "dead" not in each["conditions"]]
        assert None not in places
        assert len({*places, *view["board"]["walls"]}) == len(places) + len(view["board"]["walls"])


def test_each_walk_in_the_list_of_moves_gives_its_direction_and_cost_and_the_foe_that_it_ends_beside():
    fight = duel(caitlyn(at="0410"), dray(at="0408"), combatant("lurker", "foes", "0412", hidden=True))
    moves = fight.moves("caitlyn", seat=fight.seat("Ann", "caitlyn"))
    details = {move["command"]["to"]: move["preview"]["detail"] for move in moves if "to" in move["command"]}
    assert [details[hex] for hex in ("0409", "0509", "0610", "0510", "0411", "0310", "0210", "0309")] == [
        "north, 1 AP, next to Dray",
        "north-east, 1 AP",
        "east, 2 AP",
        "south-east, 1 AP",
        "south, 1 AP",
        "south-west, 1 AP",
        "west, 2 AP",
        "north-west, 1 AP",
    ]


def test_sides_that_are_walled_in_share_one_search_for_room(monkeypatch):
    floor = [label(column, 1) for column in range(1, 31)] + [label(column, 60) for column in range(1, 31)]
    walls = [
        hex for column in range(1, 61) for row in range(1, 61) if (hex := label(column, row)) not in floor
    ]
    sheets = [{"name": at, "side": at, "hp": 5, "weight": 99} for at in floor[:30]]
    leaders = [sheet | {"at": sheet["side"]} for sheet in sheets]
    fight = FightDriver("hex", *leaders, options={"columns": 60, "rows": 60, "walls": walls}, start=False)
    searches, search = [], Map.all_around
    monkeypatch.setattr(
        Map, "all_around", lambda *start: (searches.append(1) or hex for hex in search(*start))
    )

    fight.do("add", combatants=sheets)

    assert {each.at for each in fight.fight.game.combatants.values()} == set(floor)
    assert len(searches) < 5 * 60 * 60
