"""Commands are worked out side by side, a stage at a time. Nobody can tell."""

import asyncio
import itertools
from functools import partial
from types import SimpleNamespace

from overbear_domain.fight.model.commit import Step
from overbear_domain.fight.stream.proposal import PROPOSAL_STAGES
from overbear_domain.log.envelope import CommandEnvelope, Stamp
from overbear_domain.refusal import Refused
from overbear_server.live import pipeline as pipeline_module
from overbear_server.live.pipeline import GATHERING_TURNS, LARGEST_BATCH, Phase, Pipeline
from tests.support.fight import FightDriver


def plan_of(*stages):
    return (Phase(lambda subject: subject, stages),)


def recording_plan(count, done):
    return plan_of(*(lambda name, stage=stage: done.append(f"{name}{stage}") for stage in range(count)))


async def test_each_stage_is_run_for_all_before_the_next():
    pipeline, plan = Pipeline(), recording_plan(2, done := [])
    await asyncio.gather(*(pipeline.run(plan, name) for name in "abc"))
    assert done == ["a0", "b0", "c0", "a1", "b1", "c1"]


async def test_each_phase_has_a_record_of_its_own():
    done = []
    plan = (Phase(str.upper, (done.append, done.append)), Phase(len, (done.append,)))
    await asyncio.gather(*map(partial(Pipeline().run, plan), ("a", "bc")))
    assert done == ["A", "BC", "A", "BC", 1, 2]


async def test_work_that_comes_a_few_turns_of_the_loop_later_joins_the_batch():
    pipeline, plan = Pipeline(), recording_plan(2, done := [])
    first = pipeline.run(plan, "a")
    for _ in range(GATHERING_TURNS - 1):
        await asyncio.sleep(0)
    await asyncio.gather(first, pipeline.run(plan, "b"))
    assert done == ["a0", "b0", "a1", "b1"]


async def test_more_than_one_batch_is_done_in_one_turn_of_the_loop():
    pipeline, plan = Pipeline(), recording_plan(2, done := [])
    works = [pipeline.run(plan, f"{number}:") for number in range(LARGEST_BATCH + 1)]
    for _ in range(GATHERING_TURNS + 1):
        await asyncio.sleep(0)
    assert all(work.done() for work in works)
    assert done[-3:] == [f"{LARGEST_BATCH - 1}:1", f"{LARGEST_BATCH}:0", f"{LARGEST_BATCH}:1"]


async def test_work_that_fails_or_is_given_up_holds_up_no_other():
    pipeline, plan = Pipeline(), plan_of({"a": 1, "c": 3}.__getitem__) + recording_plan(1, done := [])
    good, failing, given_up = (pipeline.run(plan, name) for name in "abc")
    given_up.cancel()
    await good
    assert done == ["a0"]
    assert isinstance(failing.exception(), KeyError)


async def test_each_pays_for_his_own_stages_only(monkeypatch):
    monkeypatch.setattr(pipeline_module, "perf_counter", itertools.count().__next__)
    pipeline, long, short = Pipeline(), SimpleNamespace(work_seconds=0), SimpleNamespace(work_seconds=0)
    await asyncio.gather(
        pipeline.run(recording_plan(3, []), "a", long), pipeline.run(recording_plan(1, []), "b", short)
    )
    assert (long.work_seconds, short.work_seconds) == (3, 1)


async def test_commands_that_share_a_batch_end_as_they_would_alone():
    def arguments(command):
        table = FightDriver(
            "brawl", {"name": "Ana", "side": "red", "hp": 9}, {"name": "Bo", "side": "blue", "hp": 9}
        )
        return table.timeline, (CommandEnvelope("gm", "id", command), Stamp(0, "00"), table.dice_secret)

    async def in_a_batch(timeline, given):
        proposal = timeline.new_proposal(*given)
        try:
            await pipeline.run(plan_of(*PROPOSAL_STAGES), proposal)
        except Refused as refused:
            return refused.refusal
        return proposal.step

    punch = {"do": "punch", "actor": "ana", "target": "bo"}
    commands = [punch, punch | {"target": "nobody"}, {"do": "end_turn"}, {"do": "roll", "dice": "3d6"}, punch]
    pipeline = Pipeline()
    together = await asyncio.gather(*(in_a_batch(*arguments(command)) for command in commands))
    assert together == [timeline.propose(*given) for timeline, given in map(arguments, commands)]
    assert [isinstance(outcome, Step) for outcome in together] == [True, False, True, True, True]
