"""Commands that are ready together go through each stage of their work together.

The code that one command runs is more than a processor's nearest caches hold. Running one stage for many
commands and then the next is quicker than running the commands one by one, and a lone command loses nothing.
"""

import asyncio
from collections.abc import Generator
from time import perf_counter
from typing import Protocol, TypeVar

Result = TypeVar("Result")

Stages = Generator[None, None, Result]
"""Work that yields between its stages. Meanwhile only other such work runs, never the event loop."""

LARGEST_COHORT = 32  # Any more, and the commands' own data no longer fit in the cache.


class Payer(Protocol):
    work_seconds: float


class Cohorts:
    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._waiting: list[tuple[Stages[None], Payer | None]] = []

    def start(self, work: Stages[None], payer: Payer | None) -> None:
        """Begins on the loop's next turn, and adds the time that it takes to the payer's. It must not raise."""
        if not self._waiting:
            self._loop.call_soon(self._run)
        self._waiting.append((work, payer))

    def _run(self) -> None:
        waiting, self._waiting = self._waiting, []
        for first in range(0, len(waiting), LARGEST_COHORT):
            cohort = waiting[first : first + LARGEST_COHORT]
            while cohort:
                cohort = _advance(cohort)


def _advance(cohort: list[tuple[Stages[None], Payer | None]]) -> list[tuple[Stages[None], Payer | None]]:
    unfinished = []
    began = perf_counter()
    for job in cohort:
        work, payer = job
        if next(work, False) is None:
            unfinished.append(job)
        ended = perf_counter()
        if payer is not None:
            payer.work_seconds += ended - began
        began = ended
    return unfinished
