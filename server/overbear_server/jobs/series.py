"""Numbered items of work that several workers share, and whose results are given out in order."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from typing import Generic, TypeVar

Result = TypeVar("Result")


class Series(Generic[Result]):
    """Iterate over it for the results, a batch at a time. That raises whatever its work raised.

    A result is held back until all before it are in. Counting whichever finish first would favour the short
    ones, and would make the total depend on how the work was split.
    """

    def __init__(self, id: int, recipe: bytes, count: int, owner: str, is_background: bool) -> None:
        self.id, self.recipe, self.owner, self.is_background = id, recipe, owner, is_background
        self.is_stopped = False
        self._count = count
        self._handed_out = self._given = 0
        self._handed_back: list[int] = []
        self._results: dict[int, Result] = {}
        self._error: Exception | None = None
        self._changed = asyncio.Event()

    async def __aiter__(self) -> AsyncIterator[list[Result]]:
        while self._given < self._count:
            if self._error is not None:
                raise self._error
            if batch := self._next_batch():
                yield batch
            elif self.is_stopped:
                return
            else:
                self._changed.clear()
                await self._changed.wait()

    def stop(self, error: Exception | None = None) -> None:
        """No more is worked out, and the iteration ends."""
        if not self.is_stopped:
            self.is_stopped, self._error = True, error
            self._changed.set()

    @property
    def unclaimed(self) -> int:
        """How many items no worker has."""
        return len(self._handed_back) + self._count - self._handed_out

    def claim(self, most: int) -> list[int]:
        """The lowest numbers that no worker has."""
        numbers, self._handed_back = self._handed_back[:most], self._handed_back[most:]
        first = self._handed_out
        self._handed_out = min(self._count, first + most - len(numbers))
        return [*numbers, *range(first, self._handed_out)]

    def hand_back(self, numbers: Sequence[int]) -> None:
        self._handed_back = sorted([*self._handed_back, *numbers])

    def record(self, numbers: Sequence[int], results: Sequence[Result]) -> None:
        """`results` are those of the first of these numbers."""
        self._results.update(zip(numbers, results, strict=False))
        self._changed.set()

    def _next_batch(self) -> list[Result]:
        batch = []
        while self._given in self._results:
            batch.append(self._results.pop(self._given))
            self._given += 1
        return batch
