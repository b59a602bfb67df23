"""The fights in this server's memory. Each is loaded for its first visitor and dropped after its last."""

import asyncio
import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

import msgspec
import structlog

from overbear_domain.refusal import Refused
from overbear_server import limits
from overbear_server.access.tokens import FIGHT_ID, Grant, TokenSigner
from overbear_server.background import Background
from overbear_server.live.command_queue import Table
from overbear_server.live.fight import LiveFight
from overbear_server.live.pipeline import Cohorts
from overbear_server.live.secrets import Secrets
from overbear_server.store import Store
from overbear_server.telemetry.metrics import Counters
from overbear_server.wire.closing import Closing
from overbear_server.wire.refusals import NO_SUCH_FIGHT, WRONG_TOKEN, raised

ROOMS_BETWEEN_PAUSES = 50
DRAIN_SECONDS = 3

log = structlog.get_logger()


class FightRegistry:
    def __init__(self, store: Store, counters: Counters) -> None:
        self._store, self._counters = store, counters
        self._server = os.urandom(8).hex()
        self._rooms: dict[str, LiveFight] = {}
        self._open_rooms: dict[LiveFight, None] = {}
        """Those above, and any of a deleted fight that has made way and still has visitors."""
        # An empty room is kept for a moment, since reloading a page should not reload the fight.
        self._empty_since: dict[LiveFight, float] = {}
        self._cohorts = Cohorts()
        self._background = Background()
        self._background.start(self._keep_time())

    @asynccontextmanager
    async def visit(self, id: str, token: str) -> AsyncIterator[tuple[LiveFight, Grant]]:
        """The fight at the store's head, for a token that holds there. Raises `Refused` or `Unavailable`."""
        room = self._find(id)
        secrets = room.table.secrets if room else await self._secrets(id)
        if (grant := TokenSigner(secrets.tokens).verify(token)) is None:
            raise raised(WRONG_TOKEN)
        async with self._enter(id, secrets) as room:
            if not grant.holds(room.table.fight.membership):
                raise raised(WRONG_TOKEN)
            yield room, grant

    @asynccontextmanager
    async def inspect(self, id: str) -> AsyncIterator[LiveFight]:
        """Like `visit`, for the host, who needs no token."""
        async with self._enter(id, await self._secrets(id)) as room:
            yield room

    def hold(self, room: LiveFight) -> None:
        room.visitors += 1
        self._empty_since.pop(room, None)

    def release(self, room: LiveFight) -> None:
        room.visitors -= 1
        if not room.visitors:
            self._empty_since[room] = asyncio.get_running_loop().time()
            self._sweep()

    async def delete(self, id: str) -> None:
        if not FIGHT_ID.fullmatch(id):
            raise raised(NO_SUCH_FIGHT)
        await self._store.delete(id)
        log.info("fight deleted", fight=id)
        if (room := self._rooms.get(id)) is not None:
            # Soon and not now, so that the `ok` goes out before its connection closes.
            asyncio.get_running_loop().call_soon(room.table.end, NO_SUCH_FIGHT, Closing.DELETED)

    def announce(self, message: object) -> None:
        for room in self._rooms.values():
            room.table.audience.announce(message)

    async def drain(self) -> None:
        """Gives the commands under way a moment to be stored and answered."""
        loop = asyncio.get_running_loop()
        deadline = loop.time() + DRAIN_SECONDS
        while loop.time() < deadline and not all(room.table.is_idle for room in self._open_rooms):
            await asyncio.sleep(0.01)

    async def close(self) -> None:
        self._empty_since.clear()
        for room in list(self._open_rooms):
            self._drop(room)
        await self._background.stop()

    def _find(self, id: str) -> LiveFight | None:
        """A deleted fight's room makes way, as a restore may bring the fight back."""
        room = self._rooms.get(id)
        return room if room is not None and room.table.ending is not NO_SUCH_FIGHT else None

    async def _secrets(self, id: str) -> Secrets:
        if not FIGHT_ID.fullmatch(id) or (packed := await self._store.secrets(id)) is None:
            raise raised(NO_SUCH_FIGHT)
        try:
            return Secrets.unpack(packed)
        except msgspec.DecodeError:
            log.error("a fight's secrets are damaged", fight=id)
            raise Refused("illegal", "This fight's secrets are damaged in the store.") from None

    @asynccontextmanager
    async def _enter(self, id: str, secrets: Secrets) -> AsyncIterator[LiveFight]:
        room = self._find(id) or self._open(id, secrets)
        self.hold(room)
        try:
            await room.table.confirm()
            yield room
        finally:
            self.release(room)

    def _open(self, id: str, secrets: Secrets) -> LiveFight:
        table = Table(id, secrets, self._store, self._counters, self._background, self._cohorts)
        room = self._rooms[id] = LiveFight(table, self._server, partial(self._store.tell, id))
        self._open_rooms[room] = None
        self._store.follow(id, room)
        self._counters.fights += 1
        log.debug("fight opened", fight=id)
        return room

    def _drop(self, room: LiveFight) -> None:
        if room not in self._open_rooms:
            return
        del self._open_rooms[room]
        room.close()
        self._counters.fights -= 1
        if self._rooms.get(room.table.id) is room:
            del self._rooms[room.table.id]
            self._store.unfollow(room.table.id)

    def _sweep(self) -> None:
        long_ago = asyncio.get_running_loop().time() - limits.IDLE_SECONDS
        for room, since in list(self._empty_since.items()):
            if (since <= long_ago or len(self._empty_since) > limits.IDLE_FIGHTS) and room.table.is_idle:
                del self._empty_since[room]
                self._drop(room)

    async def _keep_time(self) -> None:
        while True:
            await asyncio.sleep(1)
            self._sweep()
            for number, room in enumerate(list(self._open_rooms), 1):
                try:
                    if room in self._open_rooms:
                        room.tick()
                except Exception:
                    log.exception("a fight's bots or presence failed", fight=room.table.id)
                if number % ROOMS_BETWEEN_PAUSES == 0:
                    await asyncio.sleep(0)
