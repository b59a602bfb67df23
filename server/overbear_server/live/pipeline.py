"""Commands that are ready together go through each stage of their work together.

One command runs more code than a processor can cache, and more branches than it can learn to predict. So it
is quicker to run one short stage for many commands and then the next than to run the commands one by one, and
a lone command loses next to nothing.
"""

import asyncio
from time import perf_counter
from typing import Protocol

import structlog

from overbear_domain.stages import Stages

LARGEST_COHORT = 32  # A larger one is no quicker.

log = structlog.get_logger()


class Payer(Protocol):
    work_seconds: float


Job = tuple[Stages[None], Payer | None]


class Cohorts:
    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._waiting: list[Job] = []

    def start(self, work: Stages[None], payer: Payer | None) -> None:
        """It begins by the loop's next turn. The time that it takes is added to the payer's.

        Between its stages only other such work runs, never the event loop.
        """
        if not self._waiting:
            self._loop.call_soon(self._run)
        self._waiting.append((work, payer))

    def _run(self) -> None:
        """Work started meanwhile is done too, or a table's queue would move one place a turn of the loop."""
        while cohort := self._waiting[:LARGEST_COHORT]:
            size = len(cohort)
            while cohort:
                cohort = _run_a_stage(cohort)
            del self._waiting[:size]


def _run_a_stage(cohort: list[Job]) -> list[Job]:
    """Gives the jobs that have more to do."""
    unfinished = []
    began = perf_counter()
    for job in cohort:
        work, payer = job
        try:
            for _ in work:
                unfinished.append(job)
                break
        except Exception:
            log.exception("a table's turn failed")
        ended = perf_counter()
        if payer is not None:
            payer.work_seconds += ended - began
        began = ended
    return unfinished
