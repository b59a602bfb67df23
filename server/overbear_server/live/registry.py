"""The fights in this server's memory. Each is loaded for its first visitor and dropped after its last."""

import asyncio
import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import msgspec
import structlog

from overbear_domain.refusal import Refused
from overbear_server import limits
from overbear_server.access.tokens import FIGHT_ID, Grant, TokenSigner
from overbear_server.background import Background
from overbear_server.live.fight import LiveFight
from overbear_server.live.pipeline import Pipeline
from overbear_server.live.secrets import Secrets
from overbear_server.store import Store
from overbear_server.telemetry.metrics import Counters
from overbear_server.wire.closing import Closing
from overbear_server.wire.refusals import NO_SUCH_FIGHT, WRONG_TOKEN, raised

FIGHTS_BETWEEN_PAUSES = 50
DRAIN_SECONDS = 3
TICK_SECONDS = 1

log = structlog.get_logger()


class FightRegistry:
    def __init__(self, store: Store, counters: Counters) -> None:
        self._store, self._counters = store, counters
        self._server_id = os.urandom(8).hex()
        self._by_id: dict[str, LiveFight] = {}
        self._open_fights: dict[LiveFight, asyncio.Task[None]] = {}
        """The task of each one's queue. Those above, and any deleted fight that still has visitors."""
        # A fight that everyone has left is kept for a moment, since reloading a page should not replay it.
        self._empty_since: dict[LiveFight, float] = {}
        self._pipeline = Pipeline()
        self._background = Background()
        self._background.start(self._keep_time())

    @asynccontextmanager
    async def visit(self, id: str, token: str) -> AsyncIterator[tuple[LiveFight, Grant]]:
        """The fight at the store's head, for a token that holds there. Raises `Refused` or `Unavailable`."""
        live = self._find(id)
        secrets = live.secrets if live else await self._secrets(id)
        if (grant := TokenSigner(secrets.tokens).verify(token)) is None:
            raise raised(WRONG_TOKEN)
        async with self._enter(id, secrets) as live:
            if not grant.holds(live.fight.membership):
                raise raised(WRONG_TOKEN)
            yield live, grant

    @asynccontextmanager
    async def inspect(self, id: str) -> AsyncIterator[LiveFight]:
        """Like `visit`, for the host, who needs no token."""
        async with self._enter(id, await self._secrets(id)) as live:
            yield live

    def hold(self, live: LiveFight) -> None:
        live.visitors += 1
        self._empty_since.pop(live, None)

    def release(self, live: LiveFight) -> None:
        live.visitors -= 1
        if not live.visitors:
            self._empty_since[live] = asyncio.get_running_loop().time()
            self._sweep()

    def name_of(self, id: str) -> str | None:
        """If that fight is in memory."""
        live = self._find(id)
        return live.fight.game.settings.name if live and live.timeline.seq else None

    def close_deleted(self, id: str) -> None:
        if (live := self._by_id.get(id)) is not None:
            # Soon and not now, so that the `ok` goes out before its connection closes.
            asyncio.get_running_loop().call_soon(live.queue.end, NO_SUCH_FIGHT, Closing.DELETED)

    def announce(self, message: object) -> None:
        for live in self._by_id.values():
            live.audience.announce(message)

    async def drain(self) -> None:
        """Gives the commands under way a moment to be stored and answered."""
        loop = asyncio.get_running_loop()
        deadline = loop.time() + DRAIN_SECONDS
        while loop.time() < deadline and not all(live.queue.is_idle for live in self._open_fights):
            await asyncio.sleep(0.01)

    async def close(self) -> None:
        self._empty_since.clear()
        for live in list(self._open_fights):
            self._drop(live)
        await self._background.stop()

    def _find(self, id: str) -> LiveFight | None:
        """A deleted or damaged fight makes way, as it may have been brought back or restored."""
        live = self._by_id.get(id)
        if live is None or live.queue.ending == NO_SUCH_FIGHT or (live.queue.ending and not live.visitors):
            return None
        return live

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
        live = self._find(id) or self._open(id, secrets)
        self.hold(live)
        try:
            await live.queue.sync()
            yield live
        finally:
            self.release(live)

    def _open(self, id: str, secrets: Secrets) -> LiveFight:
        live = LiveFight(id, secrets, self._store, self._pipeline, self._counters, self._server_id)
        self._by_id[id] = live
        self._open_fights[live] = self._background.start(live.queue.run())
        self._store.follow(id, live)
        self._counters.fights += 1
        log.debug("fight opened", fight=id)
        return live

    def _drop(self, live: LiveFight) -> None:
        if live not in self._open_fights:
            return
        self._open_fights.pop(live).cancel()
        live.presence.depart()
        self._counters.fights -= 1
        if self._by_id.get(live.id) is live:
            del self._by_id[live.id]
            self._store.unfollow(live.id)

    def _sweep(self) -> None:
        long_ago = asyncio.get_running_loop().time() - limits.IDLE_SECONDS
        for live, since in list(self._empty_since.items()):
            if (since <= long_ago or len(self._empty_since) > limits.IDLE_FIGHTS) and live.queue.is_idle:
                del self._empty_since[live]
                self._drop(live)

    async def _keep_time(self) -> None:
        while True:
            await asyncio.sleep(TICK_SECONDS)
            self._sweep()
            for number, live in enumerate(list(self._open_fights), 1):
                try:
                    if live in self._open_fights:
                        live.tick()
                except Exception:
                    log.exception("a fight's bots or presence failed", fight=live.id)
                if number % FIGHTS_BETWEEN_PAUSES == 0:
                    await asyncio.sleep(0)
