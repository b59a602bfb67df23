"""The client at the other end of one connection, and what it has joined."""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable, Iterable, Iterator
from pathlib import Path
from time import perf_counter, thread_time
from typing import TypeVar

import msgspec

from overbear_domain.refusal import Refused
from overbear_domain.values import Message
from overbear_server.handlers.services import Services
from overbear_server.live.audience import Subscriber
from overbear_server.live.command_queue import Table
from overbear_server.live.fight import LiveFight
from overbear_server.websocket.connection import Connection

SECONDS_BETWEEN_PAUSES = 0.002

Item = TypeVar("Item")

Later = Callable[[], Awaitable[Message]]
"""The rest of an answer that changes nothing, so that the connection's next requests need not wait for it."""


class Place(msgspec.Struct, frozen=True):
    room: LiveFight
    table: Table
    subscriber: Subscriber


class Caller:
    __slots__ = ("_place", "connection", "services", "upload", "work_seconds")

    def __init__(self, connection: Connection, services: Services) -> None:
        self.connection, self.services = connection, services
        self.upload: Path | None = None
        self.work_seconds = 0.0
        """How long the current request has kept the event loop busy."""
        self._place: Place | None = None

    @property
    def place(self) -> Place:
        if self._place is None:
            raise Refused("forbidden", "Join a fight first.")
        return self._place

    async def current_place(self) -> Place:
        """His place, with the table at the store's head and his token still good there."""
        place = self.place
        await place.table.confirm()
        if place.subscriber.is_dismissed:
            raise Refused("forbidden", "This connection has left the fight.")
        return place

    async def gms_table(self) -> Table:
        if self.place.subscriber.viewer.role != "gm":
            raise Refused("forbidden", "Only the GM can do that.")
        return (await self.current_place()).table

    def sit(self, room: LiveFight, subscriber: Subscriber) -> None:
        """Joining again moves the connection."""
        if self.connection.is_open:
            room.table.audience.admit(subscriber)
            self.services.fights.hold(room)
            self.leave()
            self._place = Place(room, room.table, subscriber)

    def leave(self) -> None:
        if (place := self._place) is not None:
            self._place = None
            place.table.audience.remove(place.subscriber)
            self.services.fights.release(place.room)

    @contextlib.contextmanager
    def working(self) -> Iterator[None]:
        began = thread_time()
        try:
            yield
        finally:
            self.work_seconds += thread_time() - began

    async def collect(self, items: Iterable[Item]) -> list[Item]:
        """Works out a long answer a little at a time, and lets the other tables play in between."""
        remaining, collected = iter(items), []
        while True:
            with self.working():
                pause_at = perf_counter() + SECONDS_BETWEEN_PAUSES
                for item in remaining:
                    collected.append(item)
                    if perf_counter() > pause_at:
                        break
                else:
                    return collected
            await asyncio.sleep(0)

    def drop_upload(self) -> None:
        if self.upload is not None:
            with contextlib.suppress(OSError):
                self.upload.unlink()
            self.upload = None

    def send(self, message: object) -> None:
        self.connection.write(self.connection.encoding.frame(message))
