"""Two connections to a master: one for appends, which no long read may hold up, and one for the rest."""

import asyncio
import itertools
from collections import defaultdict
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any

from msgspec import Struct
from redis.exceptions import AskError, ResponseError, TryAgainError

from overbear_server.store.batches import Batcher
from overbear_server.store.protocol import Entry, Safety, Unavailable
from overbear_server.store.redis import layout
from overbear_server.store.redis.connection import Command, RedisConnection, unavailable
from overbear_server.store.redis.disk import check_room
from overbear_server.store.redis.durability import WAIT_FOR_FSYNC, Durability, barrier, inspect
from overbear_server.store.redis.topology import Topology
from overbear_server.store.redis.url import Address

REPLICA_TIMEOUT_MS = 2000
REINSPECT_SECONDS = 5
PROBE_BYTES = 256 * 1024
"""The room that a disk must have again, once a write has failed."""

REDIRECTIONS = (AskError, TryAgainError)
"""A Cluster's ways of saying that a command was not run, and should go elsewhere or wait. MOVED is an ASK."""


class Append(Struct, frozen=True):
    stream: str
    previous: str
    entry: Entry
    known: bytes
    subscribed: bool


class Request(Struct, frozen=True):
    commands: list[Command]
    stream: str | None
    writes: bool


