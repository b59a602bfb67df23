"""Bounds on a request's body, which hold however a route reads it."""

import asyncio
import contextlib

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from overbear_server import limits
from overbear_server.http.responses import CLOSE


def has_body(headers: Headers) -> bool:
    return "Transfer-Encoding" in headers or _declared_size(headers) > 0


class BoundedBody:
    """Middleware under which reading a body that is too large or too slow raises `HTTPException`."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if has_body(headers := Headers(scope=scope)):
            exchange = _Exchange(_declared_size(headers), receive, send)
            receive, send = exchange.receive, exchange.send
        await self._app(scope, receive, send)


class _Exchange:
    def __init__(self, declared_size: int, receive: Receive, send: Send) -> None:
        self._declared_size, self._receive, self._send = declared_size, receive, send
        self._loop = asyncio.get_running_loop()
        self._deadline = self._loop.time() + limits.BODY_SECONDS
        self._size = 0
        self._is_read = False

    async def receive(self) -> Message:
        if self._is_read:
            return await self._receive()
        _check_size(self._declared_size)
        try:
            async with asyncio.timeout_at(min(self._deadline, self._loop.time() + limits.BODY_PAUSE_SECONDS)):
                message = await self._next_part()
        except TimeoutError:
            raise HTTPException(
                408,
                f"An upload may take {limits.BODY_SECONDS} seconds, "
                f"and pause for {limits.BODY_PAUSE_SECONDS}. Try a smaller file or a better connection.",
            ) from None
        self._size += len(message.get("body", b""))
        _check_size(self._size)
        return message

    async def send(self, message: Message) -> None:
        if self._is_read or message.get("more_body"):
            await self._send(message)
        elif message["type"] == "http.response.start":
            MutableHeaders(scope=message).update(CLOSE)
            await self._send(message)
        else:
            # Many clients read nothing until they have sent everything, and closing would reset them.
            await self._send({**message, "more_body": True})
            await self._discard_the_rest()
            await self._send({"type": "http.response.body"})

    async def _next_part(self) -> Message:
        message = await self._receive()
        self._is_read = not message.get("more_body")
        return message

    async def _discard_the_rest(self) -> None:
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(limits.DISCARD_SECONDS):
                while not self._is_read:
                    await self._next_part()


def _declared_size(headers: Headers) -> int:
    return int(headers.get("Content-Length", 0))  # h11 has checked that it is a number.


def _check_size(size: int) -> None:
    if size > limits.BODY_BYTES:
        raise HTTPException(413, f"An upload may hold {limits.BODY_BYTES // limits.MIB} MiB at most.")
