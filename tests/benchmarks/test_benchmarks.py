"""The benchmarks still run. What they find is for a person to judge, on a quiet machine."""

import sys
from typing import get_args

import pytest

if sys.platform == "win32":
    pytest.skip("the benchmarks need Unix", allow_module_level=True)

from overbear_domain.fight.model.commands import CommonCommand
from overbear_server.wire.requests import Question
from tests.benchmarks.figures import compared, markdown, medians, percentile
from tests.benchmarks.sizes import Sizes
from tests.benchmarks.workloads import WORKLOADS

TINY = Sizes(seconds=0.2, tables=1, spectators=5, commits=20, fights=2, combatants=2, repeats=4, share=0.002)
BESIDE_THE_RELAY = ["relay", "Overbear", "ratio"]

EXPECTED = {
    "tables": (BESIDE_THE_RELAY, "commands/s"),
    "idle": (BESIDE_THE_RELAY, "median ms"),
    "witnesses": (["no witness", "4 witnesses", "one more, asleep"], "median ms"),
    "arena": (BESIDE_THE_RELAY, "bytes an update"),
    "many": (["1 tables", "10 tables", "ratio"], "commands/s"),
    "length": (["20 commits", "200 commits", "ratio"], "other table's worst ms"),
    "lists": (["2 fights", "2 of 10 commits", "200 fights", "ratio"], "after a restart ms"),
    "crowd": (
        [f"{rules}, {size}" for rules in ("hex", "brawl", "shove") for size in (2, 20, "ratio")],
        "KiB",
    ),
    "bestiary": (
        [f"{form}, {size}" for form in ("CSV", "JSON", "Markdown") for size in (30, 300, "ratio")],
        "CPU ms",
    ),
    "rates": (["hex", "brawl", "shove"], "the same in Redis"),
    "forecast": (["hex", "brawl", "shove"], "first figure, cold"),
    "playouts": (
        [
            "hex",
            "hex, far apart",
            "hex, hardy",
            "brawl",
            "brawl, hardy",
            "shove",
            "shove, far apart",
            "shove, hardy",
        ],
        "play-outs a second",
    ),
    "tactics": (["bridge", "crypt", "cliff", "armed brawl"], "slowest choice, ms"),
    "loading": (["first", "return"], "requests"),
}


@pytest.mark.parametrize("name", [name for name in WORKLOADS if name != "limits"])
def test_a_workload_fills_its_table(name):
    rows, column = EXPECTED[name]
    figures = WORKLOADS[name].measure(TINY)
    assert list(figures) == rows
    assert len({tuple(row) for row in figures.values()}) == 1
    assert all(row[column] > 0 for row in figures.values())


def test_the_limits_workload_sends_every_request_and_every_common_command():
    figures = WORKLOADS["limits"].measure(TINY)
    kinds = {kind.__struct_config__.tag for kind in get_args(Question | CommonCommand)}
    servers_own = {"seat", "join_side", "note_device", "rechain", "stop_bots"}
    assert kinds - figures.keys() == servers_own
    assert all(figure > 0 for figure in figures["the worst"].values())


def test_runs_are_printed_as_the_median_of_each_figure():
    runs = [compared({"relay": {"ms": 2}, "Overbear": {"ms": ms}}) for ms in (9_000, 25, 2_400)]
    assert markdown(medians(runs)).splitlines() == [
        "|  | ms |",
        "| --- | ---: |",
        "| relay | 2.00 |",
        "| Overbear | 2,400 |",
        "| ratio | 1,200 |",
    ]


def test_a_percentile_is_one_of_the_samples():
    assert [percentile(range(200, 0, -1), percent) for percent in (50, 99, 100)] == [101, 199, 200]
