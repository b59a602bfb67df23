"""One process's port: uvicorn speaks HTTP on each connection, until it becomes a WebSocket.

uvicorn's own `Server` is not used, since the sockets, signals and workers are ours.
"""

import asyncio
import contextlib
from collections.abc import Callable
from typing import Any, cast

from starlette.types import ASGIApp, Receive, Scope, Send
from uvicorn.config import Config
from uvicorn.server import ServerState

from overbear_server import limits
from overbear_server.http.connection import HttpConnection
from overbear_server.http.handshakes import Handshakes
from overbear_server.http.open_connections import OpenConnections
from overbear_server.settings import Settings
from overbear_server.telemetry.metrics import Counters
from overbear_server.websocket.connection import Connection, Receiver


class Listener:
    def __init__(
        self,
        settings: Settings,
        counters: Counters,
        app: ASGIApp,
        new_session: Callable[[Connection], Receiver],
    ) -> None:
        self.counters = counters
        self._settings, self._app, self._new_session = settings, app, new_session
        self._connections = OpenConnections(settings, counters)
        self._handshakes = Handshakes(settings.public_url)
        self._state = ServerState()
        self._config = Config(
            self._answer,
            interface="asgi3",
            http=HttpConnection,
            ws=cast(type[asyncio.Protocol], self._new_websocket),
            h11_max_incomplete_event_size=limits.HEAD_BYTES,
            timeout_keep_alive=limits.KEEP_ALIVE_SECONDS,
            proxy_headers=False,
            workers=1,  # Or it would read WEB_CONCURRENCY.
            access_log=False,  # Someone may have pasted a token into an address.
            log_level="error",  # Its warnings are of strangers' bad requests.
            log_config=None,
        )
        self._config.load()

    def accept(self) -> asyncio.Protocol:
        return HttpConnection(self._config, self._state, self._settings, self._connections, self._handshakes)

    async def close(self) -> None:
        await self._connections.close()
        for request in self._state.tasks:
            request.cancel()
        await asyncio.gather(*self._state.tasks, return_exceptions=True)

    async def _answer(self, scope: Scope, receive: Receive, send: Send) -> None:
        with contextlib.suppress(asyncio.CancelledError):  # uvicorn would log `close` as a fault.
            await self._app(scope, receive, send)

    def _new_websocket(self, *, app_state: dict[str, Any], **_: object) -> Connection:
        """uvicorn gives the transport to what this returns, and then the handshake's bytes."""
        return Connection(self._connections, app_state["address"], self._new_session)
