"""One run of the simulation, and the promise that it checks."""

import asyncio
import io
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from random import Random
from unittest.mock import patch

import msgspec
from structlog.testing import capture_logs

from overbear_domain.analysis.audit.auditor import Auditor
from overbear_domain.analysis.audit.evidence import Evidence
from overbear_domain.analysis.audit.log import log_lines
from overbear_domain.analysis.audit.verdict import Receipt
from overbear_domain.analysis.audit.witness_checker import NEVER_MADE
from overbear_domain.fight.projection.view import view
from overbear_domain.log.hash_chain import Damaged
from overbear_domain.seats import SPECTATOR, THE_GM
from overbear_domain.timeline import Timeline
from overbear_server.access.public_address import Reach
from overbear_server.app.server import Server
from overbear_server.lists.summary import Summary
from overbear_server.live import snapshots
from overbear_server.live.subscriber import viewer_of
from overbear_server.settings import Settings
from tests.server.simulated.clock import FaultInjector, SimulatedLoop
from tests.server.simulated.guest import SimulatedClient
from tests.server.simulated.network import SimulatedSocket
from tests.server.simulated.store import Disk, SimulatedStore

SETTINGS = Settings(host_key="key", reach=Reach("", "", True), web_folder=Path(__file__).parent, rate_limit=0)
FIGHTS = 2
COMMANDS_A_GUEST = 12
OGRE = {"id": "ogre", "name": "Ogre", "side": "foes", "hp": 1_000, "weight": 300}
GMS_COMMANDS = [
    {"do": "damage", "actor": "ogre", "amount": 1},
    {"do": "roll", "dice": "d20", "secret": True},
    {"do": "roll", "dice": "d20"},
]
PLAYERS_COMMANDS = [{"do": "say", "text": "Charge!"}, {"do": "roll", "dice": "2d6"}]


@dataclass
class Outcome:
    breaches: list[str]
    acknowledged: list[tuple[str, int]]
    crashes: int
    answers: int
    """How many times a witness answered."""


def simulate(seed: int, world: "type[World] | None" = None) -> Outcome:
    with (
        patch.multiple(snapshots, SHORTEST_FIGHT=2, COMMITS_BETWEEN=3),  # So that servers start from them.
        capture_logs() as logged,
        asyncio.Runner(loop_factory=SimulatedLoop) as runner,
    ):
        outcome = runner.run((world or World)(seed).run())
    outcome.breaches += [f"fault: {entry['event']}" for entry in logged if "exc_info" in entry]
    return outcome


