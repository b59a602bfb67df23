"""What a server does as time passes, on a simulated clock."""

import asyncio
import gc
import sys
from itertools import pairwise, product
from random import Random

import pytest
from msgspec.structs import replace

from overbear_server import limits
from overbear_server.app.server import Server
from overbear_server.lists import summaries
from overbear_server.live.presence import EXPIRY_TICKS, Attendance, Presence
from tests.server.simulated.clock import FaultInjector, SimulatedLoop
from tests.server.simulated.network import SimulatedSocket
from tests.server.simulated.store import Disk, SimulatedStore
from tests.server.simulated.world import SETTINGS
from tests.support.raw_client import new_id


def simulated(test):
    """Runs the test with one server, a line to it, and its disk."""

    async def run():
        disk, faults = Disk(), FaultInjector(Random(0))
        server = Server(SETTINGS, SimulatedStore(disk, faults))
        line = SimulatedSocket(server.listener.accept(), faults)
        await line.receive()
        try:
            await test(server, line, disk)
        finally:
            await server.close()

    def run_on_the_simulated_clock():
        with asyncio.Runner(loop_factory=SimulatedLoop) as runner:
            runner.run(run())

    return run_on_the_simulated_clock


async def must(line, type, **fields):
    line.send({"type": type, "id": new_id(), **fields})
    while "id" not in (answer := await line.receive()):
        pass
    assert answer["type"] == "ok", answer
    return answer


@simulated
async def test_an_idle_connection_outlasts_a_proxys_sixty_second_timeout(_server, line, _disk):
    await asyncio.sleep(600)
    assert not line.is_cut
    assert max(later - earlier for earlier, later in pairwise([0, *line.pinged_at, 600])) < 30


@simulated
async def test_a_client_that_answers_no_ping_is_dropped(_server, line, _disk):
    line.write = lambda _: None
    await asyncio.sleep((limits.SILENT_PINGS + 2) * limits.PING_SECONDS)
    assert line.is_cut


@pytest.fixture
def no_sweep(monkeypatch):
    """It would find fights that were put straight on the disk, and load them."""
    monkeypatch.setattr(summaries, "FIRST_SWEEP_SECONDS", 10**6)


@pytest.mark.slow
@pytest.mark.usefixtures("no_sweep")
@simulated
async def test_after_ten_thousand_fights_are_opened_and_left_memory_is_flat(server, line, disk):
    made = await must(line, "create", key=SETTINGS.host_key, rules="hex")
    blocks = []
    ids = ["".join(letters) * 4 for letters in product("abcdefghij", repeat=4)]
    for id in ids:
        disk.logs[id], disk.secrets[id] = disk.logs[made["fight"]], disk.secrets[made["fight"]]
    for batch in (ids[:1_000], ids[1_000:]):
        for id in batch:
            await must(line, "join", fight=id, token=made["tokens"]["gm"])
        assert server.listener.counters.fights <= limits.IDLE_FIGHTS + 1
        await asyncio.sleep(2 * limits.IDLE_SECONDS)
        assert server.listener.counters.fights == 1
        gc.collect()
        blocks.append(sys.getallocatedblocks())
    assert blocks[1] - blocks[0] < 1_000


@simulated
async def test_a_bot_moves_about_once_a_second_and_waits_after_an_undo(_server, line, disk):
    made = await must(line, "create", key=SETTINGS.host_key, rules="hex")
    await must(line, "join", fight=made["fight"], token=made["tokens"]["gm"])
    giants = [{"name": side, "side": side, "hp": 10_000, "weight": 900} for side in ("red", "blue")]
    handovers = [{"do": "assign", "side": side, "seat": "bot"} for side in ("red", "blue")]
    for command in ({"do": "add", "combatants": giants}, *handovers, {"do": "start"}):
        await must(line, "command", command=command)
    log = disk.logs[made["fight"]]

    async def moves_in(seconds):
        before = len(log)
        await asyncio.sleep(seconds)
        return len(log) - before

    assert 8 <= await moves_in(10.5) <= 10
    await must(line, "command", command={"do": "undo"})
    assert [await moves_in(4), await moves_in(4) > 0] == [0, True]
    line.abort()
    await asyncio.sleep(1)
    assert await moves_in(10) == 0


