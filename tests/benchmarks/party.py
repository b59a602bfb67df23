"""The clients of one fight."""

from itertools import cycle
from time import perf_counter

from tests.benchmarks import melee
from tests.benchmarks.rig import Rig
from tests.benchmarks.sockets import Client
from tests.support.serving import HOST_KEY


class Party:
    """A GM, a player for each side of the melee, and spectators."""

    def __init__(self, rig: Rig, spectators: int = 2) -> None:
        self._rig = rig
        gm = rig.connect()
        self._made = gm.ask("create", key=HOST_KEY, rules="hex")
        self._join(gm, "gm")
        for command in melee.SETUP:
            gm.ask("command", command=command)
        self._senders = {"gm": gm}
        for side in melee.SIDES:
            player = self._senders[side] = rig.connect()
            gm.ask("command", command={"do": "assign", "side": side, "seat": self._join(player, "player")})
        self.clients = list(self._senders.values())
        self.admit(spectators)
        self._script = cycle(melee.ROUND)
        self.sent_at = 0.0

    def admit(self, spectators: int) -> list[Client]:
        newcomers = [self._rig.connect() for _ in range(spectators)]
        for client in newcomers:
            self._join(client, "spectator")
        self.clients += newcomers
        return newcomers

    def play(self) -> None:
        """Sends the next command, which is legal once the last one has been answered."""
        sender, command = next(self._script)
        self.sent_at = perf_counter()
        self._senders[sender].send("command", command=command)

    def _join(self, client: Client, link: str) -> str | None:
        return client.ask("join", fight=self._made["fight"], token=self._made["tokens"][link])["seat"]
