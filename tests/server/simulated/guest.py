"""A client that follows the protocol's advice, and notes every way in which a server lets it down."""

import asyncio

import jsonpatch

from overbear_clients.client.witness import Witness
from tests.server.simulated.network import SimulatedSocket

ANSWER_SECONDS = 4


class SimulatedClient:
    def __init__(
        self, name: str, fight: str, token: str, commands: list[dict], world, noun: str = "fight"
    ) -> None:
        self.name, self.fight, self._noun = name, fight, noun
        self.seat: str | None = None
        self.seq, self.view = 0, {}
        self.hashes: set[tuple[int, str]] = set()
        self.acknowledged: set[tuple[str, int]] = set()
        self.complaints: list[str] = []
        self.unsent = [{"type": "command", "id": f"{name}-{n}", "command": c} for n, c in enumerate(commands)]
        self.witness = Witness()
        self.token, self._world = token, world
        self._line: SimulatedSocket | None = None

    async def attend(self) -> None:
        while True:
            line = self._line = self._world.dial()
            try:
                await self._join(line)
                await self._play(line)
            except (ConnectionResetError, TimeoutError):
                await asyncio.sleep(self._world.faults.delay())
            finally:
                line.abort()

    async def _join(self, line: SimulatedSocket) -> None:
        await line.receive()
        id = f"{self.name}-join"
        request = {"type": "join", "id": id, self._noun: self.fight, "token": self.token}
        answer = await self._ask(line, request)
        if answer["seq"] < self.seq:
            self.complaints.append(f"past: {self.name} had seen {self.seq}, and joined at {answer['seq']}")
        self.seat, self.token = answer["seat"], answer["token"]
        self.seq, self.view = answer["seq"], answer["view"]
        if not self._world.faults.strikes(0.2):
            line.send({"type": "witness", "pledge": self.witness.pledge})

    async def _play(self, line: SimulatedSocket) -> None:
        while self.unsent:
            await asyncio.sleep(self._world.faults.random.uniform(0, 0.5))
            if self._world.faults.strikes(0.1):
                line.send(self.unsent[0])
            answer = await self._ask(line, self.unsent[0])
            if answer["seq"] > self.seq:
                self.complaints.append(f"order: {self.name} got an ok before its update")
            self.unsent.pop(0)
        while True:
            self._take(await line.receive())

    async def _ask(self, line: SimulatedSocket, request: dict) -> dict:
        while True:
            line.send(request)
            async with asyncio.timeout(ANSWER_SECONDS):
                while (message := self._take(await line.receive())).get("id") != request["id"]:
                    pass
            if message["type"] == "ok":
                return message

    def _take(self, message: dict) -> dict:
        match message:
            case {"type": "update", "seq": seq, "hash": hash, "patch": patch}:
                if seq != self.seq + 1:
                    self.complaints.append(f"gap: {self.name} got update {seq} after {self.seq}")
                    raise ConnectionResetError
                self.seq, self.view = seq, jsonpatch.apply_patch(self.view, patch, in_place=True)
                self.hashes.add((seq, hash))
                if warning := self.witness.judge(message):
                    self.complaints.append(f"alarm: {self.name}: {warning}")
            case {"type": "ok", "id": id, "seq": seq} if "view" not in message:
                self.acknowledged.add((id, seq))
            case {"type": "refused", "code": code} if code != "unavailable":
                self.complaints.append(f"refused: {self.name}: {message['message']}")
                raise ConnectionResetError
        ask = message if message["type"] == "witness" else None
        if (reply := self.witness.reply(ask, self.seq)) and not self._world.faults.strikes(0.05):
            self._line.send(reply)
        return message
