"""Shares the spare cores among many series of work, in slices so short that none waits for another."""

import asyncio
import contextlib
import pickle
from collections.abc import Callable, Iterator
from itertools import count as counter
from math import ceil
from typing import Any, TypeVar

from overbear_domain.refusal import Refused
from overbear_server import limits
from overbear_server.background import Background
from overbear_server.jobs import slices
from overbear_server.jobs.process import JobFailed, WorkerProcess
from overbear_server.jobs.series import Series

IDLE_SECONDS = 120
NICENESS = 13
"""Below the pool's, so that an export or a picture comes first too."""

Result = TypeVar("Result")


class _Lane:
    """One worker, and what it holds."""

    def __init__(self) -> None:
        self.worker: WorkerProcess | None = None
        self.pace: dict[Series[Any], int] = {}
        """For each series that it has been sent, how many items it finished in its last slice."""
        self.paused: dict[Series[Any], int] = {}
        """The number of the item that it has half done. No other worker can go on with that."""


class Scheduler:
    """Owners take turns, and so do one owner's series. Background series get only what the others leave."""

    def __init__(self, cores: int, niceness: int = NICENESS) -> None:
        self._cores, self._niceness = cores, niceness
        self._queues: dict[str, list[Series[Any]]] = {}
        """By owner. Both the owners and their series are in the order in which they will be served."""
        self._lanes = 0
        self._ids = counter()
        self._changed = asyncio.Event()
        self._background = Background()

    @contextlib.contextmanager
    def run(
        self,
        prepare: Callable[..., Callable[[int], Iterator[Result | None]]],
        *arguments: object,
        count: int,
        owner: str,
        is_background: bool = False,
    ) -> Iterator[Series[Result]]:
        """Works out `count` items, until the block is left.

        Each worker calls `prepare(*arguments)` once, for a function that gives an item by its number. An item
        yields None wherever it can be paused, and then its result. `prepare` cannot be paused.
        """
        recipe = pickle.dumps((prepare, arguments))
        series: Series[Result] = Series(next(self._ids), recipe, count, owner, is_background)
        queue = self._queues.get(owner, [])
        queue.append(series)
        if owner not in self._queues:
            self._queues = {owner: queue, **self._queues}
        self._add_lanes(count)
        self._changed.set()
        try:
            yield series
        finally:
            series.stop()
            queue.remove(series)
            if not queue:
                del self._queues[owner]
            self._changed.set()

    async def aclose(self) -> None:
        await self._background.stop()

    def _add_lanes(self, items: int) -> None:
        for _ in range(min(items, self._cores - self._lanes)):
            self._lanes += 1
            self._background.start(self._serve(_Lane()))

    async def _serve(self, lane: _Lane) -> None:
        try:
            while await self._wait_for_work(lane):
                await self._take_turn(lane)
        finally:
            self._lanes -= 1
            await self._drop_worker(lane)

    async def _wait_for_work(self, lane: _Lane) -> bool:
        """False once it has been idle for too long."""
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(IDLE_SECONDS):
                while not self._has_work(lane):
                    self._changed.clear()
                    await self._changed.wait()
        return self._has_work(lane)

    def _has_work(self, lane: _Lane) -> bool:
        return self._next_series(lane) is not None or any(series.is_stopped for series in lane.pace)

    def _next_series(self, lane: _Lane) -> Series[Any] | None:
        ready = (
            series
            for queue in self._queues.values()
            for series in queue
            if not series.is_stopped and (series.unclaimed or series in lane.paused)
        )
        return min(ready, key=lambda series: series.is_background, default=None)

    async def _take_turn(self, lane: _Lane) -> None:
        if lane.worker is not None and not lane.worker.is_reusable:
            await self._drop_worker(lane)
        await self._forget_stopped(lane)
        if (series := self._next_series(lane)) is None:
            return
        queue = self._queues[series.owner] = self._queues.pop(series.owner)
        queue.remove(series)
        queue.append(series)
        try:
            await self._run_slice(lane, series)
        except (Refused, JobFailed, OSError) as error:
            series.stop(error)
        self._changed.set()

    async def _run_slice(self, lane: _Lane, series: Series[Any]) -> None:
        recipe = None if series in lane.pace else series.recipe
        pace = lane.pace.setdefault(series, 0)
        numbers = [lane.paused.pop(series)] if series in lane.paused else []
        # Enough to fill the slice, but not so many that the other workers are left with none.
        numbers += series.claim(min(2 * pace + 1, ceil(series.unclaimed / self._cores)))
        lane.worker = lane.worker or await WorkerProcess.start(self._niceness)
        slice = slices.Slice(series.id, recipe, numbers)
        progress = await lane.worker.call(slices.run_slice, (slice,), (), limits.PLAY_OUT_STEP_SECONDS)
        series.record(numbers, progress.results)
        lane.pace[series] = len(progress.results)
        unfinished = numbers[len(progress.results) :]
        if progress.is_paused:
            lane.paused[series] = unfinished.pop(0)
        series.hand_back(unfinished)

    async def _forget_stopped(self, lane: _Lane) -> None:
        stopped = [series for series in lane.pace if series.is_stopped]
        for series in stopped:
            del lane.pace[series]
            lane.paused.pop(series, None)
        if stopped and lane.worker is not None:
            try:
                ids = [series.id for series in stopped]
                await lane.worker.call(slices.forget, (ids,), (), limits.PLAY_OUT_STEP_SECONDS)
            except Refused:
                await self._drop_worker(lane)

    async def _drop_worker(self, lane: _Lane) -> None:
        """What it had half done is begun again by any worker."""
        for series, number in lane.paused.items():
            series.hand_back([number])
        worker, lane.worker, lane.pace, lane.paused = lane.worker, None, {}, {}
        self._changed.set()
        if worker is not None:
            await worker.stop()
