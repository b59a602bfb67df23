"""Sheets, effects and powers, typed in plain words."""

import pytest

from overbear_clients.terminal.forms import read_form, read_named_form, write_form
from overbear_clients.terminal.lookup import InputError
from overbear_domain.rulesets.description import describe
from overbear_domain.rulesets.registry import RULE_SETS, samples
from tests.support.fight import as_json
from tests.support.whole_fight import BOW, PARALYSIS, PIKE

HEX = as_json(describe(RULE_SETS["hex"]))
SHEET = HEX["sheet"] + HEX["extras"] + HEX["figures"]
ARCHER = {"weapons": [BOW], "saves": 14}


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (
            "Morale: 9, hit points 12,, shield, no hidden",
            {"morale": 9, "hp": 12, "shield": True, "hidden": False},
        ),
        (
            "no morale, 2 attacks, AC \u22121, weight 39.5 lb",
            {"morale": None, "attacks": 2, "ac": -1, "weight": 39.5},
        ),
        (
            "attacks 3/2, damage 1d3/1d3/1d6, at 0505",
            {"attacks": "3/2", "damage": "1d3/1d3/1d6", "at": "0505"},
        ),
        ("str 18, str percentile 50, range 3 6 9", {"str": 18, "str_percent": 50, "range": [3, 6, 9]}),
        ("on a hit (effect (Paralysis, helpless, 1 turn), save Death)", {"on_hit": PARALYSIS}),
        ("weapon (pike, damage 1d8, reach 2)", {"weapons": [BOW, PIKE]}),
        ("weapon (Bow, plus +1)", {"weapons": [BOW | {"magic": 1}]}),
        ("no weapon bow", {"weapons": []}),
        ("saves 12", {"saves": 12}),
        (
            "saves (spell 9)",
            {"saves": dict.fromkeys(("death", "wand", "petrification", "breath"), 14) | {"spell": 9}},
        ),
        ("morale 9, note a coward, and a liar :)", {"morale": 9, "note": "a coward, and a liar :)"}),
    ],
)
def test_a_sheet_is_read_as_people_type_it(typed, meant):
    assert read_form(typed, SHEET, ARCHER) == meant


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("moral 9", '"moral 9" names no field here. There are: name, side'),
        ("morale 9 hp 3", "Morale takes a number.*comma"),
        ("morale", "Type what Morale should be"),
        ("hp 3, hit points 4", "Hit points is given twice"),
        ("shield 2", "Shield takes no figure"),
        ("weapon pike, damage 1d8", "Other weapons in brackets"),
        ("weapon (pike, damage 1d8", "brackets do not pair"),
        ("no weapon sling", 'none called "sling"'),
        ("," * 10_001, "10,000 characters"),
    ],
    ids=lambda words: words[:24],
)
def test_a_slip_is_named(typed, message):
    with pytest.raises(InputError, match=message):
        read_form(typed, SHEET, ARCHER)


def test_an_effect_begins_with_its_name_whatever_that_is():
    read = read_named_form("Damage ward, +2 AC, damage ends it, 6 rounds", HEX["forms"]["effect"])
    assert read == {"name": "Damage ward", "ac": 2, "wakes": True, "rounds": 6}


@pytest.mark.parametrize("sample", ["bridge", "crypt"])
def test_a_sheet_as_it_is_shown_can_be_typed_back(sample):
    for sheet in samples()[sample].combatants:
        assert read_form(", ".join(write_form(sheet)), SHEET) == sheet
