import csv
import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from overbear_server.files.rosters import read_roster, write_roster
from overbear_server.files.rosters.values.saves import SAVE_KINDS

PIECES = [*"=+-@'\",;|#:×()", "1d6", "x4", "2x ", "Orla", "Total", "HP", "é", "🗡", "שלום", "# 1", " x2"]
words = st.lists(st.sampled_from(PIECES), min_size=1, max_size=4).map(
    lambda parts: " ".join("".join(parts).split())
)


def group(required, **optional):
    return st.fixed_dictionaries(required, optional=optional)


def rows(row):
    return st.lists(row, min_size=1, max_size=3, unique_by=lambda each: each["name"].casefold())


bonus = st.sampled_from([-2, 3])
kinds = st.sampled_from(SAVE_KINDS)
dice = st.sampled_from(["1d6", "2d4-1", "3", "1d8 fire, or worse"])
routines = dice | st.sampled_from(["1d3/1d3/1d6", "1/1/10", "1/2"])
rates = st.sampled_from([1, 2, "3/2", "5/2", "5/4", "4/3", "5/3"])
ranges = st.sampled_from([[3, 6, 9], [10, 12, 30]])
effects = group(
    {"name": words},
    **dict.fromkeys(["hit", "damage", "ac", "save"], bonus),
    **dict.fromkeys(["helpless", "wakes"], st.just(True)),
    rounds=st.integers(1, 3),
) | group({"name": words, "turns": st.integers(1, 3)})
on_hits = group({"effect": effects}, save=kinds)
weapons = group(
    {"name": words, "damage": routines},
    magic=bonus,
    attacks=rates,
    reach=st.just(2),
    range=ranges,
    on_hit=on_hits,
)
reach = {"range": st.sampled_from([0, 9])}
powers = group({"name": words, "heal": dice}, uses=st.integers(0, 2), **reach) | group(
    {"name": words, "damage": dice, "save": kinds},
    half=st.just(True),
    radius=st.just(2),
    effect=effects,
    **reach,
)
sheets = group(
    {
        "name": words,
        "side": words.map(str.lower),
        "hp": st.integers(-9, 30),
        "max_hp": st.integers(30, 1_000_000),
        "shield": st.booleans(),
        "ac": st.integers(-10, 12),
        "attacks": rates,
        "damage": routines,
        "weight": st.integers(8, 80_000).map(lambda eighths: eighths / 8),
    },
    at=st.just("0104"),
    reach=st.just(2),
    range=ranges,
    on_hit=on_hits,
    weapons=rows(weapons),
    powers=rows(powers),
    saves=st.integers(1, 30) | group(dict.fromkeys(SAVE_KINDS, st.integers(1, 30))),
    morale=st.integers(2, 20),
    action_points=st.integers(1, 9),
    stride=st.integers(2, 8),
    bare_head=st.just(True),
    bloodless=st.just(True),
    note=st.lists(words, min_size=1, max_size=3).map("\n".join),
)


@given(st.lists(sheets, min_size=1, max_size=3))
def test_a_written_roster_reads_back_the_same(combatants):
    assert read_roster(write_roster(combatants).encode(), "hex").combatants == combatants


@given(sheets)
def test_so_does_the_json_that_the_command_prints(sheet):
    sheet["ac"] = min(sheet["ac"], 10)
    sheet |= {name: "Orla" for name in ("name", "note") if name in sheet} | {
        "side": "crew",
        "damage": "1d4/1d6",
    }
    assert read_roster(json.dumps([sheet]), "hex").combatants == [sheet]


@pytest.mark.parametrize("name", ["=SUM(A1)", "+1", "-1", "@Orla", "\t=1", " =1"])
def test_a_spreadsheet_runs_no_name_as_a_formula(name):
    _, row = csv.reader(io.StringIO(write_roster([{"name": name, "side": name, "hp": 3}])))
    assert row == [f"'{name.strip()}", f"'{name.strip()}", "3"]


def test_a_power_with_no_dice_is_not_taken_for_a_list_of_spells():
    sheet = {"name": "Orla", "side": "crew", "hp": 3, "powers": [{"name": "Bolt", "damage": "3"}]}
    for terms in ({}, {"save": "death"}):
        sheet["powers"][0] |= terms
        assert read_roster(write_roster([sheet]), "brawl").combatants == [sheet]
