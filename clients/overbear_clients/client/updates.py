"""Updates, and the feed that hands each of them to every reader."""

import asyncio
from collections.abc import AsyncIterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from overbear_clients.client.errors import Disconnected


@dataclass(frozen=True, slots=True)
class Update:
    """One commit, as this seat may know it. `time` is Unix milliseconds.

    With `reset` it is no commit: the history so far no longer holds, and the fight now stands at `seq`.
    """

    seq: int
    hash: str
    time: int = 0
    events: tuple[Mapping[str, Any], ...] = ()
    reset: bool = False
    warning: str | None = None
    """Why, as a witness of the dice, we know that the server has cheated at this commit."""


def read_update(message: Mapping[str, Any], warning: str | None = None) -> Update:
    events = tuple(message["events"])
    return Update(message["seq"], message["hash"], message["time"], events, warning=warning)


@dataclass(slots=True)
class _Slot:
    filled: asyncio.Event = field(default_factory=asyncio.Event)
    content: "tuple[Update, _Slot] | None" = None


class Feed:
    """A linked list that keeps only its tail, so an update is freed once its last reader has it."""

    def __init__(self) -> None:
        self._tail = _Slot()
        self._failure: Disconnected | None = None

    def publish(self, update: Update) -> None:
        slot, self._tail = self._tail, _Slot()
        slot.content = (update, self._tail)
        slot.filled.set()

    def end(self, failure: Disconnected | None) -> None:
        self._failure = failure
        self._tail.filled.set()

    def read(self) -> AsyncIterator[Update]:
        """Everything published after this call, however late the iteration begins."""
        return self._read_from(self._tail)

    async def _read_from(self, slot: _Slot) -> AsyncIterator[Update]:
        while await slot.filled.wait() and slot.content is not None:
            update, slot = slot.content
            yield update
        if self._failure is not None:
            raise self._failure
