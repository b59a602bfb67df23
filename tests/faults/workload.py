"""Tables of clients who play on while a test breaks things."""

import asyncio
import itertools
from collections import Counter
from collections.abc import AsyncIterator, Callable, Coroutine, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from random import Random

from overbear_domain.timeline import Timeline
from overbear_server.store import Location, open_store
from tests.faults.clients import Message, RecordingClient, ask_once, new_request
from tests.faults.counts import Counts, count_doubled, count_lost, times
from tests.support.fight import playing_on
from tests.support.programs import PATIENCE_SECONDS
from tests.support.serving import HOST_KEY, Server


async def until(condition: Callable[[], object], what: str) -> None:
    try:
        async with asyncio.timeout(PATIENCE_SECONDS):
            while not condition():
                await asyncio.sleep(0.02)
    except TimeoutError:
        raise AssertionError(f"Gave up waiting for {what}.") from None


async def stored_timeline(location: Location, fight: str) -> Timeline:
    """The log as the store has it, with every link of its hash chain checked."""
    timeline = Timeline()
    store = await open_store(location)
    try:
        while page := await store.read(fight, timeline.seq, 1000):
            for entry in page:
                timeline.read(entry.packed)
    finally:
        await store.close()
    return timeline


@dataclass
class Table:
    fight: str
    tokens: dict[str, str]
    clients: list[RecordingClient]

    def acknowledged(self) -> dict[str, int]:
        return {id: seq for client in self.clients for id, seq in client.acknowledged.items()}


class Workload:
    """At each table two GMs race to move, a player talks and rolls, and a spectator watches."""

    def __init__(self, servers: Sequence[Server], tasks: asyncio.TaskGroup) -> None:
        self.urls = [server.ws_url for server in servers]
        self.tables: list[Table] = []
        self.faults = self.kills = 0
        self.random = Random(1)
        self._tasks = tasks
        self._running: list[asyncio.Task[None]] = []
        self._players: list[asyncio.Task[None]] = []
        self._resting = False

    @property
    def clients(self) -> list[RecordingClient]:
        return [client for table in self.tables for client in table.clients]

    def heard(self) -> Counter[str]:
        return sum((client.heard for client in self.clients), Counter())

    async def open_table(self, sample: str) -> Table:
        created = await ask_once(self.urls[0], new_request("create", key=HOST_KEY, sample=sample))
        table = Table(created["fight"], created["tokens"], [])
        self.tables.append(table)
        gm, *_ = [self.add_client(table, role) for role in ("gm", "gm", "player", "spectator")]
        await until(lambda: all(client.joined.is_set() for client in table.clients), "a table to fill")
        if gm.view["status"] == "setup":
            await gm.command(do="start")
        return table

    def add_client(self, table: Table, role: str) -> RecordingClient:
        client = RecordingClient(self.urls, table.fight, table.tokens[role], Random(self.random.random()))
        table.clients.append(client)
        self._start(client.stay_connected())
        return client

    def play(self) -> None:
        self._resting = False
        for table in self.tables:
            for client, habit in zip(table.clients, (_move, _move, _chatter), strict=False):
                self._players.append(self._start(self._keep(habit, client)))

    async def rest(self) -> None:
        """Wait until every command that was ever sent has had its answer."""
        self._resting = True
        await until(lambda: all(player.done() for player in self._players), "the last answers")

    async def progress(self) -> None:
        """Wait until every table has had some more commands acknowledged."""
        commands = times(20, 5)
        goals = [(table, len(table.acknowledged()) + commands) for table in self.tables]
        await until(lambda: all(len(table.acknowledged()) >= goal for table, goal in goals), "play to go on")

    async def fault(self, *, kills: int = 0) -> None:
        """Count a fault that is about to strike, and wait for a moment when all tables are busy."""
        self.faults += 1
        self.kills += kills
        await self.progress()
        await asyncio.sleep(self.random.random() * 0.05)

    async def finish(self, location: Location) -> Counts:
        await self.progress()
        await self.rest()
        await asyncio.gather(*(client.resend_first_command() for client in self.clients))
        of_each_table = [await self._judge(table, location) for table in self.tables]
        return Counts(self.faults, self.kills, *map(sum, zip(*of_each_table, strict=True)))

    def leave(self) -> None:
        for task in self._running:
            task.cancel()

    async def _judge(self, table: Table, location: Location) -> tuple[int, int, int, int]:
        timeline = await stored_timeline(location, table.fight)
        commits = [timeline.commit(seq) for seq in range(1, timeline.seq + 1)]
        ids = [commit.closed.id for commit in commits]
        assert not any(client.refused.intersection(ids) for client in table.clients), (
            "a refused command happened"
        )
        await until(lambda: all(client.seq >= timeline.seq for client in table.clients), "all to catch up")

        history = {commit.seq: commit.hash for commit in commits}
        disagreeing = 0
        for client in table.clients:
            join = new_request("join", fight=table.fight, token=client.token)
            fresh = await ask_once(self.random.choice(self.urls), join)
            misled = client.gaps or client.heard["another history"] or client.shown.items() - history.items()
            disagreeing += bool(misled or client.view != fresh["view"])
        acknowledged = table.acknowledged()
        return len(acknowledged), count_lost(acknowledged, ids), count_doubled(ids), disagreeing

    async def _keep(
        self, habit: Callable[[RecordingClient], Coroutine[None, None, Message]], client: RecordingClient
    ) -> None:
        while not self._resting:
            await habit(client)

    def _start(self, work: Coroutine[None, None, None]) -> asyncio.Task[None]:
        self._running.append(self._tasks.create_task(work))
        return self._running[-1]


@asynccontextmanager
async def workload_on(*servers: Server, tables: int | None = None) -> AsyncIterator[Workload]:
    """Sample fights of each rule set in turn, already in play."""
    async with asyncio.TaskGroup() as tasks:
        workload = Workload(servers, tasks)
        samples = (await ask_once(workload.urls[0], new_request("catalogue")))["samples"]
        for sample in itertools.islice(itertools.cycle(samples), tables or times(6, 3)):
            await workload.open_table(sample["id"])
        workload.play()
        yield workload
        workload.leave()


async def _move(gm: RecordingClient) -> Message:
    """A legal move of anyone who can act. A fight that is over is taken back, so that it never ends."""
    actors = [actor for actor, verbs in gm.view["choices"].items() if verbs]
    if not actors or gm.view["victor"] or gm.random.random() < 0.05:
        return await gm.command(do="undo")
    offer = await gm.ask(new_request("moves", actor=gm.random.choice(actors)))
    moves = playing_on(offer.get("moves", ()))
    if not moves:
        return await _chatter(gm)
    verb = gm.random.choice(sorted({move["command"]["do"] for move in moves}))
    return await gm.command(**gm.random.choice([m["command"] for m in moves if m["command"]["do"] == verb]))


async def _chatter(client: RecordingClient) -> Message:
    if client.random.random() < 0.5:
        return await client.command(do="roll", dice="2d6+1")
    return await client.command(do="say", text="Hold him!")
