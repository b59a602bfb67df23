"""A forecast under way: play-outs on the scheduler, counted until there are enough or time is up."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Literal

from overbear_domain.analysis.simulation import HitDice
from overbear_domain.analysis.summary import Result, Summary, Tally
from overbear_domain.values import Message
from overbear_server.jobs import play_outs
from overbear_server.jobs.scheduler import Scheduler
from overbear_server.jobs.series import Series

PROGRESS_SECONDS = 0.2

Ending = Literal["fights", "seconds", "cancelled", "busy"]
"""What ended it: it had all its fights, its time ran out, it was called off, or there were too many."""


class RunningForecast:
    """Its time runs from its making, and its `tally` holds the answer so far."""

    def __init__(
        self,
        position: Message,
        tally: Tally,
        fights: int,
        seconds: float | None,
        hit_dice: HitDice | None = None,
    ) -> None:
        self.tally = tally
        self._position, self._fights, self._hit_dice = position, fights, hit_dice
        self._loop = asyncio.get_running_loop()
        self._deadline = None if seconds is None else self._loop.time() + seconds
        self._series: Series[Result] | None = None
        self._ending: Ending | None = None

    def end(self, ending: Ending) -> None:
        """It answers at once, with what it has."""
        self._ending = self._ending or ending
        if self._series is not None:
            self._series.stop()

    async def play(self, scheduler: Scheduler, owner: str, on_progress: Callable[[Summary], None]) -> Ending:
        """Raises `Refused`."""
        if self._ending:
            return self._ending
        work = (self._position, self.tally.seed, self._hit_dice)
        next_report = 0.0
        with (
            suppress(TimeoutError),
            scheduler.run(play_outs.from_position, *work, count=self._fights, owner=owner) as self._series,
        ):
            async with asyncio.timeout_at(self._deadline):
                async for results in self._series:
                    self.tally.add(results)
                    if self._loop.time() >= next_report:
                        next_report = self._loop.time() + PROGRESS_SECONDS
                        on_progress(self.tally.summary())
        return "fights" if self.tally.fights == self._fights else self._ending or "seconds"
