"""A TCP relay on loopback that a test puts before one of its own servers, to lose what a network might."""

import asyncio
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Self

from overbear_clients import Link


@dataclass
class _Connection:
    to_client: asyncio.StreamWriter
    to_server: asyncio.StreamWriter
    loses_next_reply: bool = False


class Relay:
    """Bytes go `up` to the server, and `down` from it."""

    def __init__(self, to_port: int, bytes_a_second: int | None = None) -> None:
        self.port = 0
        self.blocked = False
        self.connections = 0
        self.passed = {"up": 0, "down": 0}
        self.replies_lost = 0
        self._to_port, self._bytes_a_second = to_port, bytes_a_second
        self._allowance: dict[str, int] = {}
        self._marker: bytes | None = None
        self._open: dict[asyncio.Task, _Connection] = {}

    async def __aenter__(self) -> Self:
        self._server = await asyncio.start_server(self._connect, "127.0.0.1", 0)
        self.port = self._server.sockets[0].getsockname()[1]
        return self

    async def __aexit__(self, *_: object) -> None:
        self._server.close()
        for writer in self._writers():
            writer.transport.abort()
        await asyncio.gather(*self._open)

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    def through(self, link: Link) -> Link:
        return replace(link, base=self.url)

    def cut(self) -> None:
        self._allowance = {}
        for writer in self._writers():
            writer.close()

    def cut_after(self, direction: str, count: int) -> None:
        """Lets this many more bytes go `up` or `down`, and then hangs up on everyone."""
        self._allowance = {direction: count}

    def lose_the_reply_to(self, marker: bytes) -> None:
        """Delivers the next request that holds `marker`, and hangs up in place of its reply."""
        self._marker = marker

    def _writers(self) -> Iterator[asyncio.StreamWriter]:
        for connection in self._open.values():
            yield from (connection.to_client, connection.to_server)

    async def _connect(self, from_client: asyncio.StreamReader, to_client: asyncio.StreamWriter) -> None:
        if self.blocked:
            to_client.close()
            return
        from_server, to_server = await asyncio.open_connection("127.0.0.1", self._to_port)
        self.connections += 1
        connection = self._open[asyncio.current_task()] = _Connection(to_client, to_server)
        await asyncio.gather(self._send_up(from_client, connection), self._send_down(from_server, connection))
        del self._open[asyncio.current_task()]

    async def _send_up(self, from_client: asyncio.StreamReader, connection: _Connection) -> None:
        with suppress(OSError):
            while self._server.is_serving() and (data := await self._read(from_client)):
                if self._marker and self._marker in data:
                    self._marker, connection.loses_next_reply = None, True
                self._pass("up", data, connection.to_server)
        connection.to_server.close()

    async def _send_down(self, from_server: asyncio.StreamReader, connection: _Connection) -> None:
        with suppress(OSError):
            while (data := await self._read(from_server)) and not connection.loses_next_reply:
                self._pass("down", data, connection.to_client)
        self.replies_lost += connection.loses_next_reply
        connection.to_client.close()

    async def _read(self, source: asyncio.StreamReader) -> bytes:
        if self._bytes_a_second is None:
            return await source.read(2**16)
        data = await source.read(self._bytes_a_second // 50)
        await asyncio.sleep(len(data) / self._bytes_a_second)
        return data

    def _pass(self, direction: str, data: bytes, sink: asyncio.StreamWriter) -> None:
        if sink.is_closing():
            return
        allowed = data[: self._allowance.get(direction)]
        sink.write(allowed)
        self.passed[direction] += len(allowed)
        if len(allowed) < len(data):
            self.cut()
        elif direction in self._allowance:
            self._allowance[direction] -= len(data)
