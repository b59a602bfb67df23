"""The client at the other end of one connection, and what it has joined."""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable, Iterable, Iterator
from pathlib import Path
from time import perf_counter, thread_time
from typing import Any, Generic, TypeVar

import msgspec

from overbear_domain.refusal import Refused
from overbear_domain.values import Message
from overbear_server.handlers.services import Services
from overbear_server.jobs.forecasts import RunningForecast
from overbear_server.live.campaign import LiveCampaign
from overbear_server.live.fight import LiveFight
from overbear_server.live.pauses import pause
from overbear_server.live.registry import Live, Registry
from overbear_server.live.subscriber import Subscriber
from overbear_server.wire.peer import Peer
from overbear_server.wire.refusals import GM_ONLY, raised
from overbear_server.wire.requests import Testimony

SECONDS_BETWEEN_PAUSES = 0.002

Item = TypeVar("Item")

Later = Callable[[], Awaitable[Message]]
"""The rest of an answer that changes nothing, so that the connection's next requests need not wait for it."""


class Place(msgspec.Struct, Generic[Live], frozen=True):
    live: Live
    subscriber: Subscriber
    registry: Registry[Live]

    @property
    def campaign(self) -> LiveCampaign | None:
        """The one that he has joined, or that his fight is in."""
        if isinstance(self.live, LiveFight):
            return self.live.campaign
        assert isinstance(self.live, LiveCampaign)
        return self.live

    def check_is_gm(self) -> None:
        if self.subscriber.viewer.role != "gm":
            raise raised(GM_ONLY)

    async def sync(self) -> None:
        """Raises `Refused` unless his token is still good at the store's head."""
        await self.live.sync()
        if self.subscriber.is_dismissed:
            raise Refused("forbidden", f"This connection has left the {self.registry.noun}.")


Joined = Place[LiveFight]


class Caller:
    __slots__ = ("_joined", "connection", "forecasts", "services", "upload", "work_seconds")

    def __init__(self, connection: Peer, services: Services) -> None:
        self.connection, self.services = connection, services
        self.upload: Path | None = None
        self.forecasts: dict[RunningForecast, str] | None = None
        """Those under way, each with its request's id. Most connections never ask for one."""
        self.work_seconds = 0.0
        """How long the current request has kept the event loop busy."""
        self._joined: Place[Any] | None = None

    @property
    def place(self) -> Place[LiveFight] | Place[LiveCampaign]:
        """Whatever he has joined."""
        if self._joined is None:
            raise Refused("forbidden", "Join a fight first.")
        return self._joined

    @property
    def joined(self) -> Joined:
        if self._joined is None or self.in_campaign:
            raise Refused("forbidden", "Join a fight first.")
        return self._joined

    @property
    def in_campaign(self) -> Place[LiveCampaign] | None:
        """If what he has joined is a campaign itself, and not one of its fights."""
        return self._joined if self._joined and type(self._joined.live) is LiveCampaign else None

    @property
    def is_witness(self) -> bool:
        return self._joined is not None and self._joined.live.witnesses.is_witness(self._joined.subscriber)

    @property
    def owes_an_answer(self) -> bool:
        return self._joined is not None and self._joined.subscriber.asks_open > 0

    def testify(self, testimony: Testimony) -> None:
        """Only those who are seated at a fight can witness. Anyone else's offer is passed over."""
        joined = None if self.in_campaign else self._joined
        if joined is not None and joined.subscriber.viewer.role in ("gm", "player"):
            subscriber = joined.subscriber
            if testimony.digest and subscriber.asks_open:
                subscriber.asks_open -= 1
            joined.live.witnesses.testify(
                subscriber, testimony.pledge, testimony.digest or "", testimony.answer or ""
            )

    async def synced(self, *, with_past: bool = True) -> Joined:
        """What he has joined, with the fight at the store's head and his token still good there.

        Who needs only its present state need not wait for the commits before a snapshot.
        """
        joined = self.joined
        if with_past:
            await joined.live.load_past()
        await joined.sync()
        return joined

    async def gms_fight(self, *, with_past: bool = True) -> LiveFight:
        self.joined.check_is_gm()
        return (await self.synced(with_past=with_past)).live

    def join(self, live: LiveFight | LiveCampaign, subscriber: Subscriber) -> None:
        """Joining again moves the connection."""
        if self.connection.is_open:
            live.audience.admit(subscriber)
            if isinstance(live, LiveFight):
                live.is_in_play = True
            services = self.services
            registry: Registry[Any] = services.fights if isinstance(live, LiveFight) else services.campaigns
            registry.hold(live)
            self.leave()
            self._joined = Place(live, subscriber, registry)

    def leave(self) -> None:
        for forecast in self.forecasts or ():
            forecast.end("cancelled")
        if (joined := self._joined) is not None:
            self._joined = None
            joined.live.audience.remove(joined.subscriber)
            joined.live.witnesses.remove(joined.subscriber)
            joined.registry.release(joined.live)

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
            await pause(after_slow_work=perf_counter() > pause_at + SECONDS_BETWEEN_PAUSES)

    def drop_upload(self) -> None:
        if self.upload is not None:
            # Freeing the blocks of a large file takes a while.
            asyncio.get_running_loop().run_in_executor(None, _remove, self.upload)
            self.upload = None

    def send(self, message: object) -> None:
        self.connection.write(self.connection.encoding.frame(message))


def _remove(file: Path) -> None:
    with contextlib.suppress(OSError):
        file.unlink()
