"""Reach, range, lines of sight, cover and bursts."""

from fractions import Fraction
from itertools import product

import pytest

from overbear_domain import limits
from overbear_domain.rulesets.hex.map import Map, label
from overbear_domain.rulesets.hex.sight_line import sight_line
from tests.support.hex import combatant
from tests.support.whole_fight import BOW, FIREBALL, PIKE, ana, bo, cy, on_map

SHOT = {"actor": "ana", "target": "bo", "weapon": "bow"}


def terms(fight, **shot):
    return {each["name"]: each["value"] for each in fight.odds("attack", **SHOT | shot)["modifiers"]}


@pytest.mark.rule("H14")
def test_a_pike_strikes_two_hexes_away_with_strength_and_from_there_drives_nobody_back():
    fight = on_map(ana(str=17, reach=2), bo(at="0507", hp=20)).do(
        "attack", actor="ana", target="bo", rolls=[9, 4]
    )
    assert [fight["bo"][name] for name in ("hp", "at", "conditions")] == [15, "0507", ["stunned"]]
    fight = on_map(ana(reach=2), bo(hp=20)).do("attack", actor="ana", target="bo", rolls=[10, 5])
    assert fight["bo"]["at"] == "0507"
    for barred in (on_map(ana(reach=2), bo(at="0508")), on_map(ana(reach=2), bo(at="0507"), walls=["0506"])):
        assert barred.refuses("attack", actor="ana", target="bo").code == "illegal"


@pytest.mark.rule("H15")
@pytest.mark.parametrize(
    ("away", "needs"), [(1, None), (2, 10), (3, 10), (4, 12), (6, 12), (7, 15), (9, 15), (10, None)]
)
def test_each_figure_of_a_range_is_the_last_hex_of_its_band(away, needs):
    odds = on_map(ana(weapons=[BOW]), bo(at=label(5, 5 + away))).odds("attack", **SHOT)
    assert (odds["die"]["face"] if needs else odds.code) == (needs or "illegal")


@pytest.mark.rule("H15")
def test_dexterity_counts_to_hit_and_strength_for_neither_roll_and_the_stun_drives_nobody_back():
    column = {
        1: -6,
        2: -4,
        3: -3,
        4: -2,
        5: -1,
        6: 0,
        15: 0,
        16: 1,
        17: 2,
        18: 2,
        19: 3,
        20: 3,
        21: 4,
        23: 4,
        24: 5,
    }
    for dex, bonus in column.items():
        assert sum(terms(on_map(ana(dex=dex, str=19, weapons=[BOW]), bo(at="0507"))).values()) == bonus
    fight = on_map(ana(str=19, weapons=[BOW | {"magic": 1}]), bo(at="0507", hp=20)).do(
        "attack", **SHOT, rolls=[9, 4]
    )
    assert [fight["bo"][name] for name in ("hp", "at", "conditions")] == [15, "0507", ["stunned"]]
    assert fight["ana"]["ap"] == 3


@pytest.mark.rule("H14", "H15")
def test_a_spear_with_both_reach_and_range_is_thrust_within_the_one_and_thrown_beyond_it():
    for at, expected in (("0507", {"STR 17": 1}), ("0508", {"DEX 16": 1})):
        assert terms(on_map(ana(str=17, dex=16, weapons=[BOW | {"reach": 2}]), bo(at=at))) == expected


@pytest.mark.rule("H16")
def test_a_line_along_an_edge_is_open_if_either_side_is():
    def shot(*walls):
        return on_map(ana(weapons=[BOW]), bo(at="0905"), walls=list(walls)).attempt("attack", **SHOT).code

    assert [shot("0605"), shot("0606"), shot("0605", "0806")] == ["needs_roll"] * 3
    assert [shot("0605", "0606"), shot("0705")] == ["illegal"] * 2


def crossed_by_sampling(start, goal):
    """The hexes whose centres are strictly nearest to some point of the line."""

    def centre(column, row):
        return column, row + Fraction(column % 2, 2)

    (x, y), (to_x, to_y), crossed = centre(*start), centre(*goal), set()
    for step in range(1, 211):
        at_x, at_y = x + (to_x - x) * step / 211, float(y + (to_y - y) * Fraction(step, 211))
        near = product(range(round(at_x) - 1, round(at_x) + 2), range(round(at_y) - 2, round(at_y) + 2))
        first, second, *_ = sorted(
            (0.75 * (c - at_x) ** 2 + (r + c % 2 / 2 - at_y) ** 2, (c, r)) for c, r in near
        )
        if second[0] - first[0] > 1e-9:
            crossed.add(first[1])
    return {label(*hex) for hex in crossed - {start, goal}}


