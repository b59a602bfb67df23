import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from overbear_server.files.rosters import read_roster, write_roster

PIECES = [*"=+-@'\",;|#:×", "x4", "2x ", "Orla", "Total", "HP", "é", "🗡", "שלום", "# 1", " x2"]
words = st.lists(st.sampled_from(PIECES), min_size=1, max_size=4).map(
    lambda parts: " ".join("".join(parts).split())
)
sheets = st.fixed_dictionaries(
    {
        "name": words,
        "side": words.map(str.lower),
        "hp": st.integers(-9, 30),
        "max_hp": st.integers(30, 1_000_000),
        "shield": st.booleans(),
        "ac": st.integers(-10, 12),
        "attacks": st.sampled_from([1, 2, "3/2", "5/2"]),
        "damage": st.sampled_from(["1d6", "2d4-1"]),
        "weight": st.integers(8, 80_000).map(lambda eighths: eighths / 8),
    },
    optional={"at": st.just("0104")},
)


@given(st.lists(sheets, min_size=1, max_size=4))
def test_a_written_roster_reads_back_the_same(combatants):
    assert read_roster(write_roster(combatants).encode(), "hex").combatants == combatants


@pytest.mark.parametrize("name", ["=SUM(A1)", "+1", "-1", "@Orla", "\t=1", " =1"])
def test_a_spreadsheet_runs_no_name_as_a_formula(name):
    _, row = csv.reader(io.StringIO(write_roster([{"name": name, "side": name, "hp": 3}])))
    assert row == [f"'{name.strip()}", f"'{name.strip()}", "3"]
