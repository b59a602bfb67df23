"""A relay on loopback that a test can put between two of its own processes, to lose a reply."""

import asyncio
from contextlib import suppress
from typing import Self


class Relay:
    def __init__(self, to_port: int) -> None:
        self.port = 0
        self.replies_lost = 0
        self._to_port = to_port
        self._doomed: bytes | None = None
        self._open: set[asyncio.StreamWriter] = set()
        self._carrying: set[asyncio.Task] = set()

    async def __aenter__(self) -> Self:
        self._server = await asyncio.start_server(self._carry, "127.0.0.1", 0)
        self.port = self._server.sockets[0].getsockname()[1]
        return self

    async def __aexit__(self, *_: object) -> None:
        self._server.close()
        for writer in self._open:
            writer.transport.abort()
        await asyncio.gather(*self._carrying)

    def lose_the_reply_to(self, marker: bytes) -> None:
        """Deliver the next request that holds `marker`, and hang up in place of its reply."""
        self._doomed = marker

    async def _carry(self, from_client: asyncio.StreamReader, to_client: asyncio.StreamWriter) -> None:
        self._carrying.add(asyncio.current_task())
        from_server, to_server = await asyncio.open_connection("127.0.0.1", self._to_port)
        self._open |= {to_client, to_server}
        losing = False

        async def requests() -> None:
            nonlocal losing
            with suppress(OSError):
                while self._server.is_serving() and (data := await from_client.read(65536)):
                    if self._doomed and self._doomed in data:
                        self._doomed, losing = None, True
                    to_server.write(data)
            to_server.close()

        async def replies() -> None:
            with suppress(OSError):
                while (data := await from_server.read(65536)) and not losing:
                    to_client.write(data)
            self.replies_lost += losing
            to_client.close()

        await asyncio.gather(requests(), replies())
        self._open -= {to_client, to_server}