class World:
    faulty_seconds, calm_seconds = 30, 30

    def __init__(self, seed: int) -> None:
        self.faults = FaultInjector(Random(seed))
        self._disk = Disk()
        self._servers: list[tuple[Server, SimulatedStore, list[SimulatedSocket]]] = []
        self._closing: list[asyncio.Task] = []

    def dial(self) -> SimulatedSocket:
        server, _, lines = self.faults.random.choice(self._servers)
        lines.append(SimulatedSocket(server.listener.accept(), self.faults))
        return lines[-1]

    async def run(self) -> Outcome:
        random, loop = self.faults.random, asyncio.get_running_loop()
        self._start_server()
        self._start_server()
        guests = await self._invite()
        attending = [asyncio.create_task(guest.attend()) for guest in guests]
        self.faults.is_on = True
        while loop.time() < self.faulty_seconds:
            await asyncio.sleep(random.uniform(0, 8))
            self._crash(random.randrange(2))
            self._start_server()
        crashes = len(self._closing)
        self.faults.is_on = False
        await asyncio.sleep(self.calm_seconds)

        breaches = [*self._judge(guests), *self._unlisted()]
        for task in attending:
            if task.done():
                breaches.append(f"confused: {task.exception()!r}")
            task.cancel()
        while self._servers:
            self._crash(0)
        await asyncio.gather(*self._closing)
        acknowledged = sorted(each for guest in guests for each in guest.acknowledged)
        return Outcome(breaches, acknowledged, crashes, sum(len(guest.witness.answers) for guest in guests))

    async def _invite(self) -> list[SimulatedClient]:
        return [guest for number in range(FIGHTS) for guest in await self._new_fight(number)]

    def _judge(self, guests: list[SimulatedClient]) -> list[str]:
        return [breach for fight in self._disk.logs for breach in self._breaches(fight, guests)]

    def _unlisted(self) -> Iterator[str]:
        marked = {mark.stream for mark in self._disk.marks.values()}
        for stream in self._disk.logs:
            summary = Summary.in_row(self._disk.rows.get(stream))
            if stream not in marked and not (summary and summary.head == self._disk.head(stream)):
                yield f"unlisted: {stream} has neither a true summary nor a mark"

    def _start_server(self) -> None:
        store = SimulatedStore(self._disk, self.faults)
        self._servers.append((Server(SETTINGS, store), store, []))

    def _crash(self, which: int) -> None:
        server, store, lines = self._servers.pop(which)
        store.cut()
        for line in lines:
            line.abort()
        # Cut off from the store and from every client, its tidying up can change nothing.
        self._closing.append(asyncio.create_task(server.close()))

    async def _new_fight(self, number: int) -> list[SimulatedClient]:
        line, random = self.dial(), self.faults.random
        await line.receive()

        async def ask(type: str, **fields: object) -> dict:
            line.send({"type": type, "id": f"{type}-{number}", **fields})
            while "id" not in (answer := await line.receive()):
                pass
            return answer

        made = await ask("create", key=SETTINGS.host_key, rules="hex", prepared=False)
        await ask("join", fight=made["fight"], token=made["tokens"]["gm"])
        await ask("command", command={"do": "add", "combatants": [OGRE]})
        line.abort()
        guests = []
        for role, commands in [("gm", GMS_COMMANDS), ("player", PLAYERS_COMMANDS), ("spectator", [])] * 2:
            plan = random.choices(commands, k=COMMANDS_A_GUEST) if commands else []
            guests.append(
                SimulatedClient(
                    f"{role}-{number}-{len(guests)}", made["fight"], made["tokens"][role], plan, self
                )
            )
        return guests

    def _breaches(self, fight: str, everyone: list[SimulatedClient]) -> Iterator[str]:
        timeline, guests = Timeline(), [guest for guest in everyone if guest.fight == fight]
        try:
            commits = [timeline.read(entry.packed).commit for entry in self._disk.logs[fight]]
        except Damaged as damage:
            yield f"forked: {damage}"
            return
        stored = {(commit.closed.id, commit.seq) for commit in commits}
        hashes = {(commit.seq, commit.hash) for commit in commits}
        yield from (f"doubled: {id}" for id, times in Counter(id for id, _ in stored).items() if times > 1)
        if len(timeline.fight.membership.seats) != sum(guest.name.startswith("player") for guest in guests):
            yield f"doubled: the seats are {list(timeline.fight.membership.seats)}"
        yield from _alarms(timeline, guests)
        for guest in guests:
            yield from guest.complaints
            yield from (f"lost: {id}, acknowledged at {seq}" for id, seq in guest.acknowledged - stored)
            yield from (f"unstored: {guest.name} was shown {seq}" for seq, _ in guest.hashes - hashes)
            if guest.unsent:
                yield f"stuck: {guest.name} has {len(guest.unsent)} commands left"
            true_view = view(timeline.fight, viewer_of(guest.seat or "spectator"))
            if (guest.seq, guest.view) != (timeline.seq, msgspec.json.decode(msgspec.json.encode(true_view))):
                yield f"disagreed: {guest.name} ended at {guest.seq} of {timeline.seq}"


def _alarms(timeline: Timeline, guests: list[SimulatedClient]) -> Iterator[str]:
    """The public copy against all that the guests remember, and then the GM's against the rules."""
    answers = tuple(each for guest in guests for each in guest.witness.answers)
    receipts = tuple(Receipt(hash, seq) for guest in guests for seq, hash in guest.hashes)
    evidence = Evidence(evidence="overbear", fight=timeline.fight.id, receipts=receipts, answers=answers)
    for viewer in (SPECTATOR, THE_GM):
        log = io.BytesIO(b"\n".join(log_lines(timeline, viewer)))
        verdict = Auditor(evidence=[evidence], is_current=True).audit(log)
        if verdict.fault or any(NEVER_MADE in each for each in verdict.worth_a_look):
            yield f"alarm: {verdict.fault or NEVER_MADE}"
