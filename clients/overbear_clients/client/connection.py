"""One WebSocket that speaks msgpack. Whatever goes wrong with it is a `Disconnected`."""

import secrets
from collections import deque
from typing import TYPE_CHECKING, Any, Self

import msgpack
from websockets.exceptions import ConnectionClosed, InvalidStatus, InvalidURI, WebSocketException
from websockets.protocol import State
from websockets.typing import Subprotocol

from overbear_clients.client.errors import Disconnected, redirected, unreachable
from overbear_clients.client.link import is_on_this_machine, socket_address
from overbear_domain import Refused

if TYPE_CHECKING:
    from websockets.asyncio.client import ClientConnection
    from websockets.http11 import Response

Message = dict[str, Any]

SUBPROTOCOL = Subprotocol("overbear.v1.msgpack")
USER_AGENT = "Overbear"
# The library's default of 1 MiB is less than a page of history in a large fight.
LARGEST_MESSAGE = 64 * 2**20

TOO_LARGE = 1009
HISTORY_CHANGED = 4000
FINAL_CLOSES = {
    4003: "This link has been revoked.",
    4004: "The fight has been deleted.",
    4005: "The fight's log is damaged.",
}


def new_id() -> str:
    return secrets.token_urlsafe(16)


def pack_request(type: str, id: str, fields: Message) -> bytes:
    given = {name: value for name, value in fields.items() if value is not None}
    return pack({**given, "type": type, "id": id})


def pack(message: Message) -> bytes:
    frame: bytes = msgpack.packb(message)
    return frame


def is_answer(message: Message) -> bool:
    return message.get("type") in ("ok", "refused")


def accepted(answer: Message) -> Message:
    """What an `ok` has, less its envelope."""
    if answer["type"] == "refused":
        raise Refused(answer["code"], answer["message"], answer.get("sides"), answer.get("count"))
    return {name: value for name, value in answer.items() if name not in ("type", "id")}


class Connection:
    def __init__(self, socket: "ClientConnection") -> None:
        self._socket = socket
        self._overtaken: deque[Message] = deque()

    @classmethod
    async def open(cls, base: str) -> Self:
        from websockets.asyncio.client import connect  # Slow to import, and most commands open no socket.

        address = socket_address(base)
        try:
            socket = await connect(
                address,
                subprotocols=[SUBPROTOCOL],
                max_size=LARGEST_MESSAGE,
                compression=None,
                close_timeout=2,
                user_agent_header=USER_AGENT,
                proxy=None if is_on_this_machine(base) else True,
            )
        except InvalidStatus as error:
            raise _turned_away(base, error.response) from error
        except (OSError, UnicodeError, WebSocketException) as error:
            # This is how the library meets a redirect to an http or https address.
            if isinstance(error, InvalidURI) and error.uri != address:
                raise redirected(base, error.uri.removesuffix("/ws")) from None
            raise unreachable(base, error) from error
        return cls(socket)

    async def aclose(self) -> None:
        # Closing again aborts the transport, and asyncio raises if that has just flushed its last bytes.
        if self._socket.state is not State.CLOSED:
            await self._socket.close()

    async def send(self, frame: bytes) -> None:
        try:
            await self._socket.send(frame)
        except ConnectionClosed as closed:
            raise _lost(closed) from closed

    async def receive(self) -> Message:
        return self._overtaken.popleft() if self._overtaken else await self._read()

    async def ask(self, type: str, id: str, **fields: Any) -> Message:
        """Make the only request under way. What arrives before its answer is kept for `receive`."""
        await self.send(pack_request(type, id, fields))
        while not is_answer(message := await self._read()):
            self._overtaken.append(message)
        return accepted(message)

    async def _read(self) -> Message:
        try:
            message = msgpack.unpackb(await self._socket.recv())
        except ConnectionClosed as closed:
            raise _lost(closed) from closed
        except (TypeError, ValueError):
            message = None
        if not isinstance(message, dict):
            raise Disconnected("The server does not speak Overbear's protocol.")
        return message


def _turned_away(base: str, response: "Response") -> Disconnected:
    is_text = any(kind.startswith("text/plain") for kind in response.headers.get_all("Content-Type"))
    reason = response.body[:500].decode(errors="replace").strip() if is_text else ""
    status = f"{base} answered HTTP {response.status_code} where Overbear's socket should be."
    return Disconnected(f"{status} {reason}".strip())


def _lost(closed: ConnectionClosed) -> Disconnected:
    if closed.rcvd is None:
        return Disconnected("The connection to the server was lost.")
    code = closed.rcvd.code
    reason = closed.rcvd.reason or FINAL_CLOSES.get(code, "The server closed the connection.")
    return Disconnected(reason, code)
