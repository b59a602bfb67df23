"""A long fight opens from its snapshot, and the log stays the only truth. On a simulated clock."""

import asyncio
from functools import wraps
from random import Random

import pytest
from msgspec.structs import replace
from structlog.testing import capture_logs

from overbear_domain.timeline import Timeline
from overbear_server.app.server import Server
from overbear_server.live import snapshots
from overbear_server.live.secrets import Secrets
from overbear_server.live.snapshots import Snapshots
from tests.server.live.test_upkeep import must
from tests.server.simulated.clock import FaultInjector, SimulatedLoop
from tests.server.simulated.network import SimulatedSocket
from tests.server.simulated.store import Disk, SimulatedStore
from tests.server.simulated.world import OGRE, SETTINGS
from tests.support.raw_client import new_id

COMMITS = 600
BLOW = {"do": "damage", "actor": "ogre", "amount": 1}


class LongFight:
    """Played on one server, which has stopped. On the next, the first commits are read only when allowed."""

    def __init__(self):
        self.disk, self._faults = Disk(), FaultInjector(Random(0))
        self.past_is_readable = asyncio.Event()
        self.server = None

    async def play(self):
        self.past_is_readable.set()
        await self.restart()
        line = await self.dial()
        made = await must(line, "create", key=SETTINGS.host_key, rules="hex", prepared=False)
        self.id, self.tokens = made["fight"], made["tokens"]
        await must(line, "join", fight=self.id, token=self.tokens["gm"])
        await must(line, "command", command={"do": "add", "combatants": [OGRE]})
        for seq in range(3, COMMITS + 1):
            await ask(line, "command", id=f"blow {seq}", command=BLOW)
        self.view = (await must(line, "view"))["view"]
        self.log = self.disk.logs[self.id]
        await self.restart()
        self.past_is_readable.clear()

    async def restart(self):
        if self.server:
            await self.server.close()
        self.store = SimulatedStore(self.disk, self._faults)
        read = self.store.read

        async def read_when_allowed(stream, after, limit):
            if after < COMMITS - 1 and limit > 1:
                await self.past_is_readable.wait()
            return await read(stream, after, limit)

        self.store.read = read_when_allowed
        self.server = Server(SETTINGS, self.store)

    async def dial(self):
        line = SimulatedSocket(self.server.listener.accept(), self._faults)
        await line.receive()
        return line

    async def join(self, who="gm", **fields):
        line = await self.dial()
        return line, await ask(line, "join", fight=self.id, token=self.tokens[who], **fields)

    @property
    def snapshot(self):
        return self.disk.values.get((self.id, snapshots.NAME))


async def ask(line, type, **fields):
    line.send({"type": type, "id": new_id(), **fields})
    async with asyncio.timeout(60):
        while "id" not in (answer := await line.receive()):
            pass
    return answer


def on_a_long_fight(test):
    async def run(**fixtures):
        fight = LongFight()
        await fight.play()
        try:
            await test(fight, **fixtures)
        finally:
            await fight.server.close()

    @wraps(test)
    def run_on_the_simulated_clock(**fixtures):
        del fixtures["fight"]
        with asyncio.Runner(loop_factory=SimulatedLoop) as runner:
            runner.run(run(**fixtures))

    return run_on_the_simulated_clock


@pytest.fixture
def fight():
    """The decorator makes it, since it needs the simulated clock."""


def hit_points(view):
    return view["combatants"]["ogre"]["hp"]


@on_a_long_fight
async def test_people_join_and_play_before_any_old_commit_has_been_read(fight):
    gm, joined = await fight.join(receipt={"seq": 7, "hash": fight.log[6].hash})
    assert (joined["seq"], joined["view"], joined["reset"]) == (COMMITS, fight.view, False)
    assert (await fight.join("player", name="Kim"))[1]["seat"] == "p1"
    for command in (BLOW, {"do": "undo"}, {"do": "start"}):
        assert (await ask(gm, "command", command=command))["type"] == "ok"
    assert (await ask(gm, "moves", actor="ogre"))["moves"]
    assert len((await ask(gm, "history", after=COMMITS))["updates"]) == 4


