"""Every workload, by name."""

from collections.abc import Callable

from msgspec import Struct

from tests.benchmarks import (
    bestiaries,
    crowds,
    extremes,
    forecasts,
    lengths,
    lists,
    loading,
    play,
    playouts,
    rates,
    tactics,
    witnessing,
)
from tests.benchmarks.figures import Figures
from tests.benchmarks.sizes import Sizes


class Workload(Struct, frozen=True):
    measure: Callable[[Sizes], Figures]
    about: str


WORKLOADS = {
    "tables": Workload(
        play.tables,
        "Fights of five clients, each with one command always under way. "
        "CPU is the server's and Redis's together; if they were not kept busy, trust it over the rate.",
    ),
    "idle": Workload(play.idle, "One such table, and nothing else on the server."),
    "witnesses": Workload(
        witnessing.measure,
        f"The GM's rolls, one after another, before {witnessing.PLAYERS} players on the Python client. "
        "CPU is the server's and Redis's together.",
    ),
    "arena": Workload(
        play.arena,
        f"One fight with many spectators, and {play.ARENA_RATE} commands a second. "
        "A delay runs from when a command was due to when the last spectator had it.",
    ),
    "many": Workload(play.many, "Ten times the tables. Memory is what the server gained by seating them."),
    "length": Workload(
        lengths.measure,
        "Ten times the commits, in CPU time of the server and Redis. "
        "A cold join is the first since a restart; the commits before its snapshot are checked behind it. "
        "The other table plays on while the fight is loaded with no snapshot.",
    ),
    "lists": Workload(
        lists.measure,
        f"The first page of the host's list, {lists.PAGE} fights as the start page asks, in CPU time of the "
        "server and Redis. The search finds nothing, so it looks at every name.",
    ),
    "crowd": Workload(
        crowds.measure,
        "Ten times the combatants, in milliseconds of CPU time, with no store or socket. "
        "Each figure includes encoding what the GM is sent.",
    ),
    "bestiary": Workload(
        bestiaries.measure,
        "Ten times the entries, in the CPU time of the job that opens a bestiary as a list.",
    ),
    "limits": Workload(
        extremes.measure,
        "Every request at its limits, while another table plays. A stall is the longest that one of that "
        "table's commands waited, by the clock and in the CPU time of the server's loop; it should be about "
        "100 ms at most. Memory is the server's, without its jobs. Each row is the worst of its kind.",
    ),
    "rates": Workload(
        rates.measure, "Each rule set's first sample, played by bots, for a second of CPU time."
    ),
    "forecast": Workload(
        forecasts.measure,
        "Five against nine, in milliseconds by the clock, with the server free to use every core. "
        f"A first figure is from {forecasts.STEADY_FIGHTS} fights, and counts from the edit, with the page's "
        "pause. A large forecast is of 500 combatants, and a small one is 20 duels. The graph is of the "
        "chances over a whole fight of five against nine.",
    ),
    "playouts": Workload(
        playouts.measure,
        "Five against nine, played out by bots, for a second of CPU time. The hardy have three times the "
        "hit points. With --program, that install plays the same fights.",
    ),
    "tactics": Workload(
        tactics.measure,
        "The share of seeded fights that each side wins as a bot that knows missiles, powers and hazards, "
        "and as one that does not, in turn against the other. Then the longest that a bot took to choose, "
        "in CPU time, among armed crowds on a painted map.",
    ),
    "loading": Workload(
        loading.measure,
        f"From opening the GM's link to the first token on the board, in Chromium as a phone, at "
        f"{loading.LATENCY_MS} ms and {loading.MBITS} Mbit/s. The WebSocket counts as one request. "
        "Chromium holds its messages to that rate, but does not delay them.",
    ),
}
