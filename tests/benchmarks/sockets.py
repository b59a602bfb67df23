"""WebSocket clients that do as little as they can, so that one core of them keeps a server busy."""

import itertools
import selectors
import socket
import struct
from collections.abc import Iterable, Iterator
from typing import Any, Self

import msgspec

Message = dict[str, Any]

PATIENCE_SECONDS = 120
UPDATE, OK, REFUSED = b'{"type":"update"', b'{"type":"ok"', b'{"type":"refused"'

_TEXT, _CLOSE, _PING, _PONG = 0x81, 0x88, 0x89, 0x8A
_MASKED = 0x80
_BLANK_LINE = b"\r\n\r\n"
_HANDSHAKE = (
    "GET /ws HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n"
)

_ids = itertools.count()


class Client:
    def __init__(self, port: int) -> None:
        self.socket = socket.create_connection(("127.0.0.1", port), PATIENCE_SECONDS)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.socket.sendall(_HANDSHAKE.format(port=port).encode())
        self.bytes_read = 0
        self.expects_refusals = False
        response = b""
        while _BLANK_LINE not in response and (piece := self.socket.recv(4096)):
            response += piece
        if not response.startswith(b"HTTP/1.1 101"):
            raise ConnectionError(f"The server answered {response!r}.")
        self._unread = response.partition(_BLANK_LINE)[2]
        # With a timeout, Python polls before every call. `Listener` does the waiting.
        self.socket.settimeout(None)

    def send(self, type: str, **fields: Any) -> None:
        self._write(_TEXT, msgspec.json.encode({"type": type, "id": f"{next(_ids):024}", **fields}))

    def ask(self, type: str, **fields: Any) -> Message:
        """The request's `ok`. Whatever comes before it is dropped."""
        self.send(type, **fields)
        with Listener([self]) as listener:
            answer = next(each for _, each in listener if each.startswith((OK, REFUSED)))
        if answer.startswith(REFUSED):
            raise ConnectionError(f"The server said {answer!r}.")
        return msgspec.json.decode(answer)

    def read(self) -> list[bytes]:
        """The messages that one read completes. A refusal spoils the measurement, so it is an error."""
        if not (piece := self.socket.recv(65_536)):
            raise ConnectionError("The server hung up.")
        self.bytes_read += len(piece)
        data, start, messages = self._unread + piece, 0, []
        while len(data) >= start + 2:
            length, body = data[start + 1], start + 2
            if length > 125:
                body += 2 if length == 126 else 8
                length = int.from_bytes(data[start + 2 : body])
            if len(data) < body + length:
                break
            kind, payload, start = data[start], data[body : body + length], body + length
            if kind == _PING:
                self._write(_PONG, payload)
            elif kind == _CLOSE or (payload.startswith(REFUSED) and not self.expects_refusals):
                raise ConnectionError(f"The server said {payload!r}.")
            else:
                messages.append(payload)
        self._unread = data[start:]
        return messages

    def _write(self, kind: int, payload: bytes) -> None:
        """A mask of zeros leaves the payload as it is, and costs the server as much as any other."""
        if len(payload) < 126:
            header = struct.pack("!BB4x", kind, _MASKED | len(payload))
        elif len(payload) < 2**16:
            header = struct.pack("!BBH4x", kind, _MASKED | 126, len(payload))
        else:
            header = struct.pack("!BBQ4x", kind, _MASKED | 127, len(payload))
        self.socket.sendall(header + payload)


class Listener:
    """Hears many clients at once."""

    def __init__(self, clients: Iterable[Client]) -> None:
        self._selector = selectors.DefaultSelector()
        for client in clients:
            self._selector.register(client.socket, selectors.EVENT_READ, client)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._selector.close()

    def __iter__(self) -> Iterator[tuple[Client, bytes]]:
        while ready := self._selector.select(PATIENCE_SECONDS):
            yield from _messages(ready)
        raise TimeoutError(f"The server was silent for {PATIENCE_SECONDS} seconds.")

    def poll(self, seconds: float) -> Iterator[tuple[Client, bytes]]:
        """What has come, once anything has or that long has passed."""
        return _messages(self._selector.select(seconds))


def _messages(ready: list[tuple[selectors.SelectorKey, int]]) -> Iterator[tuple[Client, bytes]]:
    for key, _ in ready:
        for message in key.data.read():
            yield key.data, message
