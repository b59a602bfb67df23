"""Prometheus metrics. The hot path adds to plain numbers, which become metrics only when scraped."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate
from pathlib import Path

import msgspec
from prometheus_client import CollectorRegistry, ProcessCollector, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, HistogramMetricFamily, Metric
from prometheus_client.registry import Collector

BOUNDS = (0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 2.5, 5.0)


class Durations(msgspec.Struct):
    counts: list[int] = msgspec.field(default_factory=lambda: [0] * (len(BOUNDS) + 1))
    seconds: float = 0.0

    def observe(self, seconds: float) -> None:
        self.counts[bisect_left(BOUNDS, seconds)] += 1
        self.seconds += seconds


class Counters(msgspec.Struct):
    """One process's figures."""

    commands: int = 0
    slow_readers: int = 0
    connections: int = 0
    fights: int = 0
    store_up: bool = True
    refusals: dict[str, int] = {}
    command_time: Durations = msgspec.field(default_factory=Durations)
    store_time: Durations = msgspec.field(default_factory=Durations)


class Metrics(Collector):
    """Workers share a port, so each leaves its counters in a file and whichever is scraped adds them up."""

    def __init__(self, counters: Counters, own_file: Path | None = None) -> None:
        self._counters, self._own_file = counters, own_file
        self._registry = CollectorRegistry()
        self._registry.register(self)
        if own_file is None:
            ProcessCollector(registry=self._registry)

    def share(self) -> None:
        if self._own_file is not None:
            _save(self._counters, self._own_file)

    def render(self) -> bytes:
        return generate_latest(self._registry)

    def collect(self) -> Iterator[Metric]:
        processes = self._of_each_process()
        yield CounterMetricFamily("overbear_commands", "Commands stored.", sum(t.commands for t in processes))
        refusals = CounterMetricFamily("overbear_refusals", "Requests refused.", labels=["code"])
        for code, count in sum((Counter(t.refusals) for t in processes), Counter[str]()).items():
            refusals.add_metric([code], count)
        yield refusals
        yield CounterMetricFamily(
            "overbear_slow_readers",
            "Connections dropped for not reading.",
            sum(t.slow_readers for t in processes),
        )
        yield GaugeMetricFamily(
            "overbear_connections", "Open sockets.", sum(t.connections for t in processes)
        )
        yield GaugeMetricFamily("overbear_fights", "Fights in memory.", sum(t.fights for t in processes))
        yield GaugeMetricFamily(
            "overbear_store_up", "1 while it answers.", all(t.store_up for t in processes)
        )
        yield _histogram(
            "overbear_command_seconds", "From arrival to ok.", [t.command_time for t in processes]
        )
        yield _histogram(
            "overbear_store_seconds", "Time to store a commit.", [t.store_time for t in processes]
        )

    def _of_each_process(self) -> list[Counters]:
        if self._own_file is None:
            return [self._counters]
        # Our own figures go through the file too, so that no counter falls between two scrapes.
        self.share()
        files = self._own_file.parent.glob("*.json")
        return [msgspec.json.decode(file.read_bytes(), type=Counters) for file in files]


def _histogram(name: str, about: str, parts: Sequence[Durations]) -> Metric:
    counts = accumulate(map(sum, zip(*(part.counts for part in parts), strict=True)))
    buckets = list(zip([*map(str, BOUNDS), "+Inf"], counts, strict=True))
    return HistogramMetricFamily(name, about, buckets, sum(part.seconds for part in parts))


def retire_counters(file: Path) -> None:
    """A dead worker's counts stand, so that the sums never fall, but it holds nothing any more."""
    if file.exists():
        counters = msgspec.json.decode(file.read_bytes(), type=Counters)
        _save(msgspec.structs.replace(counters, connections=0, fights=0, store_up=True), file)


def _save(counters: Counters, file: Path) -> None:
    draft = file.with_suffix(".draft")
    draft.write_bytes(msgspec.json.encode(counters))
    draft.replace(file)
