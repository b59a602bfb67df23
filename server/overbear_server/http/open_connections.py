"""Every connection of one process: how many there may be, and one timer that watches them all."""

import asyncio
from collections import Counter

from overbear_server import limits
from overbear_server.access.client_address import LOCAL, is_proxy
from overbear_server.background import Background
from overbear_server.http.bodies import BodiesInFlight
from overbear_server.settings import Settings
from overbear_server.telemetry.metrics import Counters
from overbear_server.websocket.connection import CLOSE_SECONDS, Watched
from overbear_server.websocket.outbox import Outbox


class OpenConnections:
    def __init__(self, settings: Settings, counters: Counters) -> None:
        self.counters = counters
        self.outbox = Outbox()
        self.bodies = BodiesInFlight()
        self._settings = settings
        # A wheel with a spoke for each second, so that the pings are spread out.
        self._spokes: list[dict[Watched, None]] = [{} for _ in range(limits.PING_SECONDS)]
        self._spoke_of: dict[Watched, dict[Watched, None]] = {}
        self._by_address = Counter[str]()
        self._background = Background()
        self._background.start(self._keep_alive())

    def add(self, connection: Watched) -> None:
        spoke = self._spoke_of[connection] = min(self._spokes, key=len)
        spoke[connection] = None
        self._by_address[connection.address] += 1
        self.counters.connections += 1

    def remove(self, connection: Watched) -> None:
        del self._spoke_of.pop(connection)[connection]
        self._uncount(connection.address)
        self.counters.connections -= 1

    def readdress(self, connection: Watched, address: str) -> None:
        self._uncount(connection.address)
        connection.address = address
        self._by_address[address] += 1

    def is_full(self, spare: int = 0) -> bool:
        return self.counters.connections > self._settings.connections + spare

    def has_too_many(self, address: str, spare: int = 0) -> bool:
        is_limited = self._settings.rate_limit > 0 and address != LOCAL
        return is_limited and self._by_address[address] > limits.CONNECTIONS_AN_ADDRESS + spare

    def has_room_to_hear(self, peer: str) -> bool:
        """Without this, sockets that never send a request could use up the process's files."""
        spare = limits.SPARE_CONNECTIONS
        is_crowding = self.has_too_many(peer, spare) and not is_proxy(peer, self._settings.proxies)
        return not (self.is_full(spare) or is_crowding)

    async def close(self) -> None:
        await self._background.stop()
        for connection in list(self._spoke_of):
            connection.shutdown()
        deadline = asyncio.get_running_loop().time() + CLOSE_SECONDS
        while self._spoke_of and asyncio.get_running_loop().time() < deadline:
            await asyncio.sleep(0.01)
        for connection in list(self._spoke_of):
            connection.abort()

    def _uncount(self, address: str) -> None:
        self._by_address[address] -= 1
        if not self._by_address[address]:
            del self._by_address[address]

    async def _keep_alive(self) -> None:
        while True:
            for spoke in self._spokes:
                await asyncio.sleep(1)
                for connection in list(spoke):
                    connection.keep_alive()
