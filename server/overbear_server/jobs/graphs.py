"""Works out graphs of chances in the background, each once, with the cores that nobody else wants."""

import asyncio
from contextlib import suppress
from itertools import groupby, islice
from time import monotonic

from msgspec.structs import replace

from overbear_domain.analysis.chances.graph import Estimate
from overbear_domain.analysis.chances.moments import Course
from overbear_domain.analysis.chances.survey import Sample, Survey
from overbear_domain.fight.model.state import Fight
from overbear_domain.refusal import Refused
from overbear_server import limits
from overbear_server.background import Background
from overbear_server.jobs import chances
from overbear_server.jobs.graph_store import KeptGraph, Lease, State, Subject, read_graph, write_graph
from overbear_server.jobs.pool import Pool
from overbear_server.jobs.scheduler import Scheduler
from overbear_server.live.fight import LiveFight
from overbear_server.live.fight_registry import FightRegistry
from overbear_server.store import Store, Unavailable

BATCH_FIGHTS = 360
"""Between two looks at the fight, and two saves. A crowded one has fewer."""
BATCH_SHEETS = 5_000
RETRY_SECONDS = 3
"""After a job ends unfinished, as when another server has the work, no new one begins for so long."""


class Graphs:
    def __init__(
        self, store: Store, fights: FightRegistry, pool: Pool, scheduler: Scheduler, background: Background
    ) -> None:
        self._store, self._fights, self._background = store, fights, background
        self._pool, self._scheduler = pool, scheduler
        self._jobs: dict[Subject, asyncio.Task[None]] = {}
        self._slots = asyncio.Semaphore(limits.GRAPHS_AT_ONCE)
        self._reading = asyncio.Lock()
        """Graphs take one of the pool's workers at most."""

    async def kept(self, live: LiveFight, subject: Subject) -> KeptGraph:
        """What there is of it, `working` unless it is up to date. The fight must have its past."""
        kept, fight = await read_graph(self._store, subject), live.fight
        if not 0 < kept.seq <= fight.seq or kept.hash != _hash_at(live, kept.seq):
            return KeptGraph()
        return kept if kept.seq >= _latest_change(fight, subject) else replace(kept, state="working")

    def work_on(self, subject: Subject) -> None:
        """Unless it is in hand. A server with too many leaves it for a later request."""
        if subject not in self._jobs and len(self._jobs) < limits.GRAPHS:
            job = self._jobs[subject] = self._background.start(self._job(subject))
            job.add_done_callback(lambda _: self._jobs.pop(subject))

    async def wait_for(self, subject: Subject, seconds: float) -> None:
        if (job := self._jobs.get(subject)) is not None:
            await asyncio.wait([job], timeout=seconds)

    async def _job(self, subject: Subject) -> None:
        lease, is_done = Lease(self._store, subject), False
        # The fight was deleted, the pool is full or the store is away. Whoever still wants it will ask again.
        with suppress(Refused, Unavailable):
            async with self._slots:
                if await lease.take():
                    keeping = self._background.start(lease.keep())
                    try:
                        is_done = await self._work(subject, keeping)
                    finally:
                        keeping.cancel()
                        await lease.release()
        if not is_done:
            await asyncio.sleep(RETRY_SECONDS)

    async def _work(self, subject: Subject, keeping: asyncio.Task[None]) -> bool:
        """False if it lost its lease or its fight."""
        kept, course, read_again_at = await read_graph(self._store, subject), None, 0.0
        while not keeping.done():
            if course is None or (monotonic() > read_again_at and self._is_behind(subject, kept)):
                began = monotonic()
                course, kept = await self._read_course(subject, kept)
                read_again_at = monotonic() + limits.REST_FACTOR * (monotonic() - began)
            survey = Survey(course, kept.estimates)
            state: State = "ready" if not survey.wanted else "spent" if _is_spent(kept, course) else "working"
            kept = replace(kept, state=state, graph=survey.graph())
            if not await write_graph(self._store, subject, kept):
                return False
            if state != "working":
                if self._is_behind(subject, kept):
                    await asyncio.sleep(read_again_at - monotonic())
                return True
            most = max(8, min(BATCH_FIGHTS, BATCH_SHEETS // course.crowd))
            kept = await self._play(subject, survey.wanted, most, kept)
        return False

    def _is_behind(self, subject: Subject, kept: KeptGraph) -> bool:
        live = self._fights.find(subject.fight)
        return live is not None and live.timeline.seq > 0 and _latest_change(live.fight, subject) > kept.seq

    async def _read_course(self, subject: Subject, kept: KeptGraph) -> tuple[Course, KeptGraph]:
        """With the graph moved on to the fight's head, less the estimates that it has no more use for."""
        async with self._reading:
            async with self._fights.inspect(subject.fight) as live:
                fight, commits = live.fight, live.timeline.packed.copy()
            course = await self._pool.run(chances.course, subject.is_public, commits=commits)
        keys = {moment.key for moment in course.moments}
        estimates = {key: each for key, each in kept.estimates.items() if key.partition(" ")[0] in keys}
        return course, replace(kept, seq=fight.seq, hash=fight.hash, estimates=estimates)

    async def _play(self, subject: Subject, wanted: list[Sample], most: int, kept: KeptGraph) -> KeptGraph:
        estimates = kept.estimates.copy()
        lacking = (
            (index, number)
            for index, sample in enumerate(wanted)
            for number in range(estimates.get(sample.key, Estimate()).fights, sample.fights)
        )
        work = list(islice(lacking, most))
        samples, outcomes = wanted[: work[-1][0] + 1], list[chances.Outcome]()
        with self._scheduler.run(
            chances.outcomes, samples, work, count=len(work), owner=subject.fight, is_background=True
        ) as series:
            async for batch in series:
                outcomes += batch
                if any(outcome.seconds > limits.GRAPH_PLAY_OUT_SECONDS for outcome in batch):
                    return replace(kept, seconds=limits.GRAPH_MOST_SECONDS)
        for index, pairs in groupby(zip(work, outcomes, strict=True), lambda pair: pair[0][0]):
            key = samples[index].key
            estimates[key] = estimates.get(key, Estimate()).adding([outcome.victor for _, outcome in pairs])
        return replace(
            kept, estimates=estimates, seconds=kept.seconds + sum(each.seconds for each in outcomes)
        )


def _is_spent(kept: KeptGraph, course: Course) -> bool:
    budget = limits.GRAPH_SECONDS + limits.GRAPH_SECONDS_A_MOVE * len(course.moments)
    return kept.seconds >= min(budget, limits.GRAPH_MOST_SECONDS)


def _latest_change(fight: Fight, subject: Subject) -> int:
    return fight.latest.noticed if subject.is_public else fight.latest.changed


def _hash_at(live: LiveFight, seq: int) -> str:
    return live.fight.hash if seq == live.fight.seq else live.timeline.commit(seq).hash