class Master:
    def __init__(
        self,
        address: Address,
        topology: Topology,
        safety: Safety,
        folder: Path | None,
        notice_arguments: Command,
        reroute: Callable[[str, Command], Awaitable[Any]],
    ) -> None:
        self.address = address
        self.durability: Durability | None = None
        """None until it has been inspected and found fit."""
        self._topology, self._safety, self._folder = topology, safety, folder
        self._notice_arguments = notice_arguments
        self._reroute = reroute
        self._inspected_at = 0.0
        self._is_inspection_due = False
        self._has_lost_a_write = False
        self._has_unsynced_writes = False
        self._append_connection = RedisConnection(address, topology.url.connection(address))
        self._request_connection = RedisConnection(address, topology.url.connection(address))
        self.appends: Batcher[Append, bool] = Batcher(self._append_all)
        self._requests: Batcher[Request, list[Any]] = Batcher(self._request_all)

    async def request(
        self, command: Command, stream: str | None = None, *, asking: bool = False, writes: bool = False
    ) -> Any:
        """The reply to one command, which may be an error. `stream` is the one that it reads or writes."""
        commands: list[Command] = [("ASKING",), command] if asking else [command]
        if writes:
            await self._check_room()
        return (await self._requests.submit(Request(commands, stream, writes)))[-1]

    async def ping(self) -> None:
        """Raises `Unavailable` unless it takes writes, and is still fit to keep them."""
        is_stale = asyncio.get_running_loop().time() > self._inspected_at + REINSPECT_SECONDS
        self._is_inspection_due = is_stale and self._folder is None
        await self._check_room()
        tag, was_in_doubt = self.tag(), self._has_lost_a_write
        # Redis refuses either when it is full or a replica. With XX it changes nothing, which spares an idle
        # disk. But a full disk ends Redis, and only a real write shows that the next one has room.
        value: Command = (bytes(PROBE_BYTES), "PX", 1000) if was_in_doubt else ("", "XX")
        probe = Request([("SET", layout.scratch_key(tag, "ping"), *value)], tag, writes=was_in_doubt)
        (reply,) = await self._requests.submit(probe)
        if isinstance(reply, ResponseError):
            self._topology.refresh()
            raise unavailable(self.address, reply)
        if was_in_doubt:
            self._has_lost_a_write = False

    async def close(self) -> None:
        await asyncio.gather(self.appends.drain(), self._requests.drain())
        await self._append_connection.close()
        await self._request_connection.close()

    async def _request_all(self, requests: list[Request]) -> list[list[Any]]:
        commands = [command for request in requests for command in request.commands]
        reads = any(request.stream is not None for request in requests)
        writes = any(request.writes for request in requests)
        replies = iter(await self._exchange(self._request_connection, commands, writes=writes, reads=reads))
        return [[next(replies) for _ in request.commands] for request in requests]

    async def _append_all(self, appends: list[Append]) -> list[bool | Unavailable]:
        """One script for each slot, and all of them in one write, which Redis follows with one fsync."""
        slots = [self._topology.slot_of(append.stream) for append in appends]
        groups: dict[int, list[Append]] = defaultdict(list)
        for slot, append in zip(slots, appends, strict=True):
            groups[slot].append(append)
        commands = [self._script(group) for group in groups.values()]
        if self._has_lost_a_write:
            await self._check_room()
        replies = await self._exchange(self._append_connection, commands, writes=True)

        outcomes = {}
        for (slot, group), command, reply in zip(groups.items(), commands, replies, strict=True):
            if isinstance(reply, REDIRECTIONS):
                reply = await self._rerouted(group[0].stream, command)
            outcomes[slot] = iter(reply if isinstance(reply, list) else [reply] * len(group))
        return [self._outcome(next(outcomes[slot])) for slot in slots]

    def _script(self, appends: list[Append]) -> Command:
        command: list[str | bytes | int] = [b"EVAL", layout.APPEND, len(appends)]
        command += [layout.log_key(append.stream) for append in appends]
        command += self._notice_arguments
        command.append("".join(["1" if append.subscribed else "0" for append in appends]))
        for append in appends:
            entry = append.entry
            command += (append.previous, append.known, entry.seq, entry.hash, entry.packed)
        return command

    async def _rerouted(self, stream: str, command: Command) -> Any:
        try:
            return await self._reroute(stream, command)
        except Unavailable as failure:
            return failure

    def _outcome(self, reply: int | ResponseError | Unavailable) -> bool | Unavailable:
        if isinstance(reply, int):
            return reply == 1
        self._topology.refresh()
        return reply if isinstance(reply, Unavailable) else unavailable(self.address, reply)

    async def _exchange(
        self, connection: RedisConnection, commands: list[Command], *, writes: bool, reads: bool = False
    ) -> list[Any]:
        """The replies, once what the commands wrote, and what they saw of any stream, is safe."""
        try:
            # A new connection may lead to another Redis, or to one that was started with other settings.
            if not await connection.is_open() or (durability := self.durability) is None:
                durability = await self._inspect(connection, None)
            elif self._is_inspection_due and connection is self._request_connection:
                durability = await self._inspect(connection, durability)
            replicas = durability.replicas if writes or reads else 0
            fsync = durability.waits_for_fsync and (writes or (self._has_unsynced_writes and reads))
            try:
                if not (replicas or fsync):
                    return await connection.exchange(commands)
                return await self._exchange_and_wait(connection, commands, reads, replicas, fsync)
            except Unavailable as failure:
                is_silence = isinstance(failure.__cause__, TimeoutError)
                self._has_lost_a_write |= writes and failure.__cause__ is not None and not is_silence
                raise
        except Unavailable:
            self._topology.refresh()
            raise

    async def _exchange_and_wait(
        self,
        connection: RedisConnection,
        commands: list[Command],
        reads: bool,
        replicas: int,
        fsync: bool,
    ) -> list[Any]:
        # A wait covers only this connection's writes. A write after a read makes it cover all that was read,
        # so no server shows, or acknowledges on a resend, a commit that is not yet safe.
        barriers = [barrier(self.tag())] if reads else []
        waits: list[Command] = [("WAIT", replicas, REPLICA_TIMEOUT_MS)] if replicas else []
        waits += [WAIT_FOR_FSYNC] if fsync else []
        self._has_unsynced_writes |= fsync
        replies = await connection.exchange([*commands, *barriers, *waits])
        for outcome in replies[-len(waits) :]:
            if isinstance(outcome, ResponseError):
                raise unavailable(self.address, outcome)
        if replicas and (copies := replies[-len(waits)]) < replicas:
            raise Unavailable(
                f"Redis at {self.address}: {copies} of {replicas} replicas answered, so a failover could "
                "lose commits. Bring a replica back, or lower --wait-replicas"
            )
        if fsync:
            if not replies[-1][0]:
                raise Unavailable(f"Redis at {self.address}: a write did not reach its disk in time")
            self._has_unsynced_writes = False
        return replies[: len(commands)]

    async def _inspect(self, connection: RedisConnection, earlier: Durability | None) -> Durability:
        if self._folder is not None and self._inspected_at and connection is self._request_connection:
            # Our own Redis has been restarted, perhaps over another process's write.
            self._has_lost_a_write = True
        self._is_inspection_due = False
        try:
            self.durability = await inspect(connection, self._topology, self._safety, self.tag(), earlier)
        except Unavailable:
            self.durability = None
            raise
        self._inspected_at = asyncio.get_running_loop().time()
        return self.durability

    async def _check_room(self) -> None:
        """While our own Redis's disk is full it is sent no write, so that it stays up and can be read."""
        if self._has_lost_a_write and self._folder is not None:
            await asyncio.to_thread(check_room, self._folder, 2 * PROBE_BYTES)

    def tag(self) -> str:
        """A hash tag that falls to this master, if it still is one."""
        if self.address not in self._topology.masters:
            return "0"
        tags = map(str, itertools.count())
        return next(tag for tag in tags if self._topology.master_of(tag) == self.address)
