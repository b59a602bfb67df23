"""A costly request takes turns with the other tables, and its sender waits for it afterwards."""

import asyncio
import itertools
from types import SimpleNamespace

import msgspec
import pytest

from overbear_server import limits
from overbear_server.handlers import caller
from overbear_server.handlers.caller import Caller
from overbear_server.live.fight_aggregate import FightAggregate
from overbear_server.live.secrets import Secrets
from overbear_server.websocket import session
from overbear_server.websocket.session import Session
from overbear_server.wire.encodings import JSON
from tests.support.fight import FightDriver
from tests.support.hex import duel

COSTLY_SECONDS = 100


class Answers:
    """A connection that keeps the id of each answer."""

    encoding, is_open, is_congested = JSON, True, False

    def __init__(self):
        self.answered = []

    def write(self, frame):
        self.answered.append(msgspec.json.decode(frame[2:])["id"])

    def pause_reading(self):
        pass

    def resume_reading(self):
        pass


async def settle():
    for _ in range(20):
        await asyncio.sleep(0)


@pytest.fixture
async def rests(monkeypatch):
    """Each timer that is set, none of which runs by itself. The request `costly` is slow to answer."""

    async def answer(caller, request):
        caller.work_seconds += COSTLY_SECONDS * (request.id == "costly")
        return {}

    timers = []
    monkeypatch.setattr(session, "answer", answer)
    monkeypatch.setattr(asyncio.get_running_loop(), "call_later", lambda *timer: timers.append(timer))
    return timers


async def ask(*ids, rate_limit):
    services = SimpleNamespace(
        is_stopping=False,
        settings=SimpleNamespace(rate_limit=rate_limit),
        background=SimpleNamespace(start=asyncio.create_task),
    )
    talk = Session(line := Answers(), services)
    for id in ids:
        talk.receive(msgspec.json.encode({"type": "ping", "id": id}))
    await settle()
    return line


async def test_the_request_after_a_costly_one_waits_in_proportion(rests):
    line = await ask("cheap", "costly", "next", rate_limit=50)
    assert line.answered == ["cheap", "costly"]
    ((seconds, wake),) = rests
    assert seconds == COSTLY_SECONDS * limits.REST_FACTOR
    wake()
    await settle()
    assert line.answered == ["cheap", "costly", "next"]


async def test_nobody_waits_where_the_rate_limit_is_lifted(rests):
    line = await ask("costly", "next", rate_limit=0)
    assert (line.answered, rests) == (["costly", "next"], [])


async def test_other_work_is_done_in_the_middle_of_a_long_answer_which_is_charged_whole(monkeypatch):
    monkeypatch.setattr(caller, "perf_counter", itertools.count().__next__)
    monkeypatch.setattr(caller, "thread_time", itertools.count().__next__)
    done, asker = [], Caller(Answers(), None)

    def parts():
        for part in "ab":
            done.append(part)
            yield part

    asyncio.get_running_loop().call_soon(done.append, "another table")
    assert await asker.collect(parts()) == ["a", "b"]
    assert done == ["a", "another table", "b"]
    assert asker.work_seconds == 3


def test_a_load_pauses_after_every_few_commits_and_after_each_slow_one():
    calls_for_a_pause = FightAggregate(Secrets.fresh()).is_slow_to_read
    fight = duel()
    steps = [fight.attempt("damage", actor="dray", amount=1) for _ in range(16)]
    assert sum(map(calls_for_a_pause, steps)) == 1
    assert calls_for_a_pause(fight.attempt("undo"))
    crowd = FightDriver(
        "brawl", *({"name": f"Imp {number}", "side": "imps", "hp": 1} for number in range(60))
    )
    assert calls_for_a_pause(crowd.attempt("say", text="So many!"))
