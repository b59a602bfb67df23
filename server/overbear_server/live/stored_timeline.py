"""An aggregate in memory, kept in step with its stream in the store."""

from collections.abc import Awaitable, Callable
from time import perf_counter
from typing import Generic

from overbear_domain.log.hash_chain import Damaged
from overbear_server.live.aggregate import Aggregate, Step
from overbear_server.live.pauses import LARGE_COMMIT_BYTES, pause
from overbear_server.live.reservation import Reservation
from overbear_server.store import Store
from overbear_server.telemetry.metrics import Counters

ENTRIES_A_READ = 256


class Deleted(Exception):
    """The store no longer has this stream."""


class LostCommits(Exception):
    """The store has this stream, but not the newest commit that the aggregate has."""


class StoredTimeline(Generic[Step]):
    """Its callers take turns: while one call waits for the store, no other may begin."""

    def __init__(
        self, id: str, secrets: bytes, aggregate: Aggregate[Step], store: Store, counters: Counters
    ) -> None:
        self.id = id
        self.aggregate = aggregate
        self.reservation: Reservation | None = None
        """The command that must be the next, where we know of one."""
        self.before_append: Callable[[str], None] = lambda _id: None
        self._secrets, self._store, self._counters = secrets, store, counters
        self._known = b""
        """The reservation as it is stored. With it we may append, whether or not that is its command."""

    @property
    def seq(self) -> int:
        head = self.aggregate.head
        return head.seq if head else 0

    async def append(self, step: Step) -> bool:
        """Stores the step and takes it in. False if the store's head has moved, or the place is reserved."""
        aggregate, sent_at = self.aggregate, perf_counter()
        self.before_append(self.id)
        if not await self._store.append(self.id, self._head_hash(), aggregate.entry_of(step), self._known):
            await self._read_reservation()
            return False
        aggregate.accept(step)
        self.reservation, self._known = None, b""
        self._counters.store_time.observe(perf_counter() - sent_at)
        self._counters.commands += 1
        return True

    async def reserve(self, reservation: Reservation) -> bool:
        """Takes the next place for a command, so that no server puts another there. False as for `append`."""
        packed = reservation.pack()
        if not await self._store.reserve(self.id, self._head_hash(), packed, self._known):
            await self._read_reservation()
            return False
        self.reservation, self._known = reservation, packed
        return True

    def reset(self) -> None:
        self.aggregate.reset()
        self.reservation, self._known = None, b""

    async def catch_up(self, on_step: Callable[[Step], Awaitable[None]], until: int | None = None) -> None:
        """Takes in what lies beyond our head, to the end or as far as one `seq`.

        Raises `Deleted`, `LostCommits`, `UnusableCommit` or `PastNotLoaded`.
        """
        aggregate = self.aggregate
        while True:
            # Each page starts with our own head, which shows that the store's history is still ours.
            head = aggregate.head
            page = await self._store.read(self.id, head.seq - 1 if head else 0, ENTRIES_A_READ)
            if not page or (head and page[0].hash != head.hash):
                raise await self._why_our_head_is_missing()
            for entry in page[1:] if head else page:
                step = aggregate.read(entry.packed)
                self.reservation, self._known = None, b""
                if (read := aggregate.entry_of(step)) != entry:
                    raise Damaged(read.seq, "is stored under another's name")
                await on_step(step)
                if aggregate.is_slow_to_read(step):
                    await pause(after_slow_work=len(entry.packed) > LARGE_COMMIT_BYTES)
                if read.seq == until:
                    return
            if len(page) < ENTRIES_A_READ:
                return

    async def load_past(self) -> None:
        """After this and a `catch_up`, nothing raises `PastNotLoaded`. Most timelines never do."""

    def _head_hash(self) -> str:
        head = self.aggregate.head
        assert head is not None, "a stream is created with its first commit"
        return head.hash

    async def _read_reservation(self) -> None:
        self._known = await self._store.reservation(self.id, self._head_hash())
        self.reservation = Reservation.unpack(self._known)

    async def _why_our_head_is_missing(self) -> Exception:
        if await self._store.secrets(self.id) != self._secrets:
            return Deleted()
        return LostCommits() if self.aggregate.head else Damaged(1, "is missing")
