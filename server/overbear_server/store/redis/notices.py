"""What other servers publish about the streams that this one follows, over one connection to each master."""

import asyncio
import secrets
from collections.abc import Callable
from contextlib import suppress

import structlog
from redis.asyncio.connection import AbstractConnection
from redis.exceptions import NoPermissionError, RedisError, ResponseError

from overbear_server.store import following
from overbear_server.store.following import Following
from overbear_server.store.protocol import Head
from overbear_server.store.redis import layout
from overbear_server.store.redis.connection import TIMEOUT_SECONDS, Command, unavailable
from overbear_server.store.redis.topology import Topology
from overbear_server.store.redis.url import Address

PAUSE_BEFORE_RESUBSCRIBING = 0.25
PAUSE_WHEN_FORBIDDEN = 30

log = structlog.get_logger()


class Subscription:
    """One subscribed connection. It ends at the first sign of trouble, and another takes its place."""

    def __init__(self, address: Address, connection: AbstractConnection, sharded: bool) -> None:
        self.address = address
        self.confirmed: set[str] = set()
        self.refusal: ResponseError | None = None
        self._connection = connection
        self._prefix = "S" if sharded else ""
        self._outbox: asyncio.Queue[Command] = asyncio.Queue()
        self._ponged = asyncio.Event()

    def add(self, stream: str) -> None:
        self._outbox.put_nowait((f"{self._prefix}SUBSCRIBE", layout.log_key(stream)))

    def discard(self, stream: str) -> None:
        self.confirmed.discard(stream)
        self._outbox.put_nowait((f"{self._prefix}UNSUBSCRIBE", layout.log_key(stream)))

    async def run(self, subscribed: Callable[[str], None], on_notice: Callable[[str, bytes], None]) -> None:
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS):
                await self._connection.connect_check_health(check_health=False)
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(self._send())
                tasks.create_task(self._keep_alive())
                try:
                    await self._receive(subscribed, on_notice)
                except ResponseError as refusal:
                    self.refusal = refusal
                    raise
        except* (RedisError, OSError):
            pass
        finally:
            self.confirmed.clear()
            await self._connection.disconnect(nowait=True)

    async def _send(self) -> None:
        while True:
            await self._connection.send_command(*await self._outbox.get())

    async def _keep_alive(self) -> None:
        while True:
            await asyncio.sleep(following.RECHECK_SECONDS)
            self._ponged.clear()
            self._outbox.put_nowait(("PING",))
            async with asyncio.timeout(TIMEOUT_SECONDS):
                await self._ponged.wait()

    async def _receive(
        self, subscribed: Callable[[str], None], on_notice: Callable[[str, bytes], None]
    ) -> None:
        while True:
            match await self._connection.read_response():
                case [b"message" | b"smessage", channel, message]:
                    on_notice(layout.fight_of(channel), message)
                case [b"subscribe" | b"ssubscribe", channel, _]:
                    self.confirmed.add(layout.fight_of(channel))
                    subscribed(layout.fight_of(channel))
                case [b"unsubscribe" | b"sunsubscribe", channel, _]:
                    self.confirmed.discard(layout.fight_of(channel))
                case [b"pong", _] | b"PONG":
                    self._ponged.set()


class Notices:
    """A notice is `SENDER head SEQ HASH`, `SENDER gone` or `SENDER note BYTES`, and is only a hint."""

    def __init__(self, topology: Topology, followers: Following) -> None:
        self._topology = topology
        self._followers = followers
        self._sender = secrets.token_hex(8).encode()
        self._subscriptions: dict[Address, Subscription] = {}
        self._subscription_of: dict[str, Subscription] = {}
        self._has_warned = False
        self._tasks = {asyncio.create_task(self._keep_up_with_masters())}
        # A Cluster would copy a plain PUBLISH to every node.
        self._publish, count = (
            (b"SPUBLISH", b"SHARDNUMSUB") if topology.is_cluster else (b"PUBLISH", b"NUMSUB")
        )
        self.script_arguments: Command = (self._publish, count, self._sender)

    def publication(self, stream: str, notice: bytes) -> Command:
        return self._publish, layout.log_key(stream), self._sender + b" " + notice

    def warn_if_forbidden(self, address: Address, reply: object) -> None:
        """Once is enough: play goes on, since heads are also checked on a timer."""
        if isinstance(reply, ResponseError) and _is_forbidden(reply) and not self._has_warned:
            self._has_warned = True
            log.warning(
                "Redis refuses publishing or subscribing, so servers that share it will lag each other by "
                f"up to {following.RECHECK_SECONDS:g} s. Add &{layout.PREFIX}* +@pubsub to its user's ACL.",
                cause=str(unavailable(address, reply)),
            )

    def is_subscribed(self, stream: str) -> bool:
        its_subscription = self._subscription_of.get(stream)
        return its_subscription is not None and stream in its_subscription.confirmed

    def subscribe(self, stream: str) -> None:
        address = self._topology.master_of(stream)
        if address not in self._subscriptions:
            connection = self._topology.url.connection(address)
            self._subscriptions[address] = Subscription(address, connection, self._topology.is_cluster)
            task = asyncio.create_task(self._listen(self._subscriptions[address]))
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)
        self._subscription_of[stream] = self._subscriptions[address]
        self._subscription_of[stream].add(stream)

    def unsubscribe(self, stream: str) -> None:
        if (its_subscription := self._subscription_of.pop(stream, None)) is not None:
            its_subscription.discard(stream)

    async def close(self) -> None:
        self._subscription_of.clear()
        for task in self._tasks:
            task.cancel()
        await asyncio.wait(self._tasks)

    async def _listen(self, subscription: Subscription) -> None:
        await subscription.run(self._followers.check_soon, self._on_notice)
        self._topology.refresh()
        self.warn_if_forbidden(subscription.address, subscription.refusal)
        is_forbidden = _is_forbidden(subscription.refusal)
        await asyncio.sleep(PAUSE_WHEN_FORBIDDEN if is_forbidden else PAUSE_BEFORE_RESUBSCRIBING)
        del self._subscriptions[subscription.address]
        for stream, its_subscription in list(self._subscription_of.items()):
            if its_subscription is subscription:
                self.subscribe(stream)

    async def _keep_up_with_masters(self) -> None:
        """A slot can move, or a master be replaced, without any connection of ours failing."""
        while True:
            await asyncio.sleep(following.RECHECK_SECONDS)
            self._topology.refresh()
            for stream, its_subscription in list(self._subscription_of.items()):
                if its_subscription.address != self._topology.master_of(stream):
                    self.unsubscribe(stream)
                    self.subscribe(stream)

    def _on_notice(self, stream: str, message: bytes) -> None:
        match message.split(b" ", 2):
            case [self._sender, *_]:
                pass
            case [_, b"note", note]:
                self._followers.report_note(stream, note)
            case [_, b"gone"]:
                self._followers.report_head(stream, None)
            case [_, b"head", head]:
                with suppress(ValueError):
                    seq, hash = head.decode().split()
                    self._followers.report_head(stream, Head(int(seq), hash))


def _is_forbidden(reply: ResponseError | None) -> bool:
    """As against a passing refusal, such as a Cluster's while a slot moves."""
    return isinstance(reply, NoPermissionError) or str(reply).startswith("unknown command")
