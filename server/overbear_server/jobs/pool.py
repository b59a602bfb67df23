"""A few worker processes for jobs that run to their end, started when needed and ended when idle.

`ProcessPoolExecutor` cannot end one job that overruns. Pebble can, but it keeps its workers for ever, and
fails for good when the system kills an idle one.
"""

import asyncio
from collections.abc import Callable, Sequence
from typing import TypeVar

from overbear_domain.refusal import Refused
from overbear_server import limits
from overbear_server.background import Background
from overbear_server.jobs.process import WorkerProcess

IDLE_SECONDS = 30
NICENESS = 10

Result = TypeVar("Result")


class PoolIsFull(Refused):
    """Unlike a job that overran, this one may succeed if it is sent again."""

    def __init__(self) -> None:
        super().__init__("limit", "The server is busy with other long jobs. Try again in a minute.")


class Pool:
    def __init__(self) -> None:
        self._slots = asyncio.Semaphore(limits.JOB_PROCESSES)
        self._jobs = 0
        self._idle: dict[WorkerProcess, asyncio.TimerHandle] = {}
        self._background = Background()

    async def run(
        self,
        job: Callable[..., Result],
        *arguments: object,
        commits: Sequence[bytes] = (),
        seconds: int = limits.JOB_SECONDS,
    ) -> Result:
        """Calls `job(context, *arguments)` in a worker. Cancelling ends the worker."""
        if self._jobs >= limits.JOBS:
            raise PoolIsFull
        self._jobs += 1
        try:
            async with self._slots:
                worker = await self._get_worker()
                try:
                    return await worker.call(job, arguments, commits, seconds)
                finally:
                    self._release(worker)
        finally:
            self._jobs -= 1

    async def close(self) -> None:
        for worker in list(self._idle):
            self._stop(worker)
        await self._background.finish()

    async def _get_worker(self) -> WorkerProcess:
        while self._idle:
            worker, timer = self._idle.popitem()
            timer.cancel()
            if worker.is_reusable:
                return worker
        return await WorkerProcess.start(NICENESS)

    def _release(self, worker: WorkerProcess) -> None:
        if worker.is_reusable:
            self._idle[worker] = asyncio.get_running_loop().call_later(IDLE_SECONDS, self._stop, worker)
        else:
            self._stop(worker)

    def _stop(self, worker: WorkerProcess) -> None:
        if (timer := self._idle.pop(worker, None)) is not None:
            timer.cancel()
        self._background.start(worker.stop())
