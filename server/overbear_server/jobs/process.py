"""The server's end of one worker process."""

import asyncio
import contextlib
import pickle
import sys
from collections.abc import Callable, Iterator, Sequence
from typing import Any, Self, TypeVar

from overbear_domain.refusal import Refused
from overbear_server import limits
from overbear_server.jobs.worker import LENGTH, pack

PAGE_BYTES = limits.MIB

Result = TypeVar("Result")


class JobFailed(Exception):
    """A fault of ours in a job. The message is the worker's traceback."""


class WorkerProcess:
    def __init__(self, process: asyncio.subprocess.Process) -> None:
        self._process = process
        self._is_sound = True

    @classmethod
    async def start(cls, niceness: int) -> Self:
        # -P keeps the current folder off the import path.
        program = f"from overbear_server.jobs.worker import main; main({niceness})"
        pipe = asyncio.subprocess.PIPE
        return cls(
            await asyncio.create_subprocess_exec(
                sys.executable, "-P", "-c", program, stdin=pipe, stdout=pipe, limit=limits.MIB
            )
        )

    @property
    def is_reusable(self) -> bool:
        """Whether it lives, and its last job ended with a result or a refusal."""
        return self._is_sound and self._process.returncode is None

    async def call(
        self,
        job: Callable[..., Result],
        arguments: tuple[object, ...],
        commits: Sequence[bytes],
        seconds: int,
    ) -> Result:
        """Calls `job(context, *arguments)` there. Raises `Refused` or `JobFailed`."""
        self._is_sound = False
        try:
            async with asyncio.timeout(seconds):
                outcome = await self._exchange(pack("run", job, arguments, seconds), commits)
        except TimeoutError:
            raise Refused("limit", f"That took more than the {seconds} seconds allowed.") from None
        except (asyncio.IncompleteReadError, ConnectionError):
            outcome = ("exhausted",)  # What ends a worker from outside is the system, short of memory.
        self._is_sound = outcome[0] in ("done", "refused")
        match outcome:
            case "done", value:
                result: Result = value
                return result
            case "refused", refusal:
                raise Refused(refusal.code, refusal.message)
            case ("exhausted",):
                raise Refused("limit", "That needs more memory than the server allows one job.")
        raise JobFailed(outcome[1])

    async def stop(self) -> None:
        with contextlib.suppress(ProcessLookupError):
            self._process.kill()
        await self._process.communicate()  # Unless its pipe is read to the end, `wait` might never return.

    async def _exchange(self, request: bytes, commits: Sequence[bytes]) -> tuple[Any, ...]:
        requests, answers = self._process.stdin, self._process.stdout
        assert requests is not None and answers is not None
        for page in _pages(commits):
            requests.write(pack("commits", page))
            await requests.drain()
        requests.write(request)
        (length,) = LENGTH.unpack(await answers.readexactly(LENGTH.size))
        outcome: tuple[Any, ...] = pickle.loads(await answers.readexactly(length))
        return outcome


def _pages(commits: Sequence[bytes]) -> Iterator[Sequence[bytes]]:
    """By their bytes, since one commit may be thousands of times the size of another."""
    start = size = 0
    for end, commit in enumerate(commits, 1):
        size += len(commit)
        if size >= PAGE_BYTES or end == len(commits):
            yield commits[start:end]
            start, size = end, 0
