"""A row for each stream, in order, so that a list can be paged without looking through the store.

The rows are a projection, which the store does not understand. What it promises is that no stream is created,
replaced, deleted, brought back or erased without a mark, which stays until someone has renewed its row.
"""

import os
import time
from collections.abc import Sequence
from typing import Protocol, Self

from msgspec import Struct

MARK_SECONDS = 120
"""How long a change may take to follow its mark."""


class Row(Struct, frozen=True):
    stream: str
    position: str
    """What rows are sorted by. It is ASCII with no spaces, and ends with a colon and the stream's id."""
    content: bytes


class Mark(Struct, frozen=True):
    """Says that a stream's row may be out of date."""

    stream: str
    nonce: str
    """Tells it from the marks of other changes to that stream."""
    until: int
    """In milliseconds since 1970. Till then the stream may still change, so only its maker may remove it."""

    @classmethod
    def before_change(cls, stream: str) -> Self:
        return cls(stream, os.urandom(8).hex(), _now() + MARK_SECONDS * 1000)

    @classmethod
    def after_change(cls, stream: str) -> Self:
        return cls(stream, os.urandom(8).hex(), 0)

    @property
    def has_ended(self) -> bool:
        return self.until <= _now()


class Index(Protocol):
    """Every call may raise `Unavailable`."""

    changes: int
    """How many times this process has changed a stream as a whole, and so left a mark."""

    async def is_complete(self) -> bool:
        """Whether every stream has a row or a mark. False in a new index, and in one that has lost a part."""

    async def declare_complete(self) -> None: ...

    async def rows(self, above: str, below: str, limit: int) -> list[Row]:
        """Those strictly between two positions, highest first."""

    async def get(self, stream: str) -> Row | None: ...

    async def compare_and_set(self, stream: str, expected: Row | None, row: Row | None) -> bool:
        """Set a stream's row, or with None remove it. False, and nothing changed, if it is not `expected`."""

    async def mark(self, mark: Mark) -> None:
        """For appends, which leave none by themselves."""

    async def marks(self) -> list[Mark]: ...

    async def unmark(self, marks: Sequence[Mark]) -> None: ...


def _now() -> int:
    return time.time_ns() // 1_000_000
