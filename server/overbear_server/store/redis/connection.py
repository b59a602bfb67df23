"""One connection to one Redis, on which nothing is ever sent twice."""

import asyncio
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import hiredis
from redis._parsers import _AsyncHiredisParser
from redis.asyncio.connection import AbstractConnection
from redis.exceptions import RedisError, ResponseError

from overbear_server.store.protocol import Unavailable
from overbear_server.store.redis.url import Address

Command = Sequence[str | bytes | int]

TIMEOUT_SECONDS = 3.0
"""How long Redis may be silent. A reply may take any time, so long as it keeps coming."""
SLOWEST_BYTES_A_SECOND = 64 * 1024
"""Redis cannot answer what it has not yet received, so sending is given time as well."""

# redis-py's packer first checks each argument in Python, which costs more than the rest of an append.
_pack: Callable[[Any], bytes] = hiredis.pack_command


class _ReportingParser(_AsyncHiredisParser):
    """Tells of each wait for more bytes. redis-py's own timeout covers a whole reply."""

    def __init__(self, on_wait: Callable[[], None], socket_read_size: int) -> None:
        super().__init__(socket_read_size)
        self._on_wait = on_wait

    def read_from_socket(self) -> Any:
        self._on_wait()
        return super().read_from_socket()  # type: ignore[no-untyped-call]


class RedisConnection:
    """A redis-py connection, used without its client, whose pool and retries are not wanted here."""

    def __init__(self, address: Address, connection: AbstractConnection) -> None:
        self.address = address
        self._connection = connection
        self._deadline: asyncio.Timeout | None = None
        self._patience = TIMEOUT_SECONDS
        self._waits = 0
        connection.set_parser(partial(_ReportingParser, self._extend_deadline))  # type: ignore[arg-type]

    async def is_open(self) -> bool:
        """False too if Redis hung up while we were idle. Asking first spares a command an unknown outcome."""
        try:
            if not self._connection.is_connected:
                return False
            if not await self._connection.can_read():
                return True
        except (RedisError, OSError):
            pass
        await self.close()
        return False

    async def exchange(self, commands: Sequence[Command]) -> list[Any]:
        """Send commands in one write and give their replies, with an error in place of any that failed."""
        connection = self._connection
        packed = b"".join([_pack(tuple(command)) for command in commands])
        self._patience, self._waits = TIMEOUT_SECONDS + len(packed) / SLOWEST_BYTES_A_SECOND, 0
        replies: list[Any] = []
        try:
            async with asyncio.timeout(self._patience) as self._deadline:
                await connection.send_packed_command(packed, check_health=False)
                for _ in commands:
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

    def _extend_deadline(self) -> None:
        """Every wait but the first comes just after Redis has sent something."""
        self._waits += 1
        if self._waits > 1 and self._deadline is not None and not self._deadline.expired():
            self._deadline.reschedule(asyncio.get_running_loop().time() + self._patience)


def read_info(reply: Any) -> dict[str, str]:
    """The fields in a reply to INFO, or none if it was refused."""
    lines = reply.decode(errors="replace").splitlines() if isinstance(reply, bytes) else []
    return dict(line.split(":", 1) for line in lines if ":" in line)


def unavailable(address: Address, error: Exception) -> Unavailable:
    cause = f"no answer in {TIMEOUT_SECONDS:g} s" if isinstance(error, TimeoutError) else str(error)
    # An "unknown command" error goes on to quote the arguments, which may be a password or a fight's secrets.
    cause = cause.partition(", with args beginning with")[0]
    return Unavailable(f"Redis at {address}: {cause.rstrip('.')}")
