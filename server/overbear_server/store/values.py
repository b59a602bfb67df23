"""Named values kept beside a stream. They are no part of its log, and no export holds them."""

from typing import Protocol


class Values(Protocol):
    """They are set aside and erased with their stream, and outlast a `replace`.

    So one that was worked out from the log should name the head that it was made from. A write is on disk
    when it returns, and does nothing unless the stream exists. Every call may raise `Unavailable`.
    """

    async def get(self, stream: str, name: str) -> bytes | None:
        """None if there is no such value or stream, or the value is too damaged to be read."""

    async def put(self, stream: str, name: str, value: bytes | None) -> bool:
        """Set a value, or with None remove it. False if there is no such stream."""

    async def compare_and_set(
        self, stream: str, name: str, expected: bytes | None, value: bytes | None
    ) -> bool:
        """As `put`, in one step with checking that `get` would give `expected`. False if it would not."""
