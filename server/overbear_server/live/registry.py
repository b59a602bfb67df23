"""The streams of one kind in this server's memory. Each is loaded for its first visitor and dropped after
its last."""

import asyncio
import re
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Any, ClassVar, Generic, TypeVar

import msgspec
import structlog

from overbear_domain.refusal import Refused
from overbear_server import limits
from overbear_server.access.tokens import Grant, TokenSigner
from overbear_server.background import Background
from overbear_server.live.secrets import Secrets
from overbear_server.live.stream import LiveStream, Machinery
from overbear_server.wire.closing import Closing
from overbear_server.wire.refusals import WRONG_TOKEN, not_found, raised

STREAMS_BETWEEN_PAUSES = 50
DRAIN_SECONDS = 3
TICK_SECONDS = 1

Live = TypeVar("Live", bound=LiveStream[Any])

Verify = Callable[[bytes, str], Grant | None]
"""From a stream's secret and a token, what that token stands for."""

log = structlog.get_logger()


def verify_link_token(secret: bytes, token: str) -> Grant | None:
    return TokenSigner(secret).verify(token)


class Registry(ABC, Generic[Live]):
    noun: ClassVar[str]
    id_pattern: ClassVar[re.Pattern[str]]

    def __init__(self, machinery: Machinery) -> None:
        self._machinery, self._store = machinery, machinery.store
        self._gone = not_found(self.noun)
        self._by_id: dict[str, Live] = {}
        self._open_streams: dict[Live, asyncio.Task[None]] = {}
        """The task of each one's queue. Those above, and any deleted one that still has visitors."""
        # One that everyone has left is kept for a moment, since reloading a page should not replay it.
        self._empty_since: dict[Live, float] = {}
        self._background = Background()
        self._background.start(self._keep_time())

    @abstractmethod
    def _new(self, id: str, secrets: Secrets) -> Live: ...

    async def _admit(self, live: Live, grant: Grant) -> None:
        """Raises `Refused` unless the grant holds there."""
        if not grant.holds(live.seating):
            raise raised(WRONG_TOKEN)

    def _tick(self, live: Live) -> None:
        live.tick()

    def _dropped(self, live: Live) -> None:
        live.presence.depart()

    @asynccontextmanager
    async def visit(
        self, id: str, token: str, verify: Verify = verify_link_token, *, with_past: bool = True
    ) -> AsyncIterator[tuple[Live, Grant]]:
        """It at the store's head, for a token that holds there. Raises `Refused` or `Unavailable`.

        Who needs only its present state need not wait for the commits before a snapshot.
        """
        live = self.find(id)
        secrets = live.secrets if live else await self._secrets(id)
        if (grant := verify(secrets.tokens, token)) is None:
            raise raised(WRONG_TOKEN)
        async with self._enter(id, secrets, is_visit=True) as live:
            await self._admit(live, grant)
            if with_past:
                await live.load_past()
            yield live, grant

    @asynccontextmanager
    async def inspect(self, id: str, *, with_past: bool = True) -> AsyncIterator[Live]:
        """Like `visit`, for the host and the server itself, who need no token."""
        known = self.find(id)
        async with self._enter(id, known.secrets if known else await self._secrets(id)) as live:
            if with_past:
                await live.load_past()
            yield live

    def find(self, id: str) -> Live | None:
        """If it is in memory. A deleted or damaged one makes way, as it may have been brought back."""
        live = self._by_id.get(id)
        if live is None or live.queue.ending == self._gone or (live.queue.ending and not live.visitors):
            return None
        return live

    def in_memory(self) -> list[Live]:
        return list(self._open_streams)

    def hold(self, live: Live) -> None:
        live.visitors += 1
        self._empty_since.pop(live, None)

    def release(self, live: Live) -> None:
        live.visitors -= 1
        if not live.visitors:
            self._empty_since[live] = asyncio.get_running_loop().time()
            self._sweep()

    def close_deleted(self, id: str) -> None:
        if (live := self._by_id.get(id)) is not None:
            # Soon and not now, so that the `ok` goes out before its connection closes.
            asyncio.get_running_loop().call_soon(live.queue.end, self._gone, Closing.DELETED)

    def announce(self, message: object) -> None:
        for live in self._by_id.values():
            live.audience.announce(message)

    async def drain(self) -> None:
        """Gives the commands under way a moment to be stored and answered."""
        loop = asyncio.get_running_loop()
        deadline = loop.time() + DRAIN_SECONDS
        while loop.time() < deadline and not all(live.queue.is_idle for live in self._open_streams):
            await asyncio.sleep(0.01)

    async def close(self) -> None:
        self._empty_since.clear()
        for live in list(self._open_streams):
            self._drop(live)
        await self._background.stop()

    async def _secrets(self, id: str) -> Secrets:
        if not self.id_pattern.fullmatch(id) or (packed := await self._store.secrets(id)) is None:
            raise raised(self._gone)
        try:
            return Secrets.unpack(packed)
        except msgspec.DecodeError:
            log.error(f"a {self.noun}'s secrets are damaged", **{self.noun: id})
            raise Refused("illegal", f"This {self.noun}'s secrets are damaged in the store.") from None

    @asynccontextmanager
    async def _enter(self, id: str, secrets: Secrets, *, is_visit: bool = False) -> AsyncIterator[Live]:
        live = self.find(id) or self._open(id, secrets)
        self.hold(live)
        try:
            await live.queue.sync()
            yield live
        finally:
            if is_visit:
                self._note_any_ending(live)
            self.release(live)

    def _note_any_ending(self, live: Live) -> None:
        """Damage to an old commit leaves the head as it was, so the host's list would not show it."""
        if live.queue.ending is not None:
            self._machinery.changes.note(live.id)

    def _open(self, id: str, secrets: Secrets) -> Live:
        live = self._by_id[id] = self._new(id, secrets)
        self._open_streams[live] = self._background.start(live.queue.run())
        self._store.follow(id, live)
        log.debug(f"{self.noun} opened", **{self.noun: id})
        return live

    def _drop(self, live: Live) -> None:
        if live not in self._open_streams:
            return
        self._open_streams.pop(live).cancel()
        self._dropped(live)
        if self._by_id.get(live.id) is live:
            del self._by_id[live.id]
            self._store.unfollow(live.id)

    def _sweep(self) -> None:
        long_ago = asyncio.get_running_loop().time() - limits.IDLE_SECONDS
        for live, since in list(self._empty_since.items()):
            if (since <= long_ago or len(self._empty_since) > limits.IDLE_FIGHTS) and live.is_idle:
                del self._empty_since[live]
                self._drop(live)

    async def _keep_time(self) -> None:
        while True:
            await asyncio.sleep(TICK_SECONDS)
            self._sweep()
            for number, live in enumerate(list(self._open_streams), 1):
                try:
                    if live in self._open_streams:
                        self._tick(live)
                except Exception:
                    log.exception(f"a {self.noun}'s bots or presence failed", **{self.noun: live.id})
                if number % STREAMS_BETWEEN_PAUSES == 0:
                    await asyncio.sleep(0)