@simulated
async def test_with_nobody_watching_bots_play_up_to_a_persons_turn_and_the_fight_then_waits(
    server, line, disk
):
    made = await must(line, "create", key=SETTINGS.host_key, rules="hex")
    gm = {"fight": made["fight"], "token": made["tokens"]["gm"]}
    await must(line, "join", **gm)
    giants = [
        {"name": f"{side} {n}", "side": side, "hp": 9_000, "weight": 900} for side in "ab" for n in range(8)
    ]
    await must(line, "command", command={"do": "add", "combatants": giants})
    await must(line, "command", command={"do": "assign", "side": "b", "seat": "bot"})
    await must(line, "command", command={"do": "start", "order": ["a", "b"]})

    for round in (2, 3):
        await must(line, "command", command={"do": "end_turn"})
        line.abort()
        await asyncio.sleep(120)
        assert server.listener.counters.fights == 0
        commits = len(disk.logs[made["fight"]])
        await asyncio.sleep(3600)

        line = SimulatedSocket(server.listener.accept(), FaultInjector(Random(0)))
        await line.receive()
        joined = await must(line, "join", **gm)
        assert (joined["seq"], joined["view"]["round"], joined["view"]["turn"]) == (commits, round, "a")


@simulated
async def test_loading_a_fight_without_joining_it_sets_no_bot_going(_server, line, disk):
    made = await must(line, "create", key=SETTINGS.host_key, rules="hex")
    await must(line, "join", fight=made["fight"], token=made["tokens"]["gm"])
    giants = [{"name": side, "side": side, "hp": 9_000, "weight": 900} for side in "ab"]
    await must(line, "command", command={"do": "add", "combatants": giants})
    await must(line, "command", command={"do": "assign", "side": "b", "seat": "bot"})
    await must(line, "command", command={"do": "start", "order": ["b", "a"]})
    copy = "abcd" * 4
    disk.logs[copy], disk.secrets[copy] = disk.logs[made["fight"]].copy(), disk.secrets[made["fight"]]
    commits = len(disk.logs[copy])

    await must(line, "invitation", fight=copy, token=made["tokens"]["player"])
    await asyncio.sleep(30)

    assert len(disk.logs[copy]) == commits < len(disk.logs[made["fight"]])


@simulated
async def test_bots_that_cannot_reach_or_cannot_hit_each_other_stop_and_say_so(_server, line, _disk):
    walled_off = {"columns": 5, "rows": 1, "walls": ["0301"]}, ("0101", "0501")
    side_by_side = {"columns": 2, "rows": 1}, ("0101", "0201")
    for options, places in (walled_off, side_by_side):
        made = await must(line, "create", key=SETTINGS.host_key, rules="hex", options=options)
        await must(line, "join", fight=made["fight"], token=made["tokens"]["gm"])
        duffers = [{"name": at, "side": at, "at": at, "hp": 5, "weight": 99, "thac0": 99} for at in places]
        handovers = [{"do": "assign", "side": at, "seat": "bot"} for at in places]
        for command in ({"do": "add", "combatants": duffers}, *handovers, {"do": "start"}):
            await must(line, "command", command=command)

        await asyncio.sleep(120)

        updates = (await must(line, "history", after=0))["updates"]
        assert len(updates) < 30
        assert updates[-1]["events"][0]["text"].startswith("The bots are getting nowhere, so they stop.")
        view = (await must(line, "view"))["view"]
        assert [each["seat"] for each in view["combatants"].values()] == [None, None]


@simulated
async def test_one_address_cannot_take_every_connection_and_a_full_server_says_so(*_):
    settings = replace(SETTINGS, rate_limit=50, connections=limits.CONNECTIONS_AN_ADDRESS + 2)
    faults = FaultInjector(Random(0))
    server = Server(settings, SimulatedStore(Disk(), faults))

    async def dial(address):
        line = SimulatedSocket(server.listener.accept(), faults, address)
        await asyncio.sleep(0.1)
        return line.status

    assert {await dial("192.0.2.1") for _ in range(limits.CONNECTIONS_AN_ADDRESS)} == {101}
    assert await dial("192.0.2.1") == 429
    assert [await dial("192.0.2.2") for _ in range(3)] == [101, 101, 503]
    await server.close()


def test_those_at_a_server_that_died_are_soon_no_longer_online():
    here = Presence("here", send_note=lambda _: None)
    Presence("there", send_note=here.hear).tick(Attendance(("p1",), watching=2))
    assert here.everyone(Attendance(("gm",), watching=1)) == Attendance(("gm", "p1"), watching=3)
    for _ in range(EXPIRY_TICKS):
        here.tick(Attendance())
    assert here.everyone(Attendance()) == Attendance()
