"""Clients that speak the bare protocol and remember all that they were told.

They share no code with the product's client, so a fault of that one cannot hide a fault of the server.
"""

import asyncio
import json
import uuid
from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import Any

import jsonpatch
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, InvalidHandshake

Message = dict[str, Any]

FINAL_CLOSE_CODES = (4003, 4004, 4005)
RETRY_SECONDS = 0.1


def new_request(type: str, **fields: Any) -> Message:
    return {"type": type, "id": uuid.uuid4().hex, **fields}


async def ask_once(url: str, request: Message) -> Message:
    async with connect(url, max_size=None, proxy=None) as socket:
        await socket.send(json.dumps(request))
        while (reply := json.loads(await socket.recv())).get("id") != request["id"]:
            pass
        return reply


class RecordingClient:
    """Joins through any of `urls`, comes back when cut off, and resends a request until it is answered."""

    def __init__(self, urls: Sequence[str], fight: str, token: str, random: Random) -> None:
        self.urls = urls
        self.fight = fight
        self.token = token
        self.random = random
        self.view: Message = {}
        self.seq = 0
        self.shown: dict[int, str] = {}
        """The hash of every commit that it was shown."""
        self.acknowledged: dict[str, int] = {}
        self.refused: set[str] = set()
        self.gaps = 0
        self.heard: Counter[str] = Counter()
        """Such as `unavailable`, `away`, `reset`, `joined` and `close 1012`."""
        self.final_reason = ""
        self.joined = asyncio.Event()
        self._first_command: Message | None = None
        self._socket: ClientConnection | None = None
        self._pending: dict[str, tuple[Message, asyncio.Future[Message]]] = {}
        self._join = new_request("join", fight=fight, token=token, name="Kim")

    async def stay_connected(self) -> None:
        """Stay connected until cancelled, or until the server says that there is no point."""
        while not self.final_reason:
            url = self.random.choice(self.urls)
            try:
                async with connect(
                    url, max_size=None, proxy=None, close_timeout=1, open_timeout=30
                ) as socket:
                    await self._converse(socket)
            except ConnectionClosed as closed:
                self.heard[f"close {closed.rcvd.code if closed.rcvd else 1006}"] += 1
                if closed.rcvd and closed.rcvd.code in FINAL_CLOSE_CODES:
                    self.final_reason = closed.rcvd.reason
            except (OSError, InvalidHandshake):
                pass
            finally:
                self.joined.clear()
            await asyncio.sleep(self.random.random() * RETRY_SECONDS)

    def cut(self) -> None:
        if self._socket is not None:
            self._socket.transport.abort()

    async def command(self, **command: Any) -> Message:
        reply = await self.ask(request := new_request("command", command=command))
        if reply["type"] == "ok":
            self._first_command = self._first_command or request
            self.acknowledged[reply["id"]] = reply["seq"]
        else:
            self.refused.add(reply["id"])
        return reply

    async def resend_first_command(self) -> None:
        """A short run's few faults seldom strike between an append and its `ok`, and so force a resend."""
        if request := self._first_command:
            reply = await self.ask(request)
            assert reply.get("seq") == self.acknowledged[request["id"]], f"a resend was answered with {reply}"

    async def ask(self, request: Message) -> Message:
        while True:
            answer = asyncio.get_running_loop().create_future()
            self._pending[request["id"]] = request, answer
            if self.joined.is_set():
                self._send(request)
            if (reply := await answer).get("code") != "unavailable":
                return reply
            self.heard["unavailable"] += 1
            await asyncio.sleep(RETRY_SECONDS)

    def _send(self, request: Message) -> None:
        # Not awaited: a connection that fails is noticed by its reader, which sends everything again.
        sending = asyncio.ensure_future(self._socket.send(json.dumps(request)))
        sending.add_done_callback(lambda done: done.cancelled() or done.exception())

    async def _converse(self, socket: ClientConnection) -> None:
        self._socket = socket
        receipt = {"receipt": {"seq": self.seq, "hash": self.shown[self.seq]}} if self.seq else {}
        await socket.send(json.dumps(self._join | receipt))
        while True:
            match message := json.loads(await socket.recv()):
                case {"type": "update"}:
                    self.gaps += message["seq"] != self.seq + 1
                    self.view = jsonpatch.apply_patch(self.view, message["patch"], in_place=True)
                    self._see(message)
                case {"type": "status", "store": state}:
                    self.heard[state] += 1
                case {"type": "ok", "id": id} if id == self._join["id"]:
                    self._take_seat(message)
                case {"type": "refused", "id": id} if id == self._join["id"]:
                    self.heard[f"join {message['code']}"] += 1
                    if message["code"] not in ("unavailable", "limit"):
                        self.final_reason = message["message"]
                    return
                case {"id": id} if id in self._pending:
                    self._pending.pop(id)[1].set_result(message)

    def _take_seat(self, welcome: Message) -> None:
        self.heard["joined"] += 1
        if welcome["reset"]:
            self.heard["reset"] += 1
        self.token, self.view = welcome["token"], welcome["view"]
        self._join = new_request("join", fight=self.fight, token=self.token)
        self._see(welcome)
        self.joined.set()
        for request, _ in self._pending.values():
            self._send(request)

    def _see(self, message: Message) -> None:
        self.seq = message["seq"]
        if self.shown.setdefault(self.seq, message["hash"]) != message["hash"]:
            self.heard["another history"] += 1
            self.shown[self.seq] = message["hash"]
