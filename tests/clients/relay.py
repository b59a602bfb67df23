"""A TCP relay on loopback that can lose a connection at an exact byte."""

import asyncio
from contextlib import suppress
from dataclasses import replace

from overbear_clients import Link


class Relay:
    def __init__(self, port: int) -> None:
        self.connections = 0
        self.passed = {"up": 0, "down": 0}
        self.blocked = False
        self._port = port
        self._allowance: dict[str, int] = {}
        self._writers: list[asyncio.StreamWriter] = []

    async def __aenter__(self) -> "Relay":
        self._server = await asyncio.start_server(self._connect, "127.0.0.1", 0)
        self.url = f"http://127.0.0.1:{self._server.sockets[0].getsockname()[1]}"
        return self

    async def __aexit__(self, *_: object) -> None:
        self._server.close()
        self.cut()

    def through(self, link: Link) -> Link:
        return replace(link, base=self.url)

    def cut_after(self, direction: str, count: int) -> None:
        """Let this many more bytes go `up` to the server or `down` from it, and then hang up on both."""
        self._allowance = {direction: count}

    def cut(self) -> None:
        self._allowance = {}
        while self._writers:
            self._writers.pop().close()

    async def _connect(self, from_client: asyncio.StreamReader, to_client: asyncio.StreamWriter) -> None:
        if self.blocked:
            to_client.close()
            return
        from_server, to_server = await asyncio.open_connection("127.0.0.1", self._port)
        self.connections += 1
        self._writers += [to_client, to_server]
        await asyncio.gather(
            self._pump("up", from_client, to_server), self._pump("down", from_server, to_client)
        )

    async def _pump(self, direction: str, source: asyncio.StreamReader, sink: asyncio.StreamWriter) -> None:
        with suppress(ConnectionError):
            while (data := await source.read(2**16)) and not sink.is_closing():
                allowed = self._allowance.get(direction, len(data))
                sink.write(data[:allowed])
                self.passed[direction] += len(data[:allowed])
                if allowed < len(data):
                    self.cut()
                elif direction in self._allowance:
                    self._allowance[direction] -= len(data)
        sink.close()
