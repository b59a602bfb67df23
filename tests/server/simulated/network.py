"""A WebSocket to a server in this process. Like TCP it keeps order; it loses messages by being cut."""

import asyncio
import json
from collections import deque

from websockets.client import ClientProtocol
from websockets.frames import PING, TEXT, Frame
from websockets.http11 import Response
from websockets.uri import parse_uri


class SimulatedSocket:
    """The transport at the server's end, and the socket at the client's."""

    def __init__(self, server_end: asyncio.Protocol, faults, address: str = "127.0.0.1") -> None:
        self._address = address
        self.is_cut = False
        self.status: int | None = None
        self.pinged_at: list[float] = []
        self._server_end, self._faults = server_end, faults
        self._loop = asyncio.get_running_loop()
        self._protocol = ClientProtocol(parse_uri("ws://server/ws"))
        self._received = asyncio.Queue()
        self._up, self._down = deque(), deque()
        server_end.connection_made(self)
        self._protocol.send_request(self._protocol.connect())
        self._flush()

    def send(self, message) -> None:
        if not self.is_cut:
            self._protocol.send_text(json.dumps(message).encode())
            self._flush()

    async def receive(self):
        """The handshake's response, and then each message."""
        if (message := await self._received.get()) is None:
            raise ConnectionResetError
        return message

    def get_write_buffer_size(self) -> int:
        return 0

    def abort(self) -> None:
        if not self.is_cut:
            self.is_cut = True
            self._received.put_nowait(None)
            # The server learns of it late, so it may carry out a command whose sender has already resent it.
            self._loop.call_later(self._faults.delay(), self._server_end.connection_lost, None)

    def close(self) -> None:
        self.write(b"")

    write_eof = close

    def write(self, data: bytes) -> None:
        self._carry(self._down, data, self._reach_client)

    def is_closing(self) -> bool:
        return self.is_cut

    def get_extra_info(self, name):
        return (self._address, 0) if name == "peername" else None

    def set_protocol(self, protocol: asyncio.Protocol) -> None:
        self._server_end = protocol

    def _ignore(self, **_) -> None:
        pass

    set_write_buffer_limits = pause_reading = resume_reading = _ignore

    def _flush(self) -> None:
        for data in filter(None, self._protocol.data_to_send()):
            self._carry(self._up, data, self._server_end.data_received)

    def _carry(self, lane: deque, data: bytes, deliver) -> None:
        def arrive():
            if self._faults.strikes(0.01):
                self.abort()
            if not self.is_cut:
                deliver(lane.popleft())

        lane.append(data)
        self._loop.call_later(self._faults.delay(), arrive)

    def _reach_client(self, data: bytes) -> None:
        if not data:
            self.abort()
            return
        self._protocol.receive_data(data)
        for event in self._protocol.events_received():
            if isinstance(event, Response):
                self.status = event.status_code
                self._received.put_nowait({"type": "connected"})
            elif isinstance(event, Frame) and event.opcode is TEXT:
                self._received.put_nowait(json.loads(bytes(event.data)))
            elif isinstance(event, Frame) and event.opcode is PING:
                self.pinged_at.append(self._loop.time())
        self._flush()
        if self._protocol.close_rcvd is not None:
            self.abort()