@pytest.mark.parametrize(
    ("type", "fields", "check"),
    [
        ("command", {"id": "blow 5", "command": BLOW}, lambda ok: ok["seq"] == 5),
        ("command", {"id": "blow 5", "command": {"do": "start"}}, lambda no: no["code"] == "conflict"),
        ("command", {"command": {"do": "undo"}}, lambda ok: ok["seq"] == COMMITS + 1),
        ("view", {"at": 12}, lambda ok: hit_points(ok["view"]) == 990),
        (
            "history",
            {"after": 0, "limit": 9},
            lambda ok: [u["seq"] for u in ok["updates"]] == [*range(1, 10)],
        ),
        ("history", {"after": COMMITS - 2}, lambda ok: len(ok["updates"]) == 2),
    ],
)
@on_a_long_fight
async def test_what_needs_old_commits_waits_for_them(fight, type, fields, check):
    gm, _ = await fight.join()
    answer = asyncio.create_task(ask(gm, type, **fields))
    await asyncio.sleep(5)
    assert not answer.done()
    fight.past_is_readable.set()
    assert check(await answer)


@on_a_long_fight
async def test_an_undo_in_the_tail_may_reach_behind_the_snapshot(fight):
    fight.past_is_readable.set()
    before = fight.snapshot
    gm, _ = await fight.join()
    await ask(gm, "command", command={"do": "undo"})
    await fight.restart()
    fight.disk.values[fight.id, snapshots.NAME] = before
    assert hit_points((await fight.join())[1]["view"]) == hit_points(fight.view) + 1


@on_a_long_fight
async def test_an_old_commit_that_was_tampered_with_is_found_with_nobody_asking_for_it(fight):
    fight.log[1] = replace(fight.log[1], packed=fight.log[1].packed.replace(b"Ogre", b"Orge"))
    fight.past_is_readable.set()
    gm, _ = await fight.join()
    await asyncio.sleep(3)
    assert gm.is_cut
    assert fight.snapshot is None
    for _ in range(2):
        assert "damaged. Commit 2" in (await fight.join())[1]["message"]
        await fight.restart()


@pytest.mark.parametrize("fault", ["missing", "cut", "edited", "another fight's", "another release's"])
@on_a_long_fight
async def test_a_snapshot_that_is_not_this_fights_own_is_passed_over_and_rebuilt(fight, fault, monkeypatch):
    good = fight.snapshot
    if fault == "another release's":
        monkeypatch.setattr(snapshots, "EDITION", "9.9.9 9")
    elif fault == "another fight's":
        fight.id, original = "a" * 16, fight.id
        fight.disk.logs[fight.id], fight.disk.secrets[fight.id] = fight.log, fight.disk.secrets[original]
    bad = {"missing": b"", "cut": good[:-1], "edited": good.replace(b"Ogre", b"Orge")}.get(fault, good)
    fight.disk.values[fight.id, snapshots.NAME] = bad

    joining = asyncio.create_task(fight.join())
    await asyncio.sleep(5)
    assert not joining.done()
    fight.past_is_readable.set()
    assert (await joining)[1]["view"] == fight.view
    await asyncio.sleep(3)
    assert fight.snapshot != bad
    await fight.restart()
    fight.past_is_readable.clear()
    assert (await fight.join())[1]["view"] == fight.view


@on_a_long_fight
async def test_a_snapshot_forged_with_the_fights_own_secret_gives_way_to_the_log(fight):
    timeline = Timeline()
    for entry in fight.log:
        timeline.read(entry.packed)
    true = timeline.snapshot()
    forged = replace(true, fight=replace(true.fight, game=true.fight.game.changing("ogre", hp=7)))
    secrets = Secrets.unpack(fight.disk.secrets[fight.id])
    await Snapshots(fight.id, secrets, fight.store).save(Timeline.resumed(forged))
    fight.past_is_readable.set()

    with capture_logs() as logged:
        gm, joined = await fight.join()
        await asyncio.sleep(3)
    assert (hit_points(joined["view"]), gm.is_cut) == (7, True)
    assert any("another state than its snapshot" in str(entry.get("exc_info")) for entry in logged)
    assert (await fight.join())[1]["view"] == fight.view


@pytest.mark.parametrize("more", [0, 250])
@on_a_long_fight
async def test_a_snapshot_of_commits_that_the_log_has_lost_is_not_used(fight, more):
    stale = fight.snapshot
    del fight.log[400:]
    fight.past_is_readable.set()
    gm, _ = await fight.join()
    for _ in range(more):
        await ask(gm, "command", command={"do": "say", "text": "Another history."})
    await fight.restart()
    fight.disk.values[fight.id, snapshots.NAME] = stale
    _, joined = await fight.join()
    assert (joined["seq"], hit_points(joined["view"])) == (400 + more, 602)


@on_a_long_fight
async def test_a_receipt_from_another_history_is_noticed_behind_a_snapshot(fight):
    fight.past_is_readable.set()
    _, joined = await fight.join(receipt={"seq": 7, "hash": "0" * 64})
    assert (joined["reset"], joined["seq"]) == (True, COMMITS + 1)
