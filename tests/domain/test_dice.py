"""Dice as people type them: what they are read as, what they come to, and their odds."""

# ruff: noqa: RUF001  (full-width characters are the point)

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from overbear_domain import limits
from overbear_domain.dice.notation import read_notation
from overbear_domain.dice.sources import Dice, TypedDice
from overbear_domain.dice.sums import mean_sum, sums
from overbear_domain.dice.throw import throw
from overbear_domain.refusal import Refused
from tests.support.fight import FightDriver
from tests.support.sample_fight import audited, lines_of

ANA = {"name": "Ana", "side": "party", "hp": 20}
ORC = {"name": "Orc", "side": "foes", "hp": 90}
PLACES = {"hex": ({"at": "0505", "weight": 160}, {"at": "0506", "weight": 160}), "brawl": ({}, {})}


@pytest.mark.parametrize(
    ("text", "rolls", "told"),
    [
        ("d20", [7], "1d20: 7"),
        (" 2D6 + 1", [3, 4], "2d6+1: 8"),
        ("1d8−2", [1], "1d8-2: -1"),
        ("d%", [100], "1d100: 100"),
        ("1d00", [100], "1d100: 100"),
        ("1d8+1d6", [8, 6], "1d8+1d6: 14"),
        ("d20+3+d4", [15, 2], "1d20+1d4+3: 20"),
        ("1d20+2+1", [10], "1d20+3: 13"),
        ("4+2d6", [1, 2], "2d6+4: 7"),
        ("1d20+-2", [10], "1d20-2: 8"),
        ("10-1d6", [4], "10-1d6: 6"),
        ("2W6", [1, 2], "2d6: 3"),
        ("2к6", [1, 2], "2d6: 3"),
        ("4d6kh3", [2, 6, 1, 4], "4d6kh3: 12"),
        ("4d6 dl1", [2, 6, 1, 4], "4d6kh3: 12"),
        ("2d20kl1", [17, 4], "2d20kl1: 4"),
        ("2d20kh-2d4kl", [17, 4, 3, 2], "2d20kh1-2d4kl1: 15"),
        ("２ｄ６ー１", [1, 2], "2d6-1: 2"),
        ("1d20+3 listen", [9], "1d20+3 (listen): 12"),
        ("1d20+3 (listen)", [9], "1d20+3 (listen): 12"),
        ("1d20 Kick at door 2", [9], "1d20 (Kick at door 2): 9"),
        ("１ｄ１００聞き耳！", [9], "1d100 (聞き耳！): 9"),
        ("1d20 # against 1d6+1", [9], "1d20 (against 1d6+1): 9"),
    ],
)
def test_dice_are_rolled_as_people_write_them(text, rolls, told):
    (line,) = FightDriver("hex").do("roll", dice=text, rolls=rolls).events()
    first = line["rolls"][0]

    assert line["text"] == f"GM rolls {told}."
    assert [face for roll in line["rolls"] for face in roll["faces"]] == rolls
    assert sum(first["faces"]) + sum(each["value"] for each in first.get("modifiers", ())) == first["total"]


@pytest.mark.parametrize(
    ("code", "text"),
    [
        *product(["invalid"], ["0d6", "d0", "3", "2 d 6", "2-7", "2d6kh3", "2d6kh0", "1d6dl1", "1d20+"]),
        # To take the rest for a label would give a wrong total without a word.
        *product(
            ["invalid"], ["1d6!", "2d6x2", "2d6 * 10", "2d6 x 2", "1d20 3", "1d6 1d6", "1d8 cut + 1d6 fire"]
        ),
        *product(["limit"], ["101d6", "d1001", "60d6+60d4", "+".join(["d6"] * 11), "d6+1000001"]),
    ],
)
def test_bad_dice_are_refused(text, code):
    assert FightDriver("hex").refuses("roll", dice=text, rolls=None).code == code


@given(
    st.text("0123456789dDwkhl%+-−# \n٣ｄ２", max_size=20)
    | st.from_regex(r"\d?d\d(kl?\d)?[-+]\d?d?\d", fullmatch=True)
)
def test_any_text_is_dice_within_the_limits_or_is_refused(text):
    try:
        notation = read_notation(text)
    except Refused as refused:
        assert refused.refusal.code in ("invalid", "limit")
    else:
        assert sum(term.count for term in notation.terms) <= limits.DICE_IN_A_ROLL
        assert all(1 <= term.sides <= limits.DIE_SIDES for term in notation.terms)
        assert read_notation(f"{notation} # {notation.label}") == notation


@pytest.mark.parametrize("text", ["1d8+1d6", "4d6kh3", "2d20kl1", "3d4kl2-3d3kh1+1d2", "1d6-2d4", "3d1kh2"])
def test_the_odds_are_those_of_every_way_that_the_dice_can_fall(text):
    notation = read_notation(text)
    ways = list(product(*[range(1, term.sides + 1) for term in notation.terms for _ in range(term.count)]))
    totals = Counter(throw(notation, Dice(TypedDice(faces))).total for faces in ways)

    assert sums(notation) == {total: Fraction(count, len(ways)) for total, count in totals.items()}
    assert mean_sum(notation) == pytest.approx(sum(totals.elements()) / len(ways))
    assert notation.highest == max(totals)


@pytest.mark.parametrize("rules", PLACES)
def test_a_weapon_of_several_dice_does_what_its_odds_say_and_passes_the_audit(rules):
    ana, orc = PLACES[rules]
    table = FightDriver(rules, ANA | ana | {"damage": "2d8kh1 + 1d6 + 1 fire"}, ORC | orc)
    chances = dict(table.odds("attack", actor="ana", target="orc")["outcomes"][0]["chances"])
    assert chances[3] == str(Fraction(10 if rules == "hex" else 11, 20) / (8 * 8 * 6))

    table.do("attack", actor="ana", target="orc", rolls=[15, 2, 7, 4])

    assert table["orc"]["hp"] == 90 - 12
    assert [roll["faces"] for roll in table.events(None)[1]["rolls"]] == [[2, 7], [4]]
    table.do("roll", dice="4d6kh3+1d4 strength", rolls=None)
    assert [audited(lines_of(table, seat)).fault for seat in ("gm", None)] == [None, None]


def test_a_weapon_keeps_from_few_enough_dice_for_its_odds_to_be_quick():
    table = FightDriver("brawl", ANA | {"damage": "20d20kh10"}, ORC)
    assert table.refuses("edit", actor="ana", set={"damage": "21d20kh10"}).code == "limit"
