"""Bounds on a request's body, which hold however a route reads it."""

import asyncio
import contextlib
from collections import Counter
from pathlib import Path

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from overbear_server import limits
from overbear_server.http.credentials import address_of
from overbear_server.http.responses import CLOSE


def has_body(headers: Headers) -> bool:
    return "Transfer-Encoding" in headers or _declared_size(headers) > 0


async def save_body(request: Request, target: Path, most: int) -> None:
    """In a file, so that many slow uploads cost no memory."""
    too_large = HTTPException(413, f"A file may be {most // limits.MIB} MB at most.")
    if _declared_size(request.headers) > most:
        raise too_large
    with target.open("wb") as file:
        async for part in request.stream():
            file.write(part)
            if file.tell() > most:
                raise too_large


class BodiesInFlight:
    """The bytes that have been read for requests not yet answered. What is only declared takes no room."""

    def __init__(self) -> None:
        self._total = 0
        self._by_address: Counter[str] = Counter()

    def take(self, address: str, size: int) -> None:
        if self._by_address[address] + size > limits.BODIES_AN_ADDRESS_BYTES:
            raise HTTPException(429, "You have too many uploads under way. Send one at a time.")
        if self._total + size > limits.BODIES_BYTES:
            raise HTTPException(503, "The server is busy with other uploads. Try again in a minute.")
        self._total += size
        self._by_address[address] += size

    def give_back(self, address: str, size: int) -> None:
        self._total -= size
        self._by_address[address] -= size
        if not self._by_address[address]:
            del self._by_address[address]


class BoundedBody:
    """Middleware under which reading a body that is too large or too slow raises `HTTPException`."""

    def __init__(self, app: ASGIApp, in_flight: BodiesInFlight) -> None:
        self._app, self._in_flight = app, in_flight

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if not has_body(Headers(scope=scope)):
            return await self._app(scope, receive, send)
        exchange = _Exchange(Request(scope), receive, send, self._in_flight)
        try:
            await self._app(scope, exchange.receive, exchange.send)
        finally:
            exchange.release()


class _Exchange:
    def __init__(self, request: Request, receive: Receive, send: Send, in_flight: BodiesInFlight) -> None:
        self._declared_size, self._address = _declared_size(request.headers), address_of(request)
        self._receive, self._send, self._in_flight = receive, send, in_flight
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
        size = len(message.get("body", b""))
        _check_size(self._size + size)
        self._in_flight.take(self._address, size)
        self._size += size
        return message

    def release(self) -> None:
        self._in_flight.give_back(self._address, self._size)
        self._size = 0

    async def send(self, message: Message) -> None:
        self.release()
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
