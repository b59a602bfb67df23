"""Pings and measured lines, which go to the whole table on every server and are never stored."""

import asyncio
from collections.abc import Callable
from typing import Any

import msgspec

from overbear_domain.refusal import Refused
from overbear_domain.seats import GM, REFEREE
from overbear_domain.values import Message
from overbear_server import limits
from overbear_server.access.rate_limits import Bucket
from overbear_server.live.audience import Audience


class _Note(msgspec.Struct, frozen=True, tag="pointed"):
    pointed: Message
    is_private: bool
    """As the pointer's server judged it, since ours may be a commit ahead or behind."""


class Pointing:
    def __init__(self, audience: Audience[Any], send_note: Callable[[bytes], None]) -> None:
        self._audience, self._send_note = audience, send_note
        self._buckets: dict[str | None, Bucket] = {}
        """By seat, and under None for all the players together."""

    def count(self, seat: str) -> None:
        """Raises `Refused` for one who points too often."""
        if not self._take(seat, limits.POINTS_A_SECOND):
            raise Refused("limit", f"Slow down: a seat may point {limits.POINTS_A_SECOND} times a second.")
        if seat != GM and not self._take(None, limits.PLAYERS_POINTS_A_SECOND):
            raise Refused("limit", "Too many people are pointing at once. Wait a moment.")

    def show(self, pointed: Message, *, is_private: bool) -> None:
        note = _Note(pointed, is_private)
        self._tell(note)
        self._send_note(msgspec.msgpack.encode(note))

    def hear(self, packed: bytes) -> None:
        try:
            note = msgspec.msgpack.decode(packed, type=_Note)
        except msgspec.DecodeError:
            return  # It is of another kind.
        self._tell(note)

    def _tell(self, note: _Note) -> None:
        seats = (GM, REFEREE) if note.is_private else None
        self._audience.announce({"type": "pointed", **note.pointed}, seats)

    def _take(self, seat: str | None, rate: int) -> bool:
        now = asyncio.get_running_loop().time()
        if seat not in self._buckets:
            self._buckets[seat] = Bucket(rate, rate * limits.POINTS_BURST_SECONDS, now)
        return self._buckets[seat].take(now)
