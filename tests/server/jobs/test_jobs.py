"""A job that overruns, or eats memory, costs only itself."""

import asyncio
import os
import sys
import time

import pytest

from overbear_domain.refusal import Refused
from overbear_server import limits
from overbear_server.jobs.pool import Pool
from overbear_server.jobs.process import JobFailed
from tests.support.programs import ROOT


def count_commits(context):
    return len(context.commits)


def dawdle(_context):
    time.sleep(600)


def gorge(_context):
    return len(bytes(limits.JOB_MEMORY_BYTES))


def stumble(_context):
    raise LookupError("a fault of ours")


def vanish(_context):
    os._exit(1)


@pytest.fixture
async def pool(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT), prepend=os.pathsep)
    pool = Pool()
    yield pool
    assert [await pool.run(count_commits, commits=[b"x"] * n) for n in (1_200, 1)] == [1_200, 1]
    await pool.close()


async def test_a_job_that_overruns_is_ended(pool):
    with pytest.raises(Refused, match="seconds allowed"):
        await pool.run(dawdle, seconds=1)


@pytest.mark.parametrize("job", [gorge, vanish] if sys.platform == "linux" else [vanish])
async def test_a_job_that_runs_out_of_memory_is_refused(pool, job):
    with pytest.raises(Refused, match="memory"):
        await pool.run(job)


async def test_a_fault_in_a_job_comes_back_with_its_cause(pool):
    with pytest.raises(JobFailed, match="a fault of ours"):
        await pool.run(stumble)


async def test_a_job_past_the_limit_is_refused_at_once(pool):
    waiting = [asyncio.create_task(pool.run(dawdle)) for _ in range(limits.JOBS + 1)]
    with pytest.raises(Refused, match="busy"):
        await waiting[-1]
    for task in waiting:
        task.cancel()
    await asyncio.gather(*waiting, return_exceptions=True)
