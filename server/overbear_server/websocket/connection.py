"""One TCP connection: a single HTTP exchange, or a WebSocket.

websockets' sans-I/O layer does the parsing and the handshake. Driving it from plain callbacks spares each
connection the two tasks and the queue of the library's asyncio layer.
"""

import asyncio
from collections.abc import Sequence
from typing import BinaryIO, Protocol, cast

from websockets.exceptions import InvalidMessage
from websockets.frames import BINARY, CONT, TEXT, Frame
from websockets.http11 import Request
from websockets.protocol import CONNECTING, OPEN
from websockets.server import ServerProtocol
from websockets.typing import Subprotocol

from overbear_server import limits
from overbear_server.http.responses import PLAIN_TEXT, Reply
from overbear_server.telemetry.metrics import Counters
from overbear_server.websocket.frames import least_size, lone_message
from overbear_server.wire.closing import Closing
from overbear_server.wire.encodings import ENCODINGS, JSON

CLOSE_SECONDS = 2
CLOSE_REASON_BYTES = 123  # RFC 6455, 5.5: a control frame holds 125 bytes, and the code takes two.
_NO_BODIES = b"This server takes GET and HEAD requests, without a body.\n"


class Receiver(Protocol):
    """Whoever talks over a WebSocket."""

    def receive(self, payload: bytes) -> None: ...

    def drained(self) -> None:
        """The client is reading again."""

    def disconnected(self) -> None: ...


class Owner(Protocol):
    """Whoever accepted a connection."""

    counters: Counters

    def opened(self, connection: "Connection") -> None: ...

    def requested(self, connection: "Connection", request: Request) -> None:
        """Must lead to `upgrade` or `respond`."""

    def closed(self, connection: "Connection") -> None: ...


