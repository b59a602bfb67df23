"""A few worker processes, started when needed and ended when idle.

`ProcessPoolExecutor` cannot end one job that overruns. Pebble can, but it reports no progress, keeps its
workers for ever, and fails for good when the system kills an idle one.
"""

import asyncio
import contextlib
import pickle
import sys
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

from overbear_domain.refusal import Refused
from overbear_server import limits
from overbear_server.background import Background
from overbear_server.jobs.worker import LENGTH, pack

IDLE_SECONDS = 30
PAGE_BYTES = limits.MIB

Result = TypeVar("Result")
Progress = Callable[[int, int], None]


class JobFailed(Exception):
    """A fault of ours in a job. The message is the worker's traceback."""


class Pool:
    def __init__(self) -> None:
        self._slots = asyncio.Semaphore(limits.JOB_PROCESSES)
        self._low_priority_slot = asyncio.Lock()
        self._jobs = 0
        self._idle: dict[asyncio.subprocess.Process, asyncio.TimerHandle] = {}
        self._background = Background()

    async def run(
        self,
        job: Callable[..., Result],
        *arguments: object,
        commits: Sequence[bytes] = (),
        seconds: int = limits.JOB_SECONDS,
        on_progress: Progress | None = None,
        is_low_priority: bool = False,
    ) -> Result:
        """Calls `job(context, *arguments)` in a worker. Cancelling ends the worker.

        Jobs of low priority run one at a time and fill only half the queue, which leaves room for others.
        """
        if self._jobs >= limits.JOBS // (2 if is_low_priority else 1):
            raise Refused("limit", "The server is busy with other long jobs. Try again in a minute.")
        self._jobs += 1
        try:
            async with self._low_priority_slot if is_low_priority else contextlib.nullcontext(), self._slots:
                outcome = await self._run_in_worker(
                    pack("run", job, arguments, seconds), commits, seconds, on_progress
                )
        finally:
            self._jobs -= 1
        match outcome:
            case "done", value:
                result: Result = value
                return result
            case "refused", refusal:
                raise Refused(refusal.code, refusal.message)
            case ("exhausted",):
                raise Refused("limit", "That needs more memory than the server allows one job.")
        raise JobFailed(outcome[1])

    async def close(self) -> None:
        for worker in list(self._idle):
            self._stop(worker)
        await self._background.finish()

    async def _run_in_worker(
        self, request: bytes, commits: Sequence[bytes], seconds: int, on_progress: Progress | None
    ) -> tuple[Any, ...]:
        worker = await self._get_worker()
        is_reusable = False
        try:
            async with asyncio.timeout(seconds):
                outcome = await _exchange(worker, request, commits, on_progress)
            is_reusable = outcome[0] in ("done", "refused")
            return outcome
        except TimeoutError:
            raise Refused("limit", f"That took more than the {seconds} seconds allowed.") from None
        except (asyncio.IncompleteReadError, ConnectionError):
            return ("exhausted",)  # What ends a worker from outside is the system, short of memory.
        finally:
            if is_reusable:
                self._idle[worker] = asyncio.get_running_loop().call_later(IDLE_SECONDS, self._stop, worker)
            else:
                self._stop(worker)

    async def _get_worker(self) -> asyncio.subprocess.Process:
        while self._idle:
            worker, timer = self._idle.popitem()
            timer.cancel()
            if worker.returncode is None:
                return worker
        # -P keeps the current folder off the import path.
        command = (sys.executable, "-P", "-c", "from overbear_server.jobs.worker import main; main()")
        pipe = asyncio.subprocess.PIPE
        return await asyncio.create_subprocess_exec(*command, stdin=pipe, stdout=pipe, limit=limits.MIB)

    def _stop(self, worker: asyncio.subprocess.Process) -> None:
        if (timer := self._idle.pop(worker, None)) is not None:
            timer.cancel()
        with contextlib.suppress(ProcessLookupError):
            worker.kill()
        self._background.start(_reap(worker))


async def _reap(worker: asyncio.subprocess.Process) -> None:
    """Reads its pipe to the end, without which `wait` might never return."""
    await worker.communicate()


def _pages(commits: Sequence[bytes]) -> Iterator[Sequence[bytes]]:
    """By their bytes, since one commit may be thousands of times the size of another."""
    start = size = 0
    for end, commit in enumerate(commits, 1):
        size += len(commit)
        if size >= PAGE_BYTES or end == len(commits):
            yield commits[start:end]
            start, size = end, 0


async def _exchange(
    worker: asyncio.subprocess.Process, request: bytes, commits: Sequence[bytes], on_progress: Progress | None
) -> tuple[Any, ...]:
    assert worker.stdin is not None and worker.stdout is not None
    for page in _pages(commits):
        worker.stdin.write(pack("commits", page))
        await worker.stdin.drain()
    worker.stdin.write(request)
    while True:
        header = await worker.stdout.readexactly(LENGTH.size)
        message: tuple[Any, ...] = pickle.loads(await worker.stdout.readexactly(*LENGTH.unpack(header)))
        if message[0] != "progress":
            return message
        if on_progress is not None:
            on_progress(*message[1:])
