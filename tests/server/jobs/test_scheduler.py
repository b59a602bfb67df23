"""Series take turns in slices, and give their results in order however the work was split."""

import asyncio
import os
import time
from itertools import count

import pytest

from overbear_domain.refusal import Refused, invalid
from overbear_server.jobs import cores
from overbear_server.jobs.process import JobFailed
from overbear_server.jobs.scheduler import Scheduler
from tests.support.programs import ROOT


def squares(seconds):
    """Item n takes `seconds[n]`, in steps of 5 ms."""

    def item(number):
        for _ in range(round(seconds.get(number, 0) / 0.005)):
            time.sleep(0.005)
            yield None
        yield number * number

    return item


def stamps():
    """Each item fills a slice, and gives the time and the process of its making."""

    def item(_number):
        time.sleep(0.06)
        yield time.monotonic(), os.getpid()

    return item


def endless(trace=None):
    def item(_number):
        try:
            for _ in count():
                time.sleep(0.005)
                yield None
        finally:
            if trace:
                trace.touch()

    return item


def mishap(kind):
    def item(_number):
        if kind == "exit":
            os._exit(1)
        raise invalid("Not so.") if kind == "refusal" else LookupError("a fault of ours")

    return item


@pytest.fixture
async def scheduler(monkeypatch, request):
    monkeypatch.setenv("PYTHONPATH", str(ROOT), prepend=os.pathsep)
    scheduler = Scheduler(getattr(request, "param", 1), niceness=0)
    yield scheduler
    await scheduler.aclose()


async def all_of(series):
    return [result async for batch in series for result in batch]


async def results(scheduler, *work, count, owner="a fight"):
    with scheduler.run(*work, count=count, owner=owner) as series:
        return await all_of(series)


@pytest.mark.parametrize("scheduler", [1, 3], indirect=True)
async def test_results_come_in_order_though_the_first_is_the_slowest(scheduler):
    assert await results(scheduler, squares, {0: 0.5, 7: 0.2}, count=500) == [n * n for n in range(500)]


@pytest.mark.parametrize("scheduler", [2], indirect=True)
async def test_one_series_uses_every_core(scheduler):
    assert len({pid for _, pid in await results(scheduler, stamps, count=6)}) == 2


async def test_a_small_series_gets_past_one_that_never_ends(scheduler):
    with scheduler.run(endless, count=1, owner="another fight"):
        for _ in range(2):
            assert await results(scheduler, squares, {1: 0.2}, count=3) == [0, 1, 4]


async def test_owners_take_turns_however_many_series_one_has(scheduler):
    greedy = [results(scheduler, stamps, count=2, owner="greedy") for _ in range(4)]
    *theirs, ours = await asyncio.gather(*greedy, results(scheduler, stamps, count=3, owner="modest"))
    assert sum(stamp < ours[-1] for series in theirs for stamp in series) in (2, 3)


async def test_a_background_series_gets_only_what_is_left(scheduler):
    with scheduler.run(stamps, count=2, owner="a graph", is_background=True) as background:
        urgent = await results(scheduler, stamps, count=4)
        assert min(await all_of(background)) > max(urgent)


async def test_a_series_that_is_left_is_dropped_by_its_worker(scheduler, tmp_path):
    with scheduler.run(endless, tmp_path / "dropped", count=1, owner="a fight"):
        await results(scheduler, stamps, count=2)
        assert not (tmp_path / "dropped").exists()
    await results(scheduler, stamps, count=1)
    assert (tmp_path / "dropped").exists()


@pytest.mark.parametrize(
    ("kind", "error", "words"),
    [("refusal", Refused, "Not so"), ("fault", JobFailed, "a fault of ours"), ("exit", Refused, "memory")],
)
async def test_a_series_that_fails_costs_the_others_nothing(scheduler, kind, error, words):
    with scheduler.run(squares, {1: 0.4}, count=3, owner="another fight") as half_done:
        assert await anext(aiter(half_done)) == [0]
        with pytest.raises(error, match=words):
            await results(scheduler, mishap, kind, count=1)
        assert await all_of(half_done) == [1, 4]


@pytest.mark.parametrize(
    ("allowed", "quota", "servers", "spare"),
    [
        (2, "max 100000", 1, 2),
        (8, "max 100000", 4, 2),
        (2, "max 100000", 4, 1),
        (64, "max 100000", 1, 8),
        (64, "400000 100000", 1, 3),
        (64, "50000 100000", 1, 1),
        (2, "400000 100000", 1, 2),
    ],
)
def test_forecasts_keep_to_their_share_of_the_cores(monkeypatch, tmp_path, allowed, quota, servers, spare):
    (tmp_path / "cpu.max").write_text(quota)
    monkeypatch.setattr(cores, "CGROUP_QUOTA", tmp_path / "cpu.max")
    monkeypatch.setattr(cores, "_allowed", lambda: allowed)
    assert cores.spare_cores(servers) == spare
