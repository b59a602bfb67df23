"""The graphs of chances: what is kept of each, and the background jobs that work them out."""

import asyncio
from contextlib import suppress
from time import monotonic

from msgspec.structs import replace

from overbear_domain.refusal import Refused
from overbear_server import limits
from overbear_server.background import Background
from overbear_server.jobs.graph_job import GraphJob, Means
from overbear_server.jobs.graph_store import KeptGraph, Lease, Subject, read_graph
from overbear_server.live.fight import LiveFight
from overbear_server.store import Unavailable

RETRY_SECONDS = 3
"""After a job that could not run, as when another server has the work, no new one begins for so long."""


class Graphs:
    def __init__(self, means: Means, background: Background) -> None:
        self._means, self._background = means, background
        self._jobs: dict[Subject, asyncio.Event] = {}
        """Each is set when its work ends, and is kept while it rests."""
        self._slots = asyncio.Semaphore(limits.GRAPHS_AT_ONCE)

    async def kept(self, live: LiveFight, subject: Subject) -> KeptGraph:
        """What there is of it, `working` unless it is up to date. The fight must have its past."""
        kept, fight = await read_graph(self._means.store, subject), live.fight
        if not 0 < kept.seq <= fight.seq or kept.hash != _hash_at(live, kept.seq):
            kept = KeptGraph(seconds=kept.seconds)
        if kept.state != "working" and kept.seq >= subject.latest_change(fight):
            return kept
        return replace(kept, state="spent" if kept.seconds >= limits.GRAPH_MOST_SECONDS else "working")

    def work_on(self, subject: Subject) -> None:
        """Unless it is in hand. A server with too many leaves it for a later request."""
        if subject not in self._jobs and len(self._jobs) < limits.GRAPHS:
            self._jobs[subject] = asyncio.Event()
            self._background.start(self._run(subject))

    async def wait_for(self, subject: Subject, seconds: float) -> None:
        if (ended := self._jobs.get(subject)) is not None:
            with suppress(TimeoutError):
                await asyncio.wait_for(ended.wait(), seconds)

    async def _run(self, subject: Subject) -> None:
        job, rest = GraphJob(subject, self._means), float(RETRY_SECONDS)
        try:
            # The fight was deleted, the pool is full or the store is away. Whoever wants it will ask again.
            with suppress(Refused, Unavailable):
                async with self._slots:
                    if await self._run_under_lease(job, Lease(self._means.store, subject)):
                        rest = job.rests_until - monotonic()
            self._jobs[subject].set()
            await asyncio.sleep(rest)
        finally:
            del self._jobs[subject]

    async def _run_under_lease(self, job: GraphJob, lease: Lease) -> bool:
        if not await lease.take():
            return False
        keeping = self._background.start(lease.keep())
        try:
            await job.run(keeping)
        finally:
            keeping.cancel()
            await lease.release()
        return True


def _hash_at(live: LiveFight, seq: int) -> str:
    return live.fight.hash if seq == live.fight.seq else live.timeline.commit(seq).hash
