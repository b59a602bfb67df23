"""Every connection of one process: who is let in, and one timer that keeps them all alive."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable

import structlog
from websockets.http11 import Request

from overbear_server import limits
from overbear_server.access.client_address import LOCAL, is_own_origin, is_proxy, visitor_address
from overbear_server.background import Background
from overbear_server.http.responses import Reply, plain
from overbear_server.settings import Settings
from overbear_server.telemetry.metrics import Counters
from overbear_server.websocket.connection import CLOSE_SECONDS, Connection, Receiver
from overbear_server.wire.closing import Closing

log = structlog.get_logger()


class Listener:
    def __init__(
        self,
        settings: Settings,
        counters: Counters,
        converse: Callable[[Connection], Receiver],
        route: Callable[[Request, str], Awaitable[Reply]],
    ) -> None:
        self.counters = counters
        self._settings, self._converse, self._route = settings, converse, route
        # A wheel with a spoke for each second, so that the pings are spread out.
        self._spokes: list[dict[Connection, None]] = [{} for _ in range(limits.PING_SECONDS)]
        self._spoke_of: dict[Connection, int] = {}
        self._accepted = 0
        self._by_address = Counter[str]()
        self._background = Background()
        self._background.start(self._keep_alive())

    def accept(self) -> Connection:
        return Connection(self)

    def opened(self, connection: Connection) -> None:
        self._accepted += 1
        spoke = self._spoke_of[connection] = self._accepted % len(self._spokes)
        self._spokes[spoke][connection] = None
        self._by_address[connection.address] += 1
        self.counters.connections += 1
        # Without this, sockets that never send a request could use up the process's files.
        spare = limits.SPARE_CONNECTIONS
        if self.counters.connections > self._settings.connections + spare or (
            self._has_too_many(connection.address, spare)
            and not is_proxy(connection.address, self._settings.proxies)
        ):
            connection.abort()

    def closed(self, connection: Connection) -> None:
        del self._spokes[self._spoke_of.pop(connection)][connection]
        self._uncount(connection.address)
        self.counters.connections -= 1

    def requested(self, connection: Connection, request: Request) -> None:
        self._uncount(connection.address)
        connection.address = visitor_address(connection.address, request.headers, self._settings.proxies)
        self._by_address[connection.address] += 1

        if self.counters.connections > self._settings.connections:
            connection.respond(
                plain(503, "This server is full. Try again in a while.", {"Retry-After": "10"})
            )
        elif self._has_too_many(connection.address):
            connection.respond(plain(429, "There are too many connections from your address."))
        elif request.path.partition("?")[0] != "/ws":
            self._background.start(self._answer(connection, request))
        elif is_own_origin(request.headers, self._settings.public_url):
            connection.upgrade(request, self._converse(connection))
        else:
            connection.respond(
                plain(403, "That origin is not this server's. Behind a proxy, set --public-url.")
            )

    async def close(self) -> None:
        await self._background.stop()
        for connection in list(self._spoke_of):
            connection.close(Closing.RESTARTING, "The server is stopping.")
        deadline = asyncio.get_running_loop().time() + CLOSE_SECONDS
        while self._spoke_of and asyncio.get_running_loop().time() < deadline:
            await asyncio.sleep(0.01)
        for connection in list(self._spoke_of):
            connection.abort()

    def _has_too_many(self, address: str, spare: int = 0) -> bool:
        is_limited = self._settings.rate_limit > 0 and address != LOCAL
        return is_limited and self._by_address[address] > limits.CONNECTIONS_AN_ADDRESS + spare

    def _uncount(self, address: str) -> None:
        self._by_address[address] -= 1
        if not self._by_address[address]:
            del self._by_address[address]

    async def _answer(self, connection: Connection, request: Request) -> None:
        try:
            reply = await self._route(request, connection.address)
        except Exception:
            log.exception("a page could not be served")
            reply = plain(500, "The server failed at this. Its log has the cause.")
        connection.respond(reply, with_body=request.method != "HEAD")

    async def _keep_alive(self) -> None:
        while True:
            for spoke in self._spokes:
                await asyncio.sleep(1)
                for connection in list(spoke):
                    connection.keep_alive()
