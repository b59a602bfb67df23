"""The stated odds, against every way that the dice can fall in the real rules."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from overbear_domain.dice.sources import Dice, TypedDice
from overbear_domain.fight.decide.dispatch import decide
from overbear_domain.fight.decide.parsing import read_command
from tests.support.shove import afflict, field, pools

SHIELD = {"shield": True, "engaged": ["guard"]}

CONTESTS = {
    "helped against a wall": lambda: (field(ana={}, bo={}, guard={}, pike=SHIELD), "shove", {"with": ["bo"]}),
    "off balance against Evasion": lambda: (
        afflict(field(ana={"athletics": 2}, guard={"evasion": 1}), "ana", "off_balance"),
        "shove",
        {},
    ),
    "striking the prone": lambda: (
        afflict(field(ana={"melee": 2}, guard={}), "guard", "prone"),
        "strike",
        {},
    ),
    "house dice": lambda: (
        field({"die": 4, "success": 2}, ana={"vigor": 3}, guard={"vigor": 2}),
        "shove",
        {},
    ),
}


@pytest.mark.rule("S6", "S14")
@pytest.mark.parametrize("contest", CONTESTS)
def test_the_odds_are_those_of_all_the_dice_through_the_rules(contest):
    table, verb, fields = CONTESTS[contest]()
    fight, odds = table.fight, table.odds(verb, actor="ana", target="guard", **fields)
    command = read_command(fight.rules, {"do": verb, "actor": "ana", "target": "guard", **fields})
    throws = list(product(range(1, fight.game.options.die + 1), repeat=sum(pools(table, verb, **fields))))

    outcomes = Counter()
    for faces in throws:
        typed = TypedDice(faces)
        after = decide(fight, "gm", command, Dice(typed)).game.combatants
        typed.check_all_used()
        outcomes[after["ana"].impact if verb == "shove" else 10 - after["guard"].hp] += 1

    stated = {value: Fraction(chance) for value, chance in odds["outcomes"][0]["chances"]}
    assert stated == {value: Fraction(count, len(throws)) for value, count in outcomes.items()}
    assert Fraction(odds["chance"]) == 1 - stated[0]


@pytest.mark.rule("S3", "S6", "S7", "S11")
def test_every_die_is_explained_and_the_rulings_are_marked():
    table = afflict(field(ana={"melee": 2}, bo={}, guard={"endurance": 1}, pike=SHIELD), "guard", "prone")
    odds = afflict(table, "ana", "off_balance").odds("shove", actor="ana", target="guard", with_=["bo"])
    assert [
        (each["name"], each["value"], each["rule"], "ruling" in each)
        for each in odds["modifiers"] + odds["needs"]
    ] == [
        ("Melee", 2, "S6", False),
        ("Vigor", 1, "S6", False),
        ("Help from Bo", 1, "S7", True),
        ("Off balance", -1, "S11", True),
        ("Endurance", 1, "S6", False),
        ("Vigor", 1, "S6", True),
        ("Pike's shield", 1, "S3", True),
        ("Prone", -2, "S11", True),
    ]


def test_the_largest_equal_pools_have_exact_odds():
    mighty = {"vigor": 40, "athletics": 40}
    odds = field(ana=mighty, guard=mighty).odds("shove", actor="ana", target="guard")
    chances = [Fraction(chance) for _, chance in odds["outcomes"][0]["chances"]]
    assert (sum(chances), chances[80]) == (1, Fraction(2, 9) ** 80)


@pytest.mark.parametrize(("impact", "chance"), [(0, "0/1"), (2, "1/1")])
def test_named_impact_is_certain(impact, chance):
    assert (
        field(ana={}, guard={}).odds("shove", actor="ana", target="guard", impact=impact)["chance"] == chance
    )