@pytest.mark.rule("H16")
def test_a_line_crosses_just_the_hexes_that_geometry_says_and_the_same_from_either_end():
    bare = Map(20, 20, frozenset())
    for goal in product(range(5, 16), range(5, 16)):
        line = sight_line(bare, "1010", label(*goal))
        assert {step[0] for step in line if len(step) == 1} == crossed_by_sampling((10, 10), goal)
        assert [*map(set, sight_line(bare, label(*goal), "1010"))][::-1] == [*map(set, line)]


@pytest.mark.rule("H16")
def test_anyone_standing_on_the_line_is_cover_once_unless_he_is_hidden_or_down():
    def cover(*others, at="0508"):
        return terms(on_map(ana(weapons=[BOW | {"range": [9, 9, 9]}]), bo(at=at), *others)).get("Cover")

    friend = combatant("di", "party", "0506")
    assert [cover(cy()), cover(friend), cover(cy(), friend)] == [-2] * 3
    assert [cover(), cover(cy(hidden=True)), cover(cy(hp=0, max_hp=9))] == [None] * 3
    assert cover(cy(at="0605"), at="0705") is None
    assert cover(cy(at="0605"), friend | {"at": "0606"}, at="0705") == -2


@pytest.mark.rule("C22")
def test_a_burst_rolls_once_then_a_save_for_each_in_id_order_takes_friends_and_stuns_without_a_push():
    fight = on_map(
        ana(at="0501", powers=[FIREBALL]), cy(side="party"), bo(hp=20), combatant("far", "foes", "0509")
    )
    burst = {"actor": "ana", "power": "fireball", "at": "0507"}
    preview = fight.odds("use", **burst)["preview"]
    assert (preview["caught"], preview["friends"]) == (["bo", "cy"], ["cy"])
    fight.do("use", **burst, rolls=[4, 3, 16, 17])
    assert [fight[id]["hp"] for id in ("bo", "cy", "far")] == [13, 97, 20]
    assert (fight["bo"]["conditions"], fight["bo"]["at"]) == (["stunned"], "0506")


@pytest.mark.rule("C22")
@pytest.mark.parametrize(
    ("aim", "code"),
    [
        ({"at": "0515"}, "illegal"),
        ({"at": "0705"}, "illegal"),
        ({"at": "0905"}, "illegal"),
        ({"at": "9999"}, "invalid"),
        ({}, "invalid"),
        ({"at": "0506", "target": "bo"}, "invalid"),
    ],
)
def test_a_power_needs_one_place_in_range_and_in_sight(aim, code):
    fight = on_map(ana(powers=[FIREBALL]), bo(), walls=["0705"])
    assert fight.refuses("use", actor="ana", power="fireball", **aim).code == code


def test_a_burst_takes_the_hidden_and_nothing_tells_its_caster():
    burst, seen = {"actor": "ana", "power": "fireball", "at": "0507"}, []
    for others in ([], [cy(hidden=True)]):
        fight = on_map(ana(at="0501", powers=[FIREBALL]), bo(), *others).do("configure", open_sheets=True)
        seat = fight.seat("Ann", "ana")
        before = fight.odds("use", seat, **burst), fight.moves("ana", seat), fight.beside_moves("ana", seat)
        fight.do("use", **burst, seat=seat, id="the same")
        seen.append((before, fight.events(seat), fight.timeline.commit(fight.timeline.seq).open.dice))
    assert seen[0] == seen[1]
    assert fight["cy"]["hp"] < 100


def test_aims_give_each_weapon_and_power_its_bands_and_a_plain_sheet_has_none():
    fight = on_map(ana(weapons=[BOW, PIKE], powers=[FIREBALL]), bo(at="0509"), walls=["0503"])
    answer = fight.beside_moves("ana")
    assert {
        aim["label"]: [(b["from"], b["to"], b["modifier"]) for b in aim["bands"]] for aim in answer["aims"]
    } == {
        "Main weapon": [(1, 1, 0)],
        "bow": [(2, 3, 0), (4, 6, -2), (7, 9, -5)],
        "pike": [(1, 2, 0)],
        "fireball": [(0, 9, 0)],
    }
    assert {"0501", "0502"} <= set(answer["out_of_sight"]) and "0504" not in answer["out_of_sight"]
    assert fight.moves("ana")[0]["preview"]["detail"] == "4 hexes, medium range"
    assert fight.do("end_turn").beside_moves("bo").keys() == {"verbs"}


def test_in_a_crowd_a_weapon_lists_its_nearest_foes_and_can_still_be_aimed_at_the_rest():
    crowd = [combatant(f"f{n}", "foes", label(1 + n % 10, 9 + n // 10)) for n in range(40)]
    fight = on_map(ana(weapons=[BOW | {"range": [30, 40, 50]}]), *crowd)
    listed = {move["command"]["target"] for move in fight.moves("ana") if "weapon" in move["command"]}
    assert len(listed) == limits.TARGETS_LISTED and "f4" in listed and "f39" not in listed
    fight.do("attack", **SHOT | {"target": "f39"}, rolls=[2])
