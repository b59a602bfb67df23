"""Mangled files are read or refused, and whatever is read can be added to a fight. FUZZ_ROUNDS tries more."""

import json
import os
from contextlib import suppress
from random import Random

import msgspec
import pytest

from overbear_domain.analysis.simulation import muster
from overbear_domain.rulesets.registry import RULE_SETS
from overbear_server.files.rosters import Answers, RosterError, common_foes, read_roster
from overbear_server.files.rosters.preview import preview, preview_picks
from tests.server.files.rosters.samples import FIFTH_EDITION, FORMS

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", 12))
TEXTS = {
    **FORMS,
    **{f"fifth edition, {name}": text for name, text in FIFTH_EDITION.items()},
    "every column": "\n".join(common_foes().splitlines()[:13]),
}
SCRAPS = [
    *"()[]{}<>|,;:/-+*×½²٣.'\"\\#&!?_ \t\n\r\0\ud800",
    *[
        "0",
        "1",
        "99",
        "9" * 30,
        "9" * 5_000,
        "d",
        "d0",
        "0d6",
        "1d",
        "x",
        " x999",
        " or ",
        "null",
        "[]",
        "{}",
    ],
    *[
        "AC ",
        "HD ",
        "hp ",
        "; ML ",
        "; SV ",
        "Nil",
        "See below",
        "range ",
        " ft",
        "\n\n",
        "```",
        "&#0;",
        "(" * 99,
    ],
]
OTHER_VALUES = [None, 0, -1.5, 10**30, "", "x", [], [[]], [None], {}, {"value": {}}, [{"name": 3}], True]


def mangled(text, dice):
    with suppress(msgspec.DecodeError):
        if dice.random() < 0.5:
            return msgspec.json.encode(with_other_values(msgspec.json.decode(text), dice)).decode()
    for _ in range(dice.randint(1, 4)):
        at = dice.randrange(len(text) + 1)
        other = dice.choice(list(TEXTS.values()))
        start = dice.randrange(len(other))
        put = dice.choice(["", dice.choice(SCRAPS), dice.choice(SCRAPS), other[start : start + 30]])
        text = text[:at] + put + text[at + dice.choice([0, 0, 1, 2, 9]) :]
    return text


def with_other_values(value, dice):
    if dice.random() < 0.06:
        return dice.choice(OTHER_VALUES)
    if isinstance(value, dict):
        return {key: with_other_values(item, dice) for key, item in value.items()}
    return [with_other_values(item, dice) for item in value] if isinstance(value, list) else value


def assert_can_be_added(sheets, rules):
    msgspec.json.encode(sheets)
    for sheet in sheets[:5]:
        rival = {"name": "Rival", "side": "rivals", "hp": 1} | ({"weight": 1} if rules == "hex" else {})
        muster(RULE_SETS[rules], [sheet, rival])


@pytest.mark.parametrize("form", TEXTS)
def test_a_mangled_file_is_read_or_refused(form):
    dice = Random(form)
    for _ in range(ROUNDS):
        text, rules = mangled(TEXTS[form], dice), dice.choice(list(RULE_SETS))
        try:
            roster = read_roster(text, rules, dice, side="foes", partial=True, answers=Answers(20))
        except RosterError as error:
            assert str(error).encode()
        else:
            assert_can_be_added(roster.combatants, rules)


def test_any_cell_is_previewed_or_marked():
    dice = Random(1)
    headings = [
        "HD",
        "HP",
        "AC",
        "THAC0",
        "Attacks",
        "Damage",
        "Weapons",
        "Powers",
        "On hit",
        "Range",
        "Saves",
    ]
    words = [each for each in SCRAPS if each not in "\t\n\r\n\n\ud800"] + [
        "1d6",
        "1-6",
        "bite",
        "a: 1d6, ",
        '"a"',
    ]
    for _ in range(40 * ROUNDS):
        cells = {"Name": "Rat", "HD": "1"}
        cells |= {
            each: "".join(dice.choices(words, k=dice.randint(1, 5))) for each in dice.sample(headings, 2)
        }
        with suppress(RosterError):
            (reading, *_) = preview(json.dumps(cells), "hex", 1, None, Answers(20))["readings"]
            assert_can_be_added(reading["combatants"], "hex")


@pytest.mark.parametrize("form", ["Old-School Essentials lines", "labelled lines", "every column"])
def test_any_mend_is_read_or_refused(form):
    dice = Random(form)
    opened = preview(TEXTS[form], "hex", 1, None, Answers())
    for _ in range(10 * ROUNDS):
        index = dice.randrange(len(opened["entries"]))
        figures = opened["readings"][index]["figures"] | {"hit_dice": "2", "max_hp": "9"}
        mends = {name: mangled(figures[name], dice) for name in dice.sample(list(figures), 2)}
        pick = {"entry": opened["entries"][index], "mends": mends, "rolls": dice.random() < 0.5}
        with suppress(RosterError, UnicodeEncodeError):
            (reading,) = preview_picks(msgspec.json.encode([pick]), "hex", 1)["readings"]
            assert_can_be_added(reading["combatants"], "hex")
