"""A client that speaks the protocol message by message, and never retries, so a test sees everything."""

import http.client
import json
import secrets
from collections.abc import Callable
from contextlib import ExitStack, closing
from typing import Any, Self

import jsonpatch
import msgpack
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect
from websockets.typing import Subprotocol

from tests.support.programs import PATIENCE_SECONDS
from tests.support.serving import Server

Message = dict[str, Any]


def new_id() -> str:
    return secrets.token_hex(12)


class RawClient:
    """Checks that updates come in order with no gap, and applies each to `view`."""

    def __init__(self, server: Server, encoding: str = "json", **options: Any) -> None:
        self._exits = ExitStack()
        offered = [Subprotocol(f"overbear.v1.{encoding}")]
        options |= {"max_size": None, "max_queue": None, "proxy": None, "open_timeout": PATIENCE_SECONDS}
        self.socket = self._exits.enter_context(connect(server.ws_url, subprotocols=offered, **options))
        self.server = server
        self.is_binary = encoding == "msgpack"
        self.joined: Message = {}
        self.seq = 0
        self.hash = ""
        self.view: Message = {}
        self.received: list[Message] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._exits.close()

    def send(self, type: str, id: str | None = None, **fields: Any) -> str:
        message = {"type": type, "id": id or new_id(), **fields}
        self.socket.send(msgpack.packb(message) if self.is_binary else json.dumps(message))
        return message["id"]

    def receive(self) -> Message:
        frame = self.socket.recv(timeout=PATIENCE_SECONDS)
        assert isinstance(frame, bytes) == self.is_binary
        message = msgpack.unpackb(frame) if self.is_binary else json.loads(frame)
        self.received.append(message)
        if message["type"] == "update":
            assert message["seq"] == self.seq + 1
            self.seq, self.hash = message["seq"], message["hash"]
            self.view = jsonpatch.apply_patch(self.view, message["patch"])
        elif message["type"] == "ok" and "role" in message and "view" in message:
            self.joined = message
            self.seq, self.hash, self.view = message["seq"], message["hash"], message["view"]
        return message

    def until(self, wanted: Callable[[Message], bool]) -> Message:
        while not wanted(message := self.receive()):
            pass
        return message

    def answer_to(self, id: str | None) -> Message:
        return self.until(lambda message: message["type"] in ("ok", "refused") and message.get("id") == id)

    def ask(self, type: str, **fields: Any) -> Message:
        return self.answer_to(self.send(type, **fields))

    def must(self, type: str, **fields: Any) -> Message:
        answer = self.ask(type, **fields)
        assert answer["type"] == "ok", answer
        return answer

    def refusal(self, type: str, **fields: Any) -> str | None:
        """The code that the request is refused with, or None if it is not."""
        return self.ask(type, **fields).get("code")

    def do(self, verb: str, **fields: Any) -> Message:
        return self.must("command", command={"do": verb, **fields})

    def catch_up(self, seq: int) -> None:
        while self.seq < seq:
            self.receive()

    def history(self, **fields: Any) -> list[Message]:
        updates: list[Message] = []
        while page := self.must("history", after=len(updates), **fields)["updates"]:
            updates += page
        return updates

    def closing_code(self) -> int | None:
        """Reads to the end. None if the connection was cut with no close frame."""
        try:
            while True:
                self.receive()
        except ConnectionClosed as closed:
            return closed.rcvd.code if closed.rcvd else None


class HostedFight:
    """A new fight, open unless `prepared`, and any number of connections to it, which all close together."""

    def __init__(self, server: Server, **creation: Any) -> None:
        self.server = server
        self._clients = ExitStack()
        creation = {"prepared": False} | (creation or {"rules": "hex"})
        made = self.connect().must("create", key=server.host_key, **creation)
        self.id, self.tokens = made["fight"], made["tokens"]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._clients.close()

    def connect(self, server: Server | None = None, encoding: str = "json") -> RawClient:
        return self._clients.enter_context(RawClient(server or self.server, encoding))

    def join(
        self, who: str, server: Server | None = None, encoding: str = "json", **fields: Any
    ) -> RawClient:
        """`who` is gm, player or spectator, or else a token."""
        client = self.connect(server, encoding)
        client.must("join", fight=self.id, token=self.tokens.get(who, who), **fields)
        return client


def start_skirmish(gm: RawClient, hp: int = 30) -> None:
    """Ada and Bea, to move first, against Orc, who is beside Ada."""
    places = {"ada": ("party", "0505"), "bea": ("party", "0909"), "orc": ("foes", "0506")}
    combatants = [
        {"id": id, "name": id.title(), "side": side, "hp": hp, "weight": 160, "at": at}
        for id, (side, at) in places.items()
    ]
    gm.do("add", combatants=combatants)
    gm.do("start", order=["party", "foes"])


def fetch(
    server: Server, path: str, method: str = "GET", body: bytes | None = None, **headers: str
) -> tuple[int, http.client.HTTPMessage, bytes]:
    with closing(
        http.client.HTTPConnection("127.0.0.1", server.port, timeout=PATIENCE_SECONDS)
    ) as connection:
        connection.request(
            method, path, body, {name.replace("_", "-"): text for name, text in headers.items()}
        )
        response = connection.getresponse()
        return response.status, response.headers, response.read()


def metric(server: Server, name: str) -> float:
    lines = fetch(server, "/metrics")[2].decode().splitlines()
    return next(float(line.split()[1]) for line in lines if line.startswith(f"{name} "))
