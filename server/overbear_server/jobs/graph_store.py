"""A graph of chances as it is kept beside its fight, and the lease that gives the work to one server."""

import asyncio
import os
import time
from contextlib import suppress
from typing import Literal

import msgspec

from overbear_domain.analysis.chances.graph import Estimate, Graph
from overbear_domain.fight.model.state import Fight
from overbear_server.store import Store, Unavailable

LEASE_SECONDS = 15
RENEW_SECONDS = 5
RELEASE_SECONDS = 1

State = Literal["working", "ready", "spent"]
"""`spent`: its budget ran out, and it stays as it is."""


class Subject(msgspec.Struct, frozen=True):
    """The GM's graph and the public's share no work, or its speed would show that nobody is hidden."""

    fight: str
    is_public: bool

    @property
    def name(self) -> str:
        return "chances-1-public" if self.is_public else "chances-1"

    def latest_change(self, fight: Fight) -> int:
        return fight.latest.noticed if self.is_public else fight.latest.changed


class KeptGraph(msgspec.Struct, frozen=True):
    seq: int = 0
    hash: str = ""
    """The commit that the graph goes up to. It is shown only while the log has that commit."""
    state: State = "working"
    graph: Graph = Graph()
    estimates: dict[str, Estimate] = {}
    """By position, so they hold whatever becomes of the log."""
    seconds: float = 0.0
    """Of the processor, so far."""


_decoder = msgspec.msgpack.Decoder(KeptGraph)


async def read_graph(store: Store, subject: Subject) -> KeptGraph:
    try:
        return _decoder.decode(await store.values.get(subject.fight, subject.name) or b"")
    except msgspec.DecodeError:
        return KeptGraph()


async def write_graph(store: Store, subject: Subject, kept: KeptGraph) -> bool:
    """False if the fight is gone."""
    return await store.values.put(subject.fight, subject.name, msgspec.msgpack.encode(kept))


class Lease:
    """It only saves work: two servers that both held it would write the same estimates."""

    def __init__(self, store: Store, subject: Subject) -> None:
        self._values, self._place = store.values, (subject.fight, f"{subject.name}-lease")
        self._held: bytes | None = None

    async def take(self) -> bool:
        self._held = await self._values.get(*self._place)
        with suppress(ValueError):
            # One that runs far ahead was written by a wrong clock, and must not block the work for ever.
            if self._held and 0 < float(self._held.partition(b" ")[0]) - time.time() < 2 * LEASE_SECONDS:
                return False
        return await self._renew()

    async def keep(self) -> None:
        """Returns once it is lost."""
        with suppress(Unavailable):
            await asyncio.sleep(RENEW_SECONDS)
            while await self._renew():
                await asyncio.sleep(RENEW_SECONDS)

    async def release(self) -> None:
        with suppress(Unavailable, TimeoutError):
            async with asyncio.timeout(RELEASE_SECONDS):
                await self._values.compare_and_set(*self._place, self._held, None)

    async def _renew(self) -> bool:
        was, self._held = self._held, f"{time.time() + LEASE_SECONDS:.0f} {os.urandom(8).hex()}".encode()
        return await self._values.compare_and_set(*self._place, was, self._held)
