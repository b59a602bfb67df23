"""One connection to one Redis, on which nothing is ever sent twice."""

import asyncio
from collections.abc import Callable, Sequence
from typing import Any

import hiredis
from redis.asyncio.connection import AbstractConnection
from redis.exceptions import RedisError, ResponseError

from overbear_server.store.protocol import Unavailable
from overbear_server.store.redis.url import Address

Command = Sequence[str | bytes | int]

TIMEOUT_SECONDS = 3.0

# redis-py's packer first checks each argument in Python, which costs more than the rest of an append.
_pack: Callable[[Any], bytes] = hiredis.pack_command


class RedisConnection:
    """A redis-py connection, used without its client, whose pool and retries are not wanted here."""

    def __init__(self, address: Address, connection: AbstractConnection) -> None:
        self.address = address
        self._connection = connection

    async def exchange(self, commands: Sequence[Command]) -> list[Any]:
        """Send commands in one write and give their replies, with an error in place of any that failed."""
        connection = self._connection
        packed = b"".join([_pack(tuple(command)) for command in commands])
        replies: list[Any] = []
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS) as deadline:
                if connection.is_connected and await self._was_dropped():
                    await self.close()
                await connection.send_packed_command(packed, check_health=False)
                for _ in commands:
                    if replies:
                        deadline.reschedule(asyncio.get_running_loop().time() + TIMEOUT_SECONDS)
                    try:
                        replies.append(await connection.read_response())
                    except ResponseError as error:
                        replies.append(error)
        except (RedisError, OSError) as error:
            await self.close()
            raise unavailable(self.address, error) from error
        return replies

    async def close(self) -> None:
        await self._connection.disconnect(nowait=True)

    async def _was_dropped(self) -> bool:
        """Whether Redis hung up while we were idle. Finding out first spares a command an unknown outcome."""
        try:
            return await self._connection.can_read()
        except RedisError:
            return True


def unavailable(address: Address, error: Exception) -> Unavailable:
    cause = f"no answer in {TIMEOUT_SECONDS:g} s" if isinstance(error, TimeoutError) else str(error)
    # An "unknown command" error goes on to quote the arguments, which may be a password or a fight's secrets.
    cause = cause.partition(", with args beginning with")[0]
    return Unavailable(f"Redis at {address}: {cause.rstrip('.')}")
