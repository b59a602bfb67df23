"""HTTP replies, each with the headers that keep a page safe."""

import os
from http import HTTPStatus
from typing import BinaryIO

import msgspec

PLAIN_TEXT = "text/plain; charset=utf-8"
CONTENT_SECURITY_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; font-src 'self'; "
    "connect-src 'self'; manifest-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_ALWAYS = {
    "Content-Security-Policy": CONTENT_SECURITY_POLICY,
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-store",
    "Connection": "close",
}


class Reply(msgspec.Struct, frozen=True):
    status: int
    content_type: str
    body: bytes | BinaryIO
    headers: dict[str, str] = {}

    def head(self) -> bytes:
        length = len(self.body) if isinstance(self.body, bytes) else os.fstat(self.body.fileno()).st_size
        headers = {**_ALWAYS, "Content-Type": self.content_type, "Content-Length": length, **self.headers}
        lines = [f"HTTP/1.1 {self.status} {HTTPStatus(self.status).phrase}"]
        lines += [f"{name}: {value}" for name, value in headers.items()]
        return "\r\n".join([*lines, "", ""]).encode("ascii")

    def discard(self) -> None:
        if not isinstance(self.body, bytes):
            self.body.close()


def plain(status: int, text: str, headers: dict[str, str] | None = None) -> Reply:
    return Reply(status, PLAIN_TEXT, f"{text}\n".encode(), headers or {})
