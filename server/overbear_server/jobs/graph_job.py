"""One server's spell of work on one graph of chances: it reads the fight, plays a batch out, and saves."""

import asyncio
from itertools import groupby, islice
from time import monotonic

import msgspec
import structlog
from msgspec.structs import replace

from overbear_domain.analysis.chances.graph import Estimate
from overbear_domain.analysis.chances.moments import Course
from overbear_domain.analysis.chances.survey import Sample, Survey
from overbear_domain.refusal import Refused
from overbear_server import limits
from overbear_server.jobs import chances
from overbear_server.jobs.graph_store import KeptGraph, State, Subject, read_graph, write_graph
from overbear_server.jobs.pool import Pool
from overbear_server.jobs.process import JobFailed
from overbear_server.jobs.scheduler import Scheduler
from overbear_server.live.fight_registry import FightRegistry
from overbear_server.store import Store

BATCH_FIGHTS = 360
"""Between two looks at the fight, and two saves."""
BATCH_SHEETS = 5_000
"""In all of a batch's play-outs, so a crowded fight has fewer."""

log = structlog.get_logger()


class Means(msgspec.Struct, frozen=True):
    """What all of a server's graphs share."""

    store: Store
    fights: FightRegistry
    pool: Pool
    scheduler: Scheduler
    reading: asyncio.Lock = msgspec.field(default_factory=asyncio.Lock)
    """Graphs take one of the pool's workers at most."""


class GraphJob:
    def __init__(self, subject: Subject, means: Means) -> None:
        self._subject, self._means = subject, means
        self._kept = KeptGraph()
        self.rests_until = 0.0
        """A long fight is slow to read, so it is not read again at every move."""

    async def run(self, lease: asyncio.Task[None]) -> None:
        """Until the graph is finished, or the task that keeps the lease ends. Raises `Refused`."""
        self._kept = await read_graph(self._means.store, self._subject)
        try:
            course = await self._read_course()
            while not lease.done() and (wanted := await self._save(course)):
                await self._play(wanted, max(8, min(BATCH_FIGHTS, BATCH_SHEETS // course.crowd)))
                if monotonic() > self.rests_until and self._is_behind():
                    course = await self._read_course()
        except JobFailed:
            log.exception("a graph of chances could not be worked out", fight=self._subject.fight)
            self._spend(limits.GRAPH_MOST_SECONDS)
            await write_graph(self._means.store, self._subject, self._kept)
        except Refused:
            # What a failure cost counts too, or every request could have it tried again.
            await write_graph(self._means.store, self._subject, self._kept)
            raise

    def _spend(self, seconds: float) -> None:
        self._kept = replace(self._kept, seconds=self._kept.seconds + seconds)

    def _is_behind(self) -> bool:
        live = self._means.fights.find(self._subject.fight)
        return bool(live and live.timeline.seq and self._subject.latest_change(live.fight) > self._kept.seq)

    async def _read_course(self) -> Course:
        """Moves the graph on to the fight's head, and drops the estimates that it has no more use for."""
        async with self._means.reading:
            async with self._means.fights.inspect(self._subject.fight) as live:
                fight, commits = live.fight, live.timeline.packed.copy()
            began = monotonic()
            try:
                course, seconds = await self._means.pool.run(
                    chances.course, self._subject.is_public, commits=commits
                )
            except Refused:
                self._spend(monotonic() - began)
                raise
        self._spend(seconds)
        self.rests_until = monotonic() + limits.REST_FACTOR * seconds
        keys = {moment.key for moment in course.moments}
        estimates = {key: each for key, each in self._kept.estimates.items() if key.partition(" ")[0] in keys}
        self._kept = replace(self._kept, seq=fight.seq, hash=fight.hash, state="working", estimates=estimates)
        return course

    async def _save(self, course: Course) -> list[Sample]:
        """Gives what is to be played out next."""
        survey = Survey(course, self._kept.estimates)
        budget = limits.GRAPH_SECONDS + limits.GRAPH_SECONDS_A_MOVE * len(course.moments)
        is_spent = self._kept.seconds >= min(budget, limits.GRAPH_MOST_SECONDS)
        state: State = "ready" if not survey.wanted else "spent" if is_spent else "working"
        self._kept = replace(self._kept, state=state, graph=survey.graph())
        exists = await write_graph(self._means.store, self._subject, self._kept)
        return survey.wanted if exists and not is_spent else []

    async def _play(self, wanted: list[Sample], most: int) -> None:
        estimates = self._kept.estimates.copy()
        lacking = (
            (index, number)
            for index, sample in enumerate(wanted)
            for number in range(estimates.get(sample.key, Estimate()).fights, sample.fights)
        )
        work = list(islice(lacking, most))
        samples = wanted[: work[-1][0] + 1]
        if (victors := await self._victors(samples, work)) is None:
            self._spend(limits.GRAPH_MOST_SECONDS)
            return
        for index, pairs in groupby(zip(work, victors, strict=True), lambda pair: pair[0][0]):
            key = samples[index].key
            estimates[key] = estimates.get(key, Estimate()).adding([victor for _, victor in pairs])
        self._kept = replace(self._kept, estimates=estimates)

    async def _victors(self, samples: list[Sample], work: list[tuple[int, int]]) -> list[str | None] | None:
        """None if the fight is too large to be played out."""
        victors: list[str | None] = []
        with self._means.scheduler.run(
            chances.outcomes, samples, work, count=len(work), owner=self._subject.fight, is_background=True
        ) as series:
            try:
                async for batch in series:
                    if any(outcome.seconds > limits.GRAPH_PLAY_OUT_SECONDS for outcome in batch):
                        return None
                    self._spend(sum(outcome.seconds for outcome in batch))
                    victors += (outcome.victor for outcome in batch)
            except Refused:
                self._spend(limits.PLAY_OUT_STEP_SECONDS)
                raise
        return victors