class Connection(asyncio.Protocol):
    _transport: asyncio.Transport

    def __init__(self, owner: Owner) -> None:
        self.address = ""
        self.encoding = JSON
        self.is_open = False
        self.is_congested = False
        self._owner = owner
        self._protocol = ServerProtocol(select_subprotocol=_choose_subprotocol, max_size=limits.MESSAGE_BYTES)
        self._receiver: Receiver | None = None
        self._fragments: bytearray | None = None
        self._unparsed = 0
        """How much of a frame the parser may be holding. At 0, what comes next begins a frame."""
        self._download: BinaryIO | None = None
        self._is_awaited = False
        self._is_lost = False
        self._silent_pings = 0
        self._spare_frames = 0

    # What the server does to a connection.

    def upgrade(self, request: Request, receiver: Receiver) -> None:
        self._is_awaited = False
        self._protocol.send_response(self._protocol.accept(request))
        if self._protocol.state is OPEN:
            self.encoding = ENCODINGS.get(self._protocol.subprotocol or "", JSON)
            self.is_open = True
            self._receiver = receiver
        self._flush()

    def respond(self, reply: Reply, *, with_body: bool = True) -> None:
        """Sends the reply and closes. A file goes out as fast as the client reads it."""
        self._is_awaited = False
        if self._is_lost or self._transport.is_closing():
            reply.discard()
            return
        self._transport.write(reply.head())
        if not with_body:
            reply.discard()
        elif isinstance(reply.body, bytes):
            self._transport.write(reply.body)
        else:
            self._download = reply.body
        self._send_download()

    def write(self, frames: bytes) -> None:
        if not self.is_open:
            return
        self._transport.write(frames)
        if self.is_congested and self._transport.get_write_buffer_size() > limits.QUEUED_BYTES:
            self._owner.counters.slow_readers += 1
            self.abort()  # A close frame would wait behind everything that it has not read.

    def close(self, code: Closing, reason: str) -> None:
        if self.is_open:
            self._protocol.send_close(code, reason.encode()[:CLOSE_REASON_BYTES].decode(errors="ignore"))
            self._transport.resume_reading()
            self._flush()
        elif self._protocol.state is CONNECTING:
            self.abort()

    def abort(self) -> None:
        self.is_open = False
        if not self._is_lost:
            self._transport.abort()

    def pause_reading(self) -> None:
        if self.is_open:
            self._transport.pause_reading()

    def resume_reading(self) -> None:
        if self.is_open:
            self._transport.resume_reading()

    def keep_alive(self) -> None:
        """Called every `PING_SECONDS`. Also ends handshakes and downloads that make no progress."""
        if self._is_awaited:
            return
        self._silent_pings += 1
        self._spare_frames = 0
        if self._silent_pings > limits.SILENT_PINGS:
            self.abort()
        elif self.is_open:
            self._protocol.send_ping(b"")
            self._flush()

    # What the event loop tells it.

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._transport.set_write_buffer_limits(high=limits.CONGESTED_BYTES)
        self.address = (transport.get_extra_info("peername") or [""])[0]
        self._owner.opened(self)

    def data_received(self, data: bytes) -> None:
        if self._receiver is None:
            if not self._is_awaited and self._download is None:
                self._parse(data)
            return
        self._silent_pings = 0
        is_between_messages = self.is_open and not self._unparsed and self._fragments is None
        if is_between_messages and (payload := lone_message(data)) is not None:
            self._receiver.receive(payload)
        else:
            self._unparsed += len(data)
            self._parse(data)

    def pause_writing(self) -> None:
        self.is_congested = True

    def resume_writing(self) -> None:
        self.is_congested = False
        if self._download is not None:
            self._silent_pings = 0
            # The transport is in the middle of a write of its own, and must not be closed from there.
            asyncio.get_running_loop().call_soon(self._send_download)
        elif self._receiver is not None:
            asyncio.get_running_loop().call_soon(self._receiver.drained)

    def connection_lost(self, _error: Exception | None) -> None:
        self.is_open, self._is_lost = False, True
        if self._download is not None:
            self._download.close()
        self._owner.closed(self)
        receiver, self._receiver = self._receiver, None
        if receiver is not None:
            receiver.disconnected()

    def _parse(self, data: bytes) -> None:
        protocol = self._protocol
        protocol.receive_data(data)
        for event in protocol.events_received():
            if isinstance(event, Frame):
                self._unparsed -= least_size(event)
                self._take_frame(event)
            elif isinstance(event, Request):
                self._is_awaited = True
                self._owner.requested(self, event)
        if protocol.writes:
            self._flush()

    def _take_frame(self, frame: Frame) -> None:
        opcode = frame.opcode
        if opcode is not TEXT and opcode is not BINARY:
            self._spare_frames += 1
            if self._spare_frames > limits.SPARE_FRAMES:
                self.abort()
            if opcode is not CONT:
                return
        payload = frame.data
        if self._fragments is not None:
            self._fragments += payload
            payload = self._fragments
        if not frame.fin:
            self._fragments = self._fragments or bytearray(payload)
            return
        self._fragments = None
        if self.is_open and self._receiver is not None:
            self._receiver.receive(bytes(payload))

    def _flush(self) -> None:
        protocol = self._protocol
        for data in protocol.data_to_send():
            if self._is_lost or self._transport.is_closing():
                return
            if data:
                self._transport.write(data)
                continue
            if protocol.state is CONNECTING and _is_unanswered(protocol):
                self._transport.write(Reply(400, PLAIN_TEXT, _NO_BODIES).head() + _NO_BODIES)
            # Closing outright while the client still sends would reset it, and lose our last words.
            self._transport.write_eof()
        if protocol.state is not OPEN:
            self.is_open = False
            asyncio.get_running_loop().call_later(CLOSE_SECONDS, self.abort)
        elif self.is_congested and self._transport.get_write_buffer_size() > limits.QUEUED_BYTES:
            self.abort()

    def _send_download(self) -> None:
        if self._is_lost:
            return
        if self._download is not None and (chunk := self._download.read(limits.CONGESTED_BYTES)):
            self._transport.write(chunk)
            if not self.is_congested:
                asyncio.get_running_loop().call_soon(self._send_download)
        else:
            self._transport.close()


def _choose_subprotocol(_protocol: ServerProtocol, offered: Sequence[Subprotocol]) -> Subprotocol | None:
    return next((name for name in offered if name in ENCODINGS), None)


def _is_unanswered(protocol: ServerProtocol) -> bool:
    """websockets hangs up in silence on what it cannot parse, which includes any request with a body."""
    return isinstance(protocol.handshake_exc, InvalidMessage)
