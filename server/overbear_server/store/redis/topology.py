"""Which Redis is master of which stream."""

import asyncio
from bisect import bisect_right
from contextlib import suppress
from typing import Any

from redis.crc import key_slot
from redis.exceptions import MovedError, ResponseError

from overbear_server.store.protocol import CannotOpen, Unavailable
from overbear_server.store.redis import layout
from overbear_server.store.redis.connection import RedisConnection, unavailable
from overbear_server.store.redis.url import Address, RedisUrl

PAUSE_BETWEEN_REFRESHES = 0.2
SLOTS_TRIED = 64


class Topology:
    """A map from hash slots to masters. On a Redis that has no shards, every stream is in slot 0."""

    def __init__(self, url: RedisUrl) -> None:
        self.url = url
        self.is_cluster = False
        self._may_have_shards = False
        self._nodes = list(url.seeds)
        self._first_slots = [0]
        self._masters = [url.seeds[0]]
        self._refreshing: asyncio.Task[None] | None = None

    @property
    def masters(self) -> list[Address]:
        return list(dict.fromkeys(self._masters))

    def slot_of(self, stream: str) -> int:
        return key_slot(stream.encode()) if self.is_cluster or self._may_have_shards else 0

    def master_of(self, stream: str) -> Address:
        if not self.is_cluster:
            return self._masters[0]
        return self._masters[bisect_right(self._first_slots, self.slot_of(stream)) - 1]

    async def discover(self) -> None:
        """Ask each sentinel or node in turn until one can say who the masters are."""
        failures = []
        for address in list(self._nodes):
            connection = RedisConnection(
                address, self.url.connection(address, to_sentinel=self.url.service is not None)
            )
            try:
                if self.url.service is None:
                    await self._ask_node(connection)
                else:
                    await self._ask_sentinel(connection, self.url.service)
                return
            except Unavailable as failure:
                failures.append(failure)
                self._nodes.remove(address)
                self._nodes.append(address)
            finally:
                await connection.close()
        raise failures[0]

    def refresh(self) -> None:
        """Discover the masters again in the background, if they can change."""
        can_change = self.is_cluster or self.url.service is not None
        if can_change and (self._refreshing is None or self._refreshing.done()):
            self._refreshing = asyncio.create_task(self._refresh())

    async def close(self) -> None:
        if self._refreshing is not None:
            self._refreshing.cancel()
            await asyncio.wait([self._refreshing])

    async def _refresh(self) -> None:
        with suppress(Unavailable):
            await self.discover()
        await asyncio.sleep(PAUSE_BETWEEN_REFRESHES)

    async def _ask_sentinel(self, connection: RedisConnection, service: str) -> None:
        (reply,) = await connection.exchange([("SENTINEL", "GET-MASTER-ADDR-BY-NAME", service)])
        if isinstance(reply, ResponseError):
            raise unavailable(connection.address, reply)
        if reply is None:
            raise Unavailable(f"Sentinel at {connection.address} knows no master named {service!r}")
        self._masters = [Address(reply[0].decode(), int(reply[1]))]

    async def _ask_node(self, connection: RedisConnection) -> None:
        (reply,) = await connection.exchange([("CLUSTER", "SLOTS")])
        if not isinstance(reply, ResponseError):
            self._read_slots(connection.address, reply)
        elif self.is_cluster:
            raise unavailable(connection.address, reply)
        elif len(self.url.seeds) > 1:
            raise Unavailable(
                f"{unavailable(connection.address, reply)}, and only a Cluster's URL names several hosts"
            )
        elif "cluster support disabled" not in str(reply):
            await self._require_every_slot(connection)
            self._may_have_shards = True

    async def _require_every_slot(self, connection: RedisConnection) -> None:
        """A Redis that hides its layout will do if one address serves all of it, as a proxy's does."""
        replies = await connection.exchange([("EXISTS", layout.log_key(str(n))) for n in range(SLOTS_TRIED)])
        if any(isinstance(reply, MovedError) for reply in replies):
            raise CannotOpen(
                f"Redis at {connection.address} is one node of a Cluster, but refuses CLUSTER SLOTS, so the "
                "other nodes cannot be found. Allow that command: +cluster|slots in its user's ACL."
            )

    def _read_slots(self, source: Address, ranges: list[Any]) -> None:
        if not ranges:
            raise Unavailable(f"Redis at {source}: its Cluster has no slots assigned")

        def address(node: list[Any]) -> Address:
            # A node that does not know its own address gives none.
            return Address(node[0].decode() if node[0] else source.host, node[1])

        ranges.sort(key=lambda slots: slots[0])
        self.is_cluster = True
        self._first_slots = [slots[0] for slots in ranges]
        self._masters = [address(slots[2]) for slots in ranges]
        nodes = [address(node) for slots in ranges for node in slots[2:]]
        self._nodes = list(dict.fromkeys([source, *nodes, *self.url.seeds]))
