"""A run of the simulation in which a group plays one fight after another."""

import asyncio
import io

import msgspec

from overbear_clients.client.witness import Witness
from overbear_domain.analysis.audit.auditor import Auditor
from overbear_domain.analysis.audit.log import log_lines
from overbear_domain.campaign.timeline import CampaignTimeline
from overbear_domain.campaign.view import view
from overbear_domain.seats import THE_GM
from overbear_domain.timeline import Timeline
from tests.server.simulated.guest import ANSWER_SECONDS, SimulatedClient
from tests.server.simulated.world import SETTINGS, World
from tests.support.wounds import HERO, miscarried

FIGHTS = 5
JOIN_SECONDS = 12


class SimulatedGm:
    """He dials afresh for each request, and sends it until it is answered. After the last he goes home."""

    def __init__(self, world: "CampaignWorld") -> None:
        self.acknowledged: set[tuple[str, int]] = set()
        self.witness = Witness()
        self.dealt: dict[str, int] = {}
        self.is_done = False
        self._world = world

    async def attend(self) -> None:
        random, world = self._world.faults.random, self._world
        home = {"campaign": world.campaign, "token": world.tokens["gm"]}
        await self.do(home, "assign", do="assign", actor="hero", seat=await world.first_seat)
        for number in range(FIGHTS):
            rules = random.choice(["hex", "brawl", "shove"])
            fight = (await self.ask({"type": "create", "id": f"create-{number}", "rules": rules, **home}))[
                "fight"
            ]
            is_late = number % 2 == 0
            await self.do(home, f"begin-{number}", do="begin", fight=fight, party=[] if is_late else ["hero"])
            if is_late:
                await self.do(home, f"send-{number}", do="send_in", actors=["hero"])
            world.follow(fight)
            table, amount = {"fight": fight, "token": home["token"]}, random.randint(1, 50)
            await self.do(table, f"roll-{number}", do="roll", dice="d20")
            await self.do(table, f"damage-{number}", do="damage", actor="hero", amount=amount)
            counts = number != 1
            self.dealt[fight] = amount if counts else 0
            if number < FIGHTS - 1:
                await self.do(table, f"finish-{number}", do="finish", counts=counts)
        await world.finish_and_die(table)
        self.is_done = True
        await asyncio.Future()

    async def do(self, where: dict, id: str, **command: object) -> None:
        answer = await self.ask(
            {"type": "join", "id": "join", **where}, {"type": "command", "id": id, "command": command}
        )
        self.acknowledged.add((id, answer["seq"]))

    async def ask(self, *requests: dict) -> dict:
        while True:
            line = self._world.dial()
            try:
                await line.receive()
                for request in requests:
                    line.send(request)
                    async with asyncio.timeout(JOIN_SECONDS if request["type"] == "join" else ANSWER_SECONDS):
                        while (answer := await line.receive()).get("id") != request["id"]:
                            pass
                    if answer["type"] == "refused":
                        assert answer["code"] == "unavailable", answer
                        raise ConnectionResetError
                return answer
            except (ConnectionResetError, TimeoutError):
                await asyncio.sleep(self._world.faults.delay())
            finally:
                line.abort()


class CampaignWorld(World):
    faulty_seconds, calm_seconds = 90, 40

    async def _invite(self) -> list:
        self._gm = gm = SimulatedGm(self)
        made = await gm.ask({"type": "create_campaign", "id": "found", "key": SETTINGS.host_key})
        self.campaign, self.tokens = made["campaign"], made["tokens"]
        await gm.do(
            {"campaign": self.campaign, "token": self.tokens["gm"]}, "add", do="add", combatants=[HERO]
        )
        self._members = [
            SimulatedClient(f"{role}-{number}", self.campaign, self.tokens[role], [], self, "campaign")
            for number, role in enumerate(["player", "player", "spectator"])
        ]
        self._following: list[asyncio.Task] = []
        self.first_seat = asyncio.create_task(self._seat_of(self._members[0]))
        self._guests = [gm, *self._members]
        return self._guests

    async def _seat_of(self, member: SimulatedClient) -> str:
        while member.seat is None:
            await asyncio.sleep(0.1)
        return member.seat

    def follow(self, fight: str) -> None:
        """The first player goes from fight to fight on his one token, and witnesses their dice."""
        for task in self._following:
            task.cancel()
        player = SimulatedClient(
            f"{fight}-player", fight, self._members[0].token, [{"do": "roll", "dice": "d6"}], self
        )
        self._guests.append(player)
        self._following = [asyncio.create_task(player.attend())]

    async def finish_and_die(self, table: dict) -> None:
        """The server that stores the last `finish` dies that instant, and the GM never comes back."""
        log = self._disk.logs[table["fight"]]
        while not any(b"Finished" in entry.packed for entry in log):
            line = self.dial()
            requests = [
                {"type": "join", "id": "join", **table},
                {"type": "command", "id": "the-last", "command": {"do": "finish"}},
            ]
            try:
                await line.receive()
            except ConnectionResetError:
                continue
            for request in requests:
                line.send(request)
            for _ in range(2_000):
                if any(b"Finished" in entry.packed for entry in log[-3:]):
                    break
                await asyncio.sleep(0.001)
            for number, (_, _, lines) in enumerate(self._servers):
                if line in lines:
                    self._crash(number)
                    self._start_server()
                    break

    def _judge(self, guests: list) -> list[str]:
        for task in self._following:
            task.cancel()
        logs = {id: [entry.packed for entry in log] for id, log in self._disk.logs.items()}
        breaches = [] if self._gm.is_done else ["stuck: the GM has not finished"]
        breaches += miscarried(self.campaign, logs, self._gm.dealt)
        timeline = CampaignTimeline()
        for packed in logs.pop(self.campaign):
            timeline.read(packed)
        if logs.keys() != timeline.campaign.fights.keys() or len(timeline.campaign.membership.seats) != 2:
            breaches.append("doubled: there are more fights or seats than were asked for")
        true_view = msgspec.json.decode(msgspec.json.encode(view(timeline.campaign, is_gm=False)))
        for member in self._members:
            if (member.seq, member.view) != (timeline.seq, true_view):
                breaches.append(f"disagreed: {member.name} ended at {member.seq} of {timeline.seq}")
        for guest in guests[1:]:
            breaches += guest.complaints
            if guest.fight in logs and guest.seat not in (None, self._members[0].seat):
                breaches.append(f"misplaced: {guest.name} sat in {guest.seat}")
        for id, log in logs.items():
            fight = Timeline()
            for packed in log:
                fight.read(packed)
            if fault := Auditor().audit(io.BytesIO(b"\n".join(log_lines(fight, THE_GM)))).fault:
                breaches.append(f"alarm: {id}: {fault}")
        return breaches
