"""Commands that are ready together go through each stage of their work together.

One command runs more code than a processor can cache, and more branches than it can learn to predict. So it
is quicker to run one short stage for many commands and then the next than to run the commands one by one, and
a lone command loses next to nothing.
"""

import asyncio
from collections import defaultdict
from collections.abc import Callable
from time import perf_counter
from typing import Any, Protocol

from msgspec import Struct

from overbear_server.live.aggregate import Stages

LARGEST_BATCH = 128
# A command takes several turns of the event loop. Unless those in front wait for those behind, a busy
# server's commands stay strung out in small batches, each with an fsync of its own.
GATHERING_TURNS = 2
FREE_SECONDS = 0.00005
"""A stage that takes less is charged to nobody."""


class Phase(Struct, frozen=True, eq=False):
    """Stages that share a work record."""

    record_of: Callable[[Any], object]
    """Gives that record for the subject of a run. It must not fail."""
    stages: Stages


Plan = tuple[Phase, ...]


class Payer(Protocol):
    work_seconds: float


class Work(Struct):
    subject: object
    payer: Payer | None
    done: asyncio.Future[None]
    record: object = None


class Pipeline:
    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._waiting: defaultdict[Plan, list[Work]] = defaultdict(list)

    def run(self, plan: Plan, subject: object, payer: Payer | None = None) -> asyncio.Future[None]:
        """Carries out the plan soon, at the payer's expense. The future raises what a stage raises."""
        if not self._waiting:
            self._loop.call_soon(self._gather, GATHERING_TURNS)
        done: asyncio.Future[None] = self._loop.create_future()
        self._waiting[plan].append(Work(subject, payer, done))
        return done

    def _gather(self, turns: int) -> None:
        if turns:
            self._loop.call_soon(self._gather, turns - 1)
        else:
            self._run_waiting()

    def _run_waiting(self) -> None:
        waiting, self._waiting = self._waiting, defaultdict(list)
        for plan, works in waiting.items():
            for start in range(0, len(works), LARGEST_BATCH):
                _run_batch(plan, works[start : start + LARGEST_BATCH])


def _run_batch(plan: Plan, batch: list[Work]) -> None:
    batch = [work for work in batch if not work.done.cancelled()]
    for phase in plan:
        for work in batch:
            work.record = phase.record_of(work.subject)
        for stage in phase.stages:
            batch = _run_stage(stage, batch)
    for work in batch:
        work.done.set_result(None)


def _run_stage(stage: Callable[[Any], None], batch: list[Work]) -> list[Work]:
    """Gives the work that came through it."""
    passed = batch
    began = perf_counter()
    for work in batch:
        try:
            stage(work.record)
        except Exception as error:
            work.done.set_exception(error)
            passed = [each for each in passed if each is not work]
        if (ended := perf_counter()) - began > FREE_SECONDS and work.payer is not None:
            work.payer.work_seconds += ended - began
        began = ended
    return passed
