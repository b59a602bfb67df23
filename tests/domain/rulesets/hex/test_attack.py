from collections import Counter
from fractions import Fraction

import pytest

from overbear_domain.refusal import Refusal
from tests.support.hex import caitlyn, combatant, dray, duel

BLOW = {"actor": "caitlyn", "target": "dray"}


@pytest.mark.rule("H4", "C11")
@pytest.mark.parametrize(("rolls", "hp"), [([9], 50), ([10, 4, 2], 50 - (4 + 2 + 1 + 1 + 2))])
def test_an_attack_hits_when_the_total_reaches_thac0_less_armour_class(rolls, hp):
    fight = duel(caitlyn(thac0=17, str=17, magic=2, damage="2d4+1"), dray(ac=4, dex=18, shield=True, hp=50))
    assert fight.do("attack", **BLOW, rolls=rolls)["dray"]["hp"] == hp


@pytest.mark.parametrize(
    ("score", "percent", "hit", "damage"),
    [
        *[(1, None, -5, -4), (2, None, -3, -2), (3, None, -3, -1), (5, None, -2, -1), (7, None, -1, 0)],
        *[(15, None, 0, 0), (16, None, 0, 1), (17, None, 1, 1), (18, None, 1, 2), (18, 50, 1, 3)],
        *[(18, 51, 2, 3), (18, 75, 2, 3), (18, 90, 2, 4), (18, 99, 2, 5), (18, 100, 3, 6), (19, None, 3, 7)],
        *[(20, None, 3, 8), (21, None, 4, 9), (22, None, 4, 10), (23, None, 5, 11), (24, None, 6, 12)],
        (25, None, 7, 14),
    ],
)
def test_the_strength_table(score, percent, hit, damage):
    fight = duel(caitlyn(str=score, str_percent=percent), dray(hp=500)).do("attack", **BLOW, rolls=[19, 6])
    assert (fight.events()[0]["rolls"][0]["total"], fight["dray"]["hp"]) == (19 + hit, 500 - 6 - damage)


@pytest.mark.rule("H3")
def test_two_action_points_pay_for_all_of_a_turns_attacks_and_no_more():
    fight = duel(caitlyn(attacks=2)).do("attack", **BLOW, rolls=[2]).do("attack", **BLOW, rolls=[2])
    assert fight["caitlyn"]["ap"] == 3
    assert fight.refuses("attack", **BLOW).message == "Caitlyn has no attack left this turn."


@pytest.mark.rule("H3")
def test_the_turn_waits_for_a_paid_attack_with_no_action_points_left():
    fight = duel(caitlyn(at="0120", attacks=2)).do("move", actor="caitlyn", to="0419")
    fight.do("attack", **BLOW, rolls=[2])
    assert (fight["caitlyn"]["ap"], fight.turn) == (0, (1, "party"))
    assert fight.do("attack", **BLOW, rolls=[2]).turn == (1, "foes")


@pytest.mark.rule("H5")
def test_a_natural_1_misses_and_a_natural_20_must_still_reach_the_target():
    assert duel(caitlyn(thac0=1)).do("attack", **BLOW, rolls=[1])["dray"]["hp"] == 20
    assert duel(caitlyn(), dray(ac=-1)).do("attack", **BLOW, rolls=[20])["dray"]["hp"] == 20
    assert duel(caitlyn(), dray(ac=-1)).odds("attack", **BLOW)["chance"] == "0/1"


@pytest.mark.rule("H5")
def test_house_rules_change_what_natural_rolls_do():
    assert duel(caitlyn(thac0=1), one_misses=False).do("attack", **BLOW, rolls=[1, 2])["dray"]["hp"] == 18
    fight = duel(caitlyn(), dray(ac=-1), twenty_hits=True, critical=3)
    assert fight.do("attack", **BLOW, rolls=[20, 1])["dray"]["hp"] == 17


@pytest.mark.rule("H5", "C12")
def test_a_critical_hit_doubles_after_the_minimum_of_one():
    assert duel(caitlyn(str=1)).do("attack", **BLOW, rolls=[19, 1])["dray"]["hp"] == 19
    assert duel(caitlyn(str=1)).do("attack", **BLOW, rolls=[20, 1])["dray"]["hp"] == 18


@pytest.mark.rule("H6")
@pytest.mark.parametrize(
    ("hp", "at", "conditions"), [(13, "0518", []), (12, "0618", ["stunned"]), (3, "0518", ["down"])]
)
def test_a_quarter_of_his_hit_points_stuns_and_drives_back_unless_it_puts_him_down(hp, at, conditions):
    fight = duel(caitlyn(), dray(hp=hp, max_hp=40)).do("attack", **BLOW, rolls=[15, 3])
    assert (fight["dray"]["at"], fight["dray"]["conditions"], fight["caitlyn"]["at"]) == (
        at,
        conditions,
        "0419",
    )


@pytest.mark.rule("H6")
def test_one_who_is_stunned_with_nowhere_to_fall_stays_put():
    fight = duel(caitlyn(), dray(hp=12), combatant("marl", "foes", "0618")).do(
        "attack", **BLOW, rolls=[15, 3]
    )
    assert (fight["dray"]["at"], fight["dray"]["conditions"]) == ("0518", ["stunned"])


def every_way(fight, verb, rolls=(), chance=Fraction(1)):
    """Plays every sequence of dice through the real rules, and yields the damage of each with its chance."""
    outcome = fight.attempt(verb, **BLOW, rolls=list(rolls))
    if isinstance(outcome, Refusal):
        for face in range(1, outcome.sides + 1):
            yield from every_way(fight, verb, (*rolls, face), chance / outcome.sides)
    else:
        damage = sum(event.get("amount", 0) for event in fight.events())
        stunned = int("stunned" in fight["dray"]["conditions"])
        fight.do("undo")
        yield damage, stunned, chance


@pytest.mark.parametrize("verb", ["attack", "overbear"])
@pytest.mark.parametrize(
    ("sheet", "options"),
    [
        ({"str": 18, "damage": "2d4", "weight": 90}, {}),
        ({"str": 1, "thac0": -5}, {"one_misses": False}),
        ({"thac0": 40}, {"twenty_hits": True, "critical": 3}),
        ({"thac0": 40}, {}),
    ],
)
def test_the_odds_are_those_of_every_die_played_through_the_rules(verb, sheet, options):
    fight = duel(caitlyn(**sheet), dray(hp=9, dex=15, ac=6), **options)
    odds = fight.odds(verb, **BLOW)
    damage, stuns = Counter(), Counter()
    for dealt, stunned, chance in every_way(fight, verb):
        damage[dealt] += chance
        stuns[stunned] += chance
    assert Fraction(odds["chance"]) == 1 - damage[0]
    given = [{value: Fraction(chance) for value, chance in each["chances"]} for each in odds["outcomes"]]
    assert given == [dict(damage), dict(stuns)]
