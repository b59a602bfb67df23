"""HTTP byte by byte, for requests that no library would send."""

import socket
from http.client import HTTPResponse

from tests.support.programs import PATIENCE_SECONDS

HANDSHAKE = (
    "Upgrade: websocket",
    "Connection: Upgrade",
    "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==",
    "Sec-WebSocket-Version: 13",
)


def head(line: str, *headers: str) -> bytes:
    return "\r\n".join([f"{line} HTTP/1.1", "Host: table.test", *headers, "", ""]).encode()


def dial(server) -> socket.socket:
    return socket.create_connection(("127.0.0.1", server.port), timeout=PATIENCE_SECONDS)


def ask(connection: socket.socket, request: bytes = b"") -> HTTPResponse:
    """Sends all of the request, and only then reads. The response's `text` is its body."""
    connection.sendall(request)
    with HTTPResponse(connection) as response:
        response.begin()
        response.text = response.read().decode()
    return response


def exchange(server, request: bytes) -> HTTPResponse:
    with dial(server) as connection:
        return ask(connection, request)
