"""Whether the host's list costs more when there are many fights, or long ones."""

from itertools import islice
from time import sleep

from overbear_server.store.redis.index import MARKS
from tests.benchmarks.figures import Figures, Row, ratios
from tests.benchmarks.lengths import cpu_ms, melee_script
from tests.benchmarks.logs import Log
from tests.benchmarks.rig import overbear
from tests.benchmarks.sizes import GROWTH, Sizes
from tests.support.serving import HOST_KEY
from tests.support.topologies import ask

PAGE = 50
SHORT = 3
"""Commits."""


def measure(sizes: Sizes) -> Figures:
    few, many, commits = sizes.fights, sizes.fights * GROWTH**2, sizes.commits // 2
    repeats = max(sizes.repeats // GROWTH, 1)
    base, long, crowded = (
        costs(few, SHORT, repeats),
        costs(few, commits, repeats),
        costs(many, SHORT, repeats),
    )
    return {
        f"{few:,} fights": base,
        f"{few:,} of {commits:,} commits": long,
        f"{many:,} fights": crowded,
        "ratio": ratios(crowded, base),
    }


def costs(fights: int, commits: int, repeats: int) -> Row:
    page = {"key": HOST_KEY, "limit": PAGE}
    with overbear() as rig:
        Log("hex", islice(melee_script(), commits - 1)).store(rig.redis.url, copies=fights)
        rig.restart()  # It finds them at once, and makes their summaries.
        while ask(rig.redis, "ZCARD", MARKS):
            sleep(0.1)
        rig.restart()
        host = rig.connect()
        row = {
            "after a restart ms": cpu_ms(rig, host, "fights", [page]),
            "again ms": cpu_ms(rig, host, "fights", [page] * repeats),
            "deleted ones ms": cpu_ms(rig, host, "fights", [page | {"deleted": True}] * repeats),
            "search ms": cpu_ms(rig, host, "fights", [page | {"search": "no such name"}] * repeats),
        }
        assert len(host.ask("fights", **page)["fights"]) == min(PAGE, fights)
        return row
