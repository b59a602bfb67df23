"""The streams that this server follows, and the timer that rechecks their heads."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

from overbear_server.store.protocol import Follower, Head, Unavailable

RECHECK_SECONDS = 3.0


class Following:
    """A lost last notice leaves no gap to notice, so every head is asked for again on a timer."""

    def __init__(self, heads: Callable[[list[str]], Awaitable[dict[str, Head | None]]]) -> None:
        self._heads = heads
        self._followers: dict[str, Follower] = {}
        self._due: set[str] = set()
        self._something_due = asyncio.Event()
        self._loop = asyncio.get_running_loop()
        self._tasks = [asyncio.create_task(self._tick()), asyncio.create_task(self._check_what_is_due())]

    def add(self, stream: str, follower: Follower) -> None:
        self._followers[stream] = follower

    def discard(self, stream: str) -> None:
        self._followers.pop(stream, None)

    def check_soon(self, stream: str) -> None:
        self._due.add(stream)
        self._something_due.set()

    # Followers are called by the loop, so that one which raises cannot end the reports to the rest.

    def report_head(self, stream: str, head: Head | None) -> None:
        self._loop.call_soon(self._deliver, stream, head)

    def report_note(self, stream: str, note: bytes) -> None:
        self._loop.call_soon(self._deliver, stream, note)

    async def close(self) -> None:
        self._followers.clear()
        for task in self._tasks:
            task.cancel()
        await asyncio.wait(self._tasks)

    def _deliver(self, stream: str, news: Head | bytes | None) -> None:
        if (follower := self._followers.get(stream)) is None:
            return
        if isinstance(news, bytes):
            follower.on_note(news)
        else:
            follower.on_head(news)

    async def _tick(self) -> None:
        while True:
            await asyncio.sleep(RECHECK_SECONDS)
            for stream in self._followers:
                self.check_soon(stream)

    async def _check_what_is_due(self) -> None:
        while True:
            await self._something_due.wait()
            self._something_due.clear()
            due, self._due = self._due, set()
            with suppress(Unavailable):
                for stream, head in (await self._heads(list(due))).items():
                    self.report_head(stream, head)
