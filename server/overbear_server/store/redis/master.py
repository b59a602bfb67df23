"""Two connections to a master: one for appends, which no long read may hold up, and one for the rest."""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable, Sequence
from typing import Any

from msgspec import Struct
from redis.exceptions import AskError, ResponseError, TryAgainError

from overbear_server.store.batches import Batcher
from overbear_server.store.protocol import Entry, Unavailable
from overbear_server.store.redis import layout
from overbear_server.store.redis.connection import Command, RedisConnection, unavailable
from overbear_server.store.redis.topology import Topology
from overbear_server.store.redis.url import Address

REPLICA_TIMEOUT_MS = 2000

REDIRECTIONS = (AskError, TryAgainError)
"""A Cluster's ways of saying that a command was not run, and should go elsewhere or wait. MOVED is an ASK."""


class Append(Struct, frozen=True):
    stream: str
    previous: str
    entry: Entry
    subscribed: bool


class Master:
    def __init__(
        self,
        address: Address,
        topology: Topology,
        replicas: int,
        notice_arguments: Command,
        reroute: Callable[[str, Command], Awaitable[Any]],
    ) -> None:
        self.address = address
        self._topology = topology
        self._replicas = replicas
        self._notice_arguments = notice_arguments
        self._reroute = reroute
        self._append_connection = RedisConnection(address, topology.url.connection(address))
        self._request_connection = RedisConnection(address, topology.url.connection(address))
        self.appends: Batcher[Append, bool] = Batcher(self._append_all)
        self._requests: Batcher[list[Command], list[Any]] = Batcher(self._request_all)

    async def request(self, command: Command, stream: str | None = None, *, asking: bool = False) -> Any:
        """The reply to one command, which may be an error. `stream` is the one that it reads or writes."""
        commands: list[Command] = [("ASKING",), command] if asking else [command]
        if self._replicas and stream is not None:
            # WAIT covers only this connection's writes. A write after a read makes it cover all that was
            # read, so no server shows, or acknowledges on a resend, a commit that the replicas lack.
            commands.append(("SET", layout.scratch_key(stream, "barrier"), "", "PX", REPLICA_TIMEOUT_MS))
        return (await self._requests.submit(commands))[1 if asking else 0]

    async def close(self) -> None:
        await asyncio.gather(self.appends.drain(), self._requests.drain())
        await self._append_connection.close()
        await self._request_connection.close()

    async def _request_all(self, requests: list[list[Command]]) -> list[list[Any]]:
        commands = [command for request in requests for command in request]
        about_fights = len(commands) > len(requests)
        replies = iter(await self._exchange(self._request_connection, commands, replicated=about_fights))
        return [[next(replies) for _ in request] for request in requests]

    async def _append_all(self, appends: list[Append]) -> list[bool | Unavailable]:
        """One script for each slot, and all of them in one write, which Redis follows with one fsync."""
        slots = [self._topology.slot_of(append.stream) for append in appends]
        groups: dict[int, list[Append]] = defaultdict(list)
        for slot, append in zip(slots, appends, strict=True):
            groups[slot].append(append)
        commands = [self._script(group) for group in groups.values()]
        replies = await self._exchange(self._append_connection, commands, replicated=True)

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
        for append in appends:
            entry = append.entry
            command += (append.previous, entry.seq, entry.hash, entry.packed, int(append.subscribed))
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
        self, connection: RedisConnection, commands: Sequence[Command], *, replicated: bool
    ) -> list[Any]:
        try:
            if not (replicated and self._replicas):
                return await connection.exchange(commands)
            *replies, copies = await connection.exchange(
                [*commands, ("WAIT", self._replicas, REPLICA_TIMEOUT_MS)]
            )
            if isinstance(copies, ResponseError):
                raise unavailable(self.address, copies)
            if copies < self._replicas:
                raise Unavailable(f"Redis at {self.address}: {copies} of {self._replicas} replicas answered")
            return replies
        except Unavailable:
            self._topology.refresh()
            raise
