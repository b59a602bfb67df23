"""Group commit: items that are ready together are done together."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import Generic, TypeVar

from overbear_server.store.protocol import Unavailable

Item = TypeVar("Item")
Result = TypeVar("Result")

LARGEST_BATCH = 256


class Batcher(Generic[Item, Result]):
    """Runs one batch at a time. A lone item starts at once; those that come meanwhile form the next batch.

    `run` gives a result for each item, or an `Unavailable` in its place, or raises to fail them all.
    """

    def __init__(self, run: Callable[[list[Item]], Awaitable[Sequence[Result | Unavailable]]]) -> None:
        self._run = run
        self._waiting: list[tuple[Item, asyncio.Future[Result]]] = []
        self._worker: asyncio.Task[None] | None = None
        self._loop = asyncio.get_running_loop()

    def submit(self, item: Item) -> asyncio.Future[Result]:
        future: asyncio.Future[Result] = self._loop.create_future()
        self._waiting.append((item, future))
        if self._worker is None:
            self._worker = self._loop.create_task(self._work())
        return future

    async def drain(self) -> None:
        if self._worker is not None:
            await asyncio.shield(self._worker)

    async def _work(self) -> None:
        try:
            while self._waiting:
                batch, self._waiting = self._waiting[:LARGEST_BATCH], self._waiting[LARGEST_BATCH:]
                results: Sequence[Result | Exception]
                try:
                    results = await self._run([item for item, _ in batch])
                except Exception as error:
                    # Those behind fail too, or each batch would add a timeout to the wait of the next.
                    batch, self._waiting = batch + self._waiting, []
                    results = [error] * len(batch)
                for (_, future), result in zip(batch, results, strict=True):
                    if future.cancelled():
                        continue
                    if isinstance(result, Exception):
                        future.set_exception(result)
                    else:
                        future.set_result(result)
        finally:
            self._worker = None
