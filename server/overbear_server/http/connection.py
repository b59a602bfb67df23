"""One HTTP connection: uvicorn's protocol, with the bounds that it lacks.

What is overridden here is internal to uvicorn, which is why pyproject.toml bounds its version.
"""

import asyncio
import sys

import h11
from starlette.datastructures import Headers
from starlette.responses import Response
from uvicorn.config import Config
from uvicorn.protocols.http.h11_impl import STATUS_PHRASES, H11Protocol
from uvicorn.server import ServerState

from overbear_server import limits
from overbear_server.access.client_address import visitor_address
from overbear_server.http.bodies import BoundedBody, has_body
from overbear_server.http.handshakes import Handshakes
from overbear_server.http.open_connections import OpenConnections
from overbear_server.http.responses import CLOSE, StandardHeaders, add_standard_headers, plain
from overbear_server.settings import Settings
from overbear_server.websocket.connection import CLOSE_SECONDS

WEBSOCKET_PATH = "/ws"
_HANDSHAKE_HEADERS = (b"connection", b"upgrade", b"sec-websocket-")
_HEAD_TOO_LARGE = (
    f"A request may have {limits.HEADERS} headers, and {limits.HEAD_BYTES // limits.KIB} KiB of them. "
    "In a browser, clear this site's cookies."
)


class HttpConnection(H11Protocol):
    def __init__(
        self,
        config: Config,
        state: ServerState,
        settings: Settings,
        connections: OpenConnections,
        handshakes: Handshakes,
    ) -> None:
        super().__init__(config, state, app_state={})
        self.address = self._peer = ""
        self._settings, self._open, self._handshakes = settings, connections, handshakes
        self._idle_turns = self._unsent = 0

    # What the server does to a connection.

    def keep_alive(self) -> None:
        """Ends a connection whose request never comes whole, or whose response is not being read."""
        is_being_answered = self.cycle and not self.cycle.response_complete and not self.flow.write_paused
        before, self._unsent = self._unsent, self.transport.get_write_buffer_size()
        self._idle_turns = 0 if is_being_answered or self._unsent < before else self._idle_turns + 1
        if self._idle_turns > limits.SILENT_PINGS:
            self.abort()

    def shutdown(self) -> None:
        self.abort()

    def abort(self) -> None:
        self._abandon_request()
        self.transport.abort()

    # What the event loop tells it.

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        transport.set_write_buffer_limits(high=limits.CONGESTED_BYTES)
        self.address = self._peer = self.client[0] if self.client else ""
        self._open.add(self)
        if not self._open.has_room_to_hear(self._peer):
            self.abort()

    def data_received(self, data: bytes) -> None:
        if self.conn.their_state is not h11.ERROR:
            super().data_received(data)

    def resume_writing(self) -> None:
        self._idle_turns = 0
        super().resume_writing()

    def connection_lost(self, exc: Exception | None) -> None:
        self._open.remove(self)
        super().connection_lost(exc)

    # What uvicorn asks of it.

    def _should_upgrade(self) -> bool:
        """Asked once for each request, as soon as its head is read: the place to choose who answers it."""
        self._idle_turns = 0
        headers = Headers(raw=self.headers)
        # A proxy sends many visitors' requests over one connection.
        self._open.readdress(self, visitor_address(self._peer, headers, self._settings.proxies))
        self.scope["client"] = (self.address, 0)
        refusal = self._refusal(headers)
        if refusal is None and self.scope["path"] == WEBSOCKET_PATH:
            is_upgrade = self._get_upgrade() == b"websocket"
            refusal = self._handshakes.refusal(headers, self.scope["query_string"], is_upgrade=is_upgrade)
            if refusal is None:
                return True
        self.app = StandardHeaders(BoundedBody(refusal or self.config.loaded_app, self._open.bodies))
        return False

    def handle_websocket_upgrade(self, event: h11.Request) -> None:
        # websockets parses these again, and would refuse a header of over 8 KiB, such as a host's cookies.
        self.headers = [(name, value) for name, value in self.headers if name.startswith(_HANDSHAKE_HEADERS)]
        self.app_state["address"] = self.address
        self._open.remove(self)
        super().handle_websocket_upgrade(event)
        # Earlier responses may be unread still, and a transport says so only once.
        if self.flow.write_paused:
            self.transport.get_protocol().pause_writing()

    def send_400_response(self, msg: str) -> None:
        """Called while h11's error is being handled. uvicorn's own reply has none of our headers."""
        self._abandon_request()
        if self.conn.our_state in (h11.IDLE, h11.SEND_RESPONSE):
            is_too_large = getattr(sys.exception(), "error_status_hint", 400) == 431
            self._write(plain(431, _HEAD_TOO_LARGE, CLOSE) if is_too_large else plain(400, msg, CLOSE))
        # Closing outright while the client still sends would reset it, and lose our last words.
        self.transport.write_eof()
        self.loop.call_later(CLOSE_SECONDS, self.abort)

    def _refusal(self, headers: Headers) -> Response | None:
        if self._open.is_full():
            return plain(503, "This server is full. Try again in a while.", {"Retry-After": "10", **CLOSE})
        if self._open.has_too_many(self.address):
            return plain(429, "There are too many connections from your address.", CLOSE)
        if len(self.scope["raw_path"]) + len(self.scope["query_string"]) > limits.URL_BYTES:
            return plain(414, f"An address may be {limits.URL_BYTES // limits.KIB} KiB long.", CLOSE)
        # h11 bounds only a head that is still incomplete, and not one that a single read brings.
        size = sum(len(name) + len(value) for name, value in self.headers)
        if len(self.headers) > limits.HEADERS or size > limits.HEAD_BYTES:
            return plain(431, _HEAD_TOO_LARGE, CLOSE)
        if self.scope["method"] in ("GET", "HEAD") and has_body(headers):
            return plain(400, "A GET or HEAD request has no body.")
        return None

    def _abandon_request(self) -> None:
        """Whatever its route still sends is dropped."""
        if self.cycle:
            self.cycle.disconnected = True

    def _write(self, response: Response) -> None:
        add_standard_headers(response.headers)
        status = response.status_code
        head = h11.Response(status_code=status, headers=response.raw_headers, reason=STATUS_PHRASES[status])
        self.transport.write(self.conn.send(head) + response.body)
