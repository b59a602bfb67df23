"""The other end of a WebSocket, as the layers below the socket know it."""

from typing import Protocol

from overbear_server.wire.closing import Closing
from overbear_server.wire.encodings import Encoding


class Peer(Protocol):
    address: str
    encoding: Encoding
    is_open: bool

    def write(self, frames: bytes) -> None:
        """Never waits, and does nothing once the socket has closed."""

    def close(self, code: Closing, reason: str) -> None: ...
