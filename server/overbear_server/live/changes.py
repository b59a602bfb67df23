"""The streams that this server has changed since it last renewed their summaries."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from overbear_server.background import Background
from overbear_server.store import Index, Mark, Unavailable

LONGEST_WAIT_SECONDS = 30
"""Well within the life of a mark."""


class Changes:
    """Each has a mark in the store, so that other servers know of it too, even if this one is killed."""

    def __init__(self, index: Index, background: Background) -> None:
        self._index, self._background = index, background
        self._pending: dict[str, tuple[Mark, float]] = {}
        """With the time at which each falls due."""

    def note(self, stream: str) -> None:
        """Called as an append begins. The mark goes to the store beside it, and nothing waits for that."""
        if stream not in self._pending:
            mark = Mark.before_change(stream)
            self._pending[stream] = mark, asyncio.get_running_loop().time() + LONGEST_WAIT_SECONDS
            self._background.start(self._store(mark))

    def take(self, can_wait: Callable[[str], bool] = lambda _: False) -> list[Mark]:
        """Their marks, which the caller removes once it has renewed their summaries."""
        now = asyncio.get_running_loop().time()
        due = [stream for stream, (_, at) in self._pending.items() if at <= now or not can_wait(stream)]
        return [self._pending.pop(stream)[0] for stream in due]

    def put_back(self, marks: list[Mark]) -> None:
        """Where a stream has changed again, its earlier mark is left to end by itself."""
        for mark in marks:
            self._pending.setdefault(mark.stream, (mark, 0))

    async def _store(self, mark: Mark) -> None:
        with suppress(Unavailable):
            await self._index.mark(mark)
