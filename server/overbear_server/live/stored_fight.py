"""A stored fight that opens from its snapshot. The commits before that are loaded and checked afterwards."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

from overbear_domain.fight.model.commit import Step
from overbear_domain.log.hash_chain import UnusableCommit
from overbear_domain.log.past import PastNotLoaded
from overbear_domain.timeline import Timeline, WrongSnapshot
from overbear_server.live.fight_aggregate import FightAggregate
from overbear_server.live.secrets import Secrets
from overbear_server.live.snapshots import Snapshots
from overbear_server.live.stored_timeline import ENTRIES_A_READ, Deleted, LostCommits, StoredTimeline
from overbear_server.live.stream import Machinery
from overbear_server.store import Unavailable


class StoredFight(StoredTimeline[Step]):
    """Unlike the other calls, `load_past` may overlap with any."""

    def __init__(self, id: str, secrets: Secrets, aggregate: FightAggregate, machinery: Machinery) -> None:
        store, counters = machinery.store, machinery.counters
        super().__init__(id, secrets.pack(), aggregate, store, counters)
        self.snapshots = Snapshots(id, secrets, store)
        self.failure: Exception | None = None
        """What loading the past has found wrong. The next `catch_up` raises it."""
        self.has_caught_up = False
        self._whole, self._past = aggregate, FightAggregate(secrets)
        self._stored_past = StoredTimeline(id, secrets.pack(), self._past, store, counters)
        self._loading = asyncio.Lock()
        self._has_looked_for_snapshot = False

    @property
    def past(self) -> Timeline:
        """As much as has been loaded of what lies before the snapshot."""
        return self._past.timeline

    async def catch_up(self, on_step: Callable[[Step], Awaitable[None]], until: int | None = None) -> None:
        if not self._has_looked_for_snapshot:
            if snapshot := await self.snapshots.load():
                self._whole.timeline = Timeline.resumed(snapshot)
            self._has_looked_for_snapshot = True
        try:
            # First, since a log that was deleted or replaced meanwhile looks like damage to `load_past`.
            await super().catch_up(on_step, until)
        except PastNotLoaded:
            if self.failure is None:
                raise
        if (failure := self.failure) is not None:
            with suppress(Unavailable):
                await self.snapshots.discard()
            raise failure
        self.has_caught_up = True

    async def load_past(self, through: int | None = None) -> None:
        """All of it, or as far as one commit. A page at a time, so that who needs little waits little."""
        while self._lacks_past(through):
            async with self._loading:
                if self._lacks_past(through):
                    await self._load_page()

    def reset(self) -> None:
        """It is then replayed from its first commit."""
        super().reset()
        self.snapshots.forget()
        self._past.reset()
        self.failure, self.has_caught_up = None, False

    def _lacks_past(self, through: int | None) -> bool:
        is_enough = through is not None and self.past.seq >= through
        return self._whole.timeline.base > 0 and not is_enough and self.failure is None

    async def _load_page(self) -> None:
        timeline = self._whole.timeline
        until = min(timeline.base, self.past.seq + ENTRIES_A_READ - 1)
        try:
            with suppress(Deleted, LostCommits):
                await self._stored_past.catch_up(_ignore, until)
            if self.past.seq < until:
                raise WrongSnapshot("The log does not reach its snapshot.")
            if until == timeline.base:
                timeline.prepend(self.past)
                self._past.reset()
        except (UnusableCommit, WrongSnapshot) as failure:
            if timeline is self._whole.timeline:
                self.failure = failure


async def _ignore(_step: Step) -> None:
    """Nobody is sent the steps of the past."""
