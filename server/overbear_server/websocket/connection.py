"""One WebSocket, from its handshake on.

websockets' sans-I/O layer does the parsing and the handshake. Driving it from plain callbacks spares each
connection the two tasks and the queue of the library's asyncio layer.
"""

import asyncio
from collections.abc import Callable, Sequence
from typing import Protocol, cast

from websockets.frames import BINARY, CONT, TEXT, CloseCode, Frame
from websockets.http11 import Request
from websockets.protocol import OPEN
from websockets.server import ServerProtocol
from websockets.typing import Subprotocol

from overbear_server import limits
from overbear_server.telemetry.metrics import Counters
from overbear_server.websocket.frames import is_utf8, least_size, lone_message
from overbear_server.websocket.outbox import Outbox
from overbear_server.wire.closing import Closing
from overbear_server.wire.encodings import ENCODINGS, JSON

HELD_BYTES = 16 * limits.KIB  # More is written at once, so that congestion shows before the next request.
CLOSE_SECONDS = 2
CLOSE_REASON_BYTES = 123  # RFC 6455, 5.5: a control frame holds 125 bytes, and the code takes two.


class Receiver(Protocol):
    """Whoever talks over a WebSocket."""

    def receive(self, payload: bytes) -> None: ...

    def drained(self) -> None:
        """The client is reading again."""

    def disconnected(self) -> None: ...


class Watched(Protocol):
    """A connection of either kind, as its owner sees it."""

    address: str

    def keep_alive(self) -> None:
        """Called every `PING_SECONDS`."""

    def shutdown(self) -> None:
        """The server is stopping."""

    def abort(self) -> None: ...


class Owner(Protocol):
    """Whoever counts and watches the open connections."""

    counters: Counters
    outbox: Outbox

    def add(self, connection: Watched) -> None: ...

    def remove(self, connection: Watched) -> None: ...


class Connection(asyncio.Protocol):
    __slots__ = (
        "_fragments",
        "_held",
        "_is_lost",
        "_is_text",
        "_largest_queued",
        "_new_receiver",
        "_owner",
        "_protocol",
        "_receiver",
        "_silent_pings",
        "_spare_frames",
        "_transport",
        "_unparsed",
        "address",
        "encoding",
        "is_congested",
        "is_open",
    )

    _transport: asyncio.Transport

    def __init__(self, owner: Owner, address: str, new_receiver: Callable[["Connection"], Receiver]) -> None:
        self.address = address
        self.encoding = JSON
        self.is_open = False
        self.is_congested = False
        self._owner, self._new_receiver = owner, new_receiver
        self._protocol = ServerProtocol(select_subprotocol=_choose_subprotocol, max_size=limits.MESSAGE_BYTES)
        self._receiver: Receiver | None = None
        self._fragments: bytearray | None = None
        self._is_text = False
        self._unparsed = 0
        """How much of a frame the parser may be holding. At 0, what comes next begins a frame."""
        self._is_lost = False
        self._silent_pings = 0
        self._spare_frames = 0
        self._largest_queued = 0
        self._held = b""

    # What the server does to a connection.

    def write(self, frames: bytes) -> None:
        """They go out by the loop's next turn, and before anything that is written later."""
        if self._held:
            self.send_held()
        self._held = frames
        if len(frames) > HELD_BYTES:
            self.send_held()
        else:
            self._owner.outbox.add(self)

    def send_held(self) -> None:
        frames, self._held = self._held, b""
        if not (frames and self.is_open):
            return
        self._transport.write(frames)
        if self.is_congested:
            self._largest_queued = max(self._largest_queued, len(frames))
            if self._is_too_far_behind():
                self._owner.counters.slow_readers += 1
                self.abort()  # A close frame would wait behind everything that it has not read.

    def _is_too_far_behind(self) -> bool:
        """One message is left out of the count, or a large view would drop even the quickest reader."""
        return self._transport.get_write_buffer_size() - self._largest_queued > limits.QUEUED_BYTES

    def close(self, code: Closing, reason: str) -> None:
        if self.is_open:
            self._protocol.send_close(code, reason.encode()[:CLOSE_REASON_BYTES].decode(errors="ignore"))
            self._transport.resume_reading()
            self._flush()

    def shutdown(self) -> None:
        self.close(Closing.RESTARTING, "The server is stopping.")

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
        self._owner.add(self)

    def data_received(self, data: bytes) -> None:
        if self._receiver is None:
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
        self.is_congested, self._largest_queued = False, 0
        if self._receiver is not None:
            asyncio.get_running_loop().call_soon(self._receiver.drained)

    def connection_lost(self, _error: Exception | None) -> None:
        self.is_open, self._is_lost = False, True
        self._owner.remove(self)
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
                self._shake_hands(event)
        if protocol.writes:
            self._flush()

    def _shake_hands(self, request: Request) -> None:
        self._protocol.send_response(self._protocol.accept(request))
        request.headers.clear()  # The parser holds on to the request for as long as the socket is open.
        if self._protocol.state is OPEN:
            self.encoding = ENCODINGS.get(self._protocol.subprotocol or "", JSON)
            self.is_open = True
            self._receiver = self._new_receiver(self)

    def _take_frame(self, frame: Frame) -> None:
        opcode = frame.opcode
        if opcode is not TEXT and opcode is not BINARY:
            self._spare_frames += 1
            if self._spare_frames > limits.SPARE_FRAMES:
                self.abort()
            if opcode is not CONT:
                return
        else:
            self._is_text = opcode is TEXT
        payload = frame.data
        if self._fragments is not None:
            self._fragments += payload
            payload = self._fragments
        if not frame.fin:
            self._fragments = self._fragments or bytearray(payload)
            return
        self._fragments = None
        if self.is_open and self._receiver is not None:
            self._deliver(self._receiver, bytes(payload))

    def _deliver(self, receiver: Receiver, message: bytes) -> None:
        if self._is_text and not is_utf8(message):
            self._protocol.fail(CloseCode.INVALID_DATA, "A text message must be UTF-8.")  # RFC 6455, 8.1.
            self._flush()
        else:
            receiver.receive(message)

    def _flush(self) -> None:
        self.send_held()
        protocol = self._protocol
        for data in protocol.data_to_send():
            if self._is_lost or self._transport.is_closing():
                return
            if data:
                self._transport.write(data)
            else:
                # Closing outright while the client still sends would reset it, and lose our last words.
                self._transport.write_eof()
        if protocol.state is not OPEN:
            self.is_open = False
            asyncio.get_running_loop().call_later(CLOSE_SECONDS, self.abort)
        elif self.is_congested and self._is_too_far_behind():
            self.abort()


def _choose_subprotocol(_protocol: ServerProtocol, offered: Sequence[Subprotocol]) -> Subprotocol | None:
    return next((name for name in offered if name in ENCODINGS), None)
