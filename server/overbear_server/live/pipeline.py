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

from overbear_server.live.aggregate import Stages

LARGEST_BATCH = 32  # A larger one is no quicker.
# A command takes several turns of the event loop. Unless those in front wait for those behind, a busy
# server's commands stay strung out in small batches, each with an fsync of its own.
GATHERING_TURNS = 2


class Payer(Protocol):
    work_seconds: float


Work = tuple[object, Payer | None, asyncio.Future[None]]
"""A work record, who is charged for the time that it takes, and the future that reports its end."""


class Pipeline:
    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._waiting: defaultdict[Stages, list[Work]] = defaultdict(list)

    def run(self, stages: Stages, record: object, payer: Payer | None = None) -> asyncio.Future[None]:
        """Calls each stage on the record, soon. The future raises what a stage raises."""
        if not self._waiting:
            self._loop.call_soon(self._gather, GATHERING_TURNS)
        done: asyncio.Future[None] = self._loop.create_future()
        self._waiting[stages].append((record, payer, done))
        return done

    def _gather(self, turns: int) -> None:
        if turns:
            self._loop.call_soon(self._gather, turns - 1)
        else:
            self._run_waiting()

    def _run_waiting(self) -> None:
        waiting, self._waiting = self._waiting, defaultdict(list)
        for stages, works in waiting.items():
            for start in range(0, len(works), LARGEST_BATCH):
                _run_batch(stages, works[start : start + LARGEST_BATCH])


def _run_batch(stages: Stages, batch: list[Work]) -> None:
    batch = [work for work in batch if not work[2].cancelled()]
    for stage in stages:
        batch = _run_stage(stage, batch)
    for _, _, done in batch:
        done.set_result(None)


def _run_stage(stage: Callable[[Any], None], batch: list[Work]) -> list[Work]:
    """Gives the work that came through it."""
    passed = batch
    began = perf_counter()
    for record, payer, done in batch:
        try:
            stage(record)
        except Exception as error:
            done.set_exception(error)
            passed = [work for work in passed if work[2] is not done]
        ended = perf_counter()
        if payer is not None:
            payer.work_seconds += ended - began
        began = ended
    return passed
