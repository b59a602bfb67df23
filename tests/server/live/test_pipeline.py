"""Commands are worked out side by side, and before they are stored. Nobody can tell."""

import asyncio
import itertools
import json
from types import SimpleNamespace
from unittest.mock import Mock

from overbear_domain.fight.stream.step import CommandEnvelope, Stamp, Step
from overbear_domain.stages import complete
from overbear_server.access.tokens import Grant
from overbear_server.live import pipeline as cohort
from overbear_server.live.audience import Audience, Subscriber
from overbear_server.live.pipeline import Cohorts
from overbear_server.wire.encodings import JSON
from tests.support.table import Table


def stages(name, count, done):
    for stage in range(count):
        if stage:
            yield
        done.append(f"{name}{stage}")


async def test_each_stage_is_run_for_all_before_the_next():
    cohorts, done = Cohorts(), []
    cohorts.start(stages("a", 3, done), None)
    cohorts.start(stages("b", 1, done), None)
    cohorts.start(stages("c", 2, done), None)
    await asyncio.sleep(0)
    assert done == ["a0", "b0", "c0", "a1", "c1", "a2"]


async def test_a_long_chain_of_work_is_done_in_one_turn_of_the_loop():
    def link(number):
        yield
        done.append(number)
        if number < 99:
            cohorts.start(link(number + 1), None)

    cohorts, done = Cohorts(), []
    cohorts.start(link(0), None)
    await asyncio.sleep(0)
    assert done == list(range(100))


async def test_work_that_fails_holds_up_no_other():
    def failing():
        yield
        raise LookupError

    cohorts, done = Cohorts(), []
    cohorts.start(failing(), None)
    cohorts.start(stages("a", 3, done), None)
    await asyncio.sleep(0)
    assert done == ["a0", "a1", "a2"]


async def test_each_pays_for_his_own_stages_only(monkeypatch):
    monkeypatch.setattr(cohort, "perf_counter", itertools.count().__next__)
    cohorts, long, short = Cohorts(), SimpleNamespace(work_seconds=0), SimpleNamespace(work_seconds=0)
    cohorts.start(stages("a", 3, []), long)
    cohorts.start(stages("b", 1, []), short)
    await asyncio.sleep(0)
    assert (long.work_seconds, short.work_seconds) == (3, 1)


def duel():
    return Table("brawl", {"name": "Ana", "side": "red", "hp": 9}, {"name": "Bo", "side": "blue", "hp": 9})


def proposed(table, command):
    return table.timeline.propose(
        CommandEnvelope("gm", command["do"], command), Stamp(0, "00"), table.dice_secret
    )


def admit(audience, holder):
    """Gives the list in which that viewer's updates will arrive."""
    updates = []
    connection = Mock(encoding=JSON, write=lambda frame: updates.append(json.loads(frame[4:])))
    audience.admit(Subscriber(connection, Grant(holder, "0")))
    return updates


def test_one_who_joins_while_a_step_is_being_stored_gets_it_too():
    table, audience = duel(), Audience()
    gm = admit(audience, "gm")
    step = proposed(table, {"do": "end_turn"})
    complete(audience.preparing(step))
    spectator = admit(audience, "spectator")
    assert gm == spectator == []
    audience.publish(step)
    assert [update["hash"] for update in gm + spectator] == [step.commit.hash] * 2
    assert {"op": "remove", "path": "/choices/ana"} in gm[0]["patch"]


def test_a_step_that_lost_the_race_leaves_no_trace_in_the_winners_update():
    table, audience = duel(), Audience()
    gm = admit(audience, "gm")
    loser, winner = proposed(table, {"do": "end_turn"}), proposed(table, {"do": "say", "text": "Wait!"})
    complete(audience.preparing(loser))
    audience.publish(winner)
    assert [(update["hash"], update["patch"]) for update in gm] == [(winner.commit.hash, [])]


async def test_commands_that_share_a_cohort_end_as_they_would_alone():
    def take(table, command, steps):
        order = CommandEnvelope("gm", "id", command)
        steps.append((yield from table.timeline.proposing(order, Stamp(0, "00"), table.dice_secret)))

    punch = {"do": "punch", "actor": "ana", "target": "bo"}
    commands = [punch, punch | {"target": "nobody"}, {"do": "end_turn"}, {"do": "roll", "dice": "3d6"}, punch]
    cohorts, together = Cohorts(), [[] for _ in commands]
    for command, steps in zip(commands, together, strict=True):
        cohorts.start(take(duel(), command, steps), None)
    await asyncio.sleep(0)
    for command, (outcome,) in zip(commands, together, strict=True):
        table = duel()
        assert outcome == table.timeline.propose(
            CommandEnvelope("gm", "id", command), Stamp(0, "00"), table.dice_secret
        )
    assert [isinstance(outcome, Step) for (outcome,) in together] == [True, False, True, True, True]
