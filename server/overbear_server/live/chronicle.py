"""One fight's timeline, kept in step with its log in the store."""

import asyncio
from collections.abc import Callable
from time import perf_counter

from overbear_domain.dice.vault import Vault
from overbear_domain.fight.commit import Damaged
from overbear_domain.fight.step import Order, Step
from overbear_domain.refusal import Refusal
from overbear_domain.stages import Stages
from overbear_domain.timeline import Repeat, Timeline
from overbear_server.live.pauses import calls_for_a_pause
from overbear_server.live.secrets import Secrets, new_stamp
from overbear_server.metrics import Tally
from overbear_server.store import Entry, Head, Store

ENTRIES_A_READ = 256


class Diverged(Exception):
    """The store no longer has the newest commit of this timeline."""


class Chronicle:
    """Its callers take turns: while one call waits for the store, no other may begin."""

    def __init__(self, id: str, secrets: Secrets, store: Store, tally: Tally) -> None:
        self.timeline = Timeline()
        self._id, self._store, self._tally = id, store, tally
        self._vault = Vault(secrets.dice)
        self._sent_at = 0.0

    @property
    def head(self) -> Head | None:
        return Head(self.timeline.seq, self.timeline.fight.hash) if self.timeline.seq else None

    def proposing(self, order: Order) -> Stages[Step | Repeat | Refusal]:
        return self.timeline.proposing(order, new_stamp(), self._vault)

    def append(self, step: Step) -> asyncio.Future[bool]:
        """False if the store's head is not the one that the step was decided on. If True, `accept` it."""
        self._sent_at = perf_counter()
        return self._store.append(self._id, step.commit.prev, entry_of(step))

    def accept(self, step: Step) -> None:
        self.timeline.accept(step)
        self._tally.store_time.observe(perf_counter() - self._sent_at)
        self._tally.commands += 1

    async def catch_up(self, on_step: Callable[[Step], object]) -> None:
        """Takes in whatever the store has beyond our head. Raises `Diverged` or `UnusableCommit`."""
        timeline = self.timeline
        while True:
            # Each page starts with our own head, which shows that the store's history is still ours.
            overlap = min(timeline.seq, 1)
            entries = await self._store.read(self._id, timeline.seq - overlap, ENTRIES_A_READ)
            if not entries or (overlap and entries[0].hash != timeline.fight.hash):
                raise Diverged
            for entry in entries[overlap:]:
                step = timeline.read(entry.packed)
                if (entry.seq, entry.hash) != (step.commit.seq, step.commit.hash):
                    raise Damaged(timeline.seq, "is stored under another's name")
                on_step(step)
                if calls_for_a_pause(step):
                    await asyncio.sleep(0)
            if len(entries) < ENTRIES_A_READ:
                return


def entry_of(step: Step) -> Entry:
    return Entry(step.commit.seq, step.commit.hash, step.packed)
