"""Keeps a summary of every stream in the store's index.

Three things keep them true. Every change leaves a mark, and a list first renews whatever is marked. A summary
is held against its stream's head before it is shown. And an hourly sweep finds what was changed behind the
index's back, as release 1.0.0 would.
"""

import asyncio
from collections.abc import AsyncGenerator, Awaitable, Callable, Sequence
from contextlib import nullcontext, suppress
from itertools import count
from typing import TypeVar

import msgspec
import structlog

from overbear_domain.refusal import Refused
from overbear_server.access.tokens import FIGHT_ID, is_campaign
from overbear_server.lists.summary import ListName, Summary
from overbear_server.live.campaign_registry import CampaignRegistry
from overbear_server.live.changes import Changes
from overbear_server.live.fight_registry import FightRegistry
from overbear_server.store import Deletion, Mark, Row, Store, Unavailable

STREAMS_AT_ONCE = 64
LOADS_AT_ONCE = 4
ROWS_A_READ = 500
TICK_SECONDS = 1
TICKS_BETWEEN_LOOKS = 60
"""At the marks that other processes have left."""
FIRST_SWEEP_SECONDS = 10
SWEEP_SECONDS = 3600
SWEEP_PAUSE_SECONDS = 0.02

Item = TypeVar("Item")
Result = TypeVar("Result")

log = structlog.get_logger()


class _Open(msgspec.Struct):
    time: int


class _Dated(msgspec.Struct):
    open: _Open


class Summaries:
    """Every call may raise `Unavailable`."""

    def __init__(
        self, store: Store, fights: FightRegistry, campaigns: CampaignRegistry, changes: Changes
    ) -> None:
        self._store, self._index = store, store.index
        self._fights, self._campaigns, self._changes = fights, campaigns, changes
        self._loads = asyncio.Semaphore(LOADS_AT_ONCE)
        self._completing = asyncio.Lock()
        self._is_sweep_due = asyncio.Event()
        self._troubled: set[str] = set()
        """Those that this process has failed to load. Another's word won't do: its release may differ."""

    async def bring_up_to_date(self) -> None:
        """Afterwards every stream has a row, in its right place."""
        await self._complete()
        await self.renew_changed()

    async def renew_changed(self) -> None:
        await self._renew_own(self._changes.take())
        await self._renew_marked(await self._index.marks())

    async def rows(
        self, list_name: ListName, below: str | None, at_first: int
    ) -> AsyncGenerator[list[Row], None]:
        """A list's rows, latest first, some at a time."""
        (lowest, highest), limit = list_name.bounds, at_first
        below = below or highest
        while rows := await self._index.rows(lowest, below, limit):
            yield rows
            below, limit = rows[-1].position, ROWS_A_READ

    async def current(self, stream: str, row: Row | None = None) -> Summary | None:
        """The one in its row if that still holds, or else a new one. None if there is no such stream."""
        summary = Summary.in_row(row or await self._index.get(stream))
        is_usable = (
            summary and summary.name is not None and (not summary.has_trouble or stream in self._troubled)
        )
        return summary if summary and is_usable and await self._holds(summary) else await self.renew(stream)

    async def renew(self, stream: str) -> Summary | None:
        """Its row is read before its log, so a slow server cannot put an older summary over a newer."""
        for _ in range(2):  # Whoever wins a second race against us has read the log since we were called.
            old = await self._index.get(stream)
            summary = await self._summarise(stream)
            row = summary.row if summary else None
            if row == old or await self._index.compare_and_set(stream, old, row):
                break
        return summary

    async def keep_renewing(self) -> None:
        changes_seen = 0
        for tick in count():
            await asyncio.sleep(TICK_SECONDS)
            with suppress(Unavailable):
                await self._renew_own(self._changes.take(can_wait=self._is_in_use))
                if self._index.changes != changes_seen or tick % TICKS_BETWEEN_LOOKS == 0:
                    changes_seen = self._index.changes
                    await self._renew_marked([mark for mark in await self._index.marks() if mark.has_ended])

    async def keep_sweeping(self) -> None:
        with suppress(Unavailable):
            await self._complete()
        wait = FIRST_SWEEP_SECONDS
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(wait):
                    await self._is_sweep_due.wait()
            self._is_sweep_due.clear()
            try:
                await self._place_every_stream(SWEEP_PAUSE_SECONDS)
                await self._fill_placeholders()
                wait = SWEEP_SECONDS
            except Unavailable:
                wait = FIRST_SWEEP_SECONDS

    async def _complete(self) -> None:
        """A new index first gets placeholders, which take no replay. A list waits only for its page."""
        async with self._completing:
            if not await self._index.is_complete():
                if streams := await self._place_every_stream(0):
                    log.info("the lists are being rebuilt", streams=streams)
                    self._is_sweep_due.set()
                await self._index.declare_complete()

    async def _place_every_stream(self, pause: float) -> int:
        streams = [*await self._store.streams(), *await self._store.deletions()]
        for start in range(0, len(streams), STREAMS_AT_ONCE):
            await for_each(self._place, streams[start : start + STREAMS_AT_ONCE])
            await asyncio.sleep(pause)
        return len(streams)

    async def _place(self, stream: str) -> None:
        old = await self._index.get(stream)
        summary = Summary.in_row(old)
        if not (summary and await self._holds(summary)) and (placeholder := await self._placeholder(stream)):
            await self._index.compare_and_set(stream, old, placeholder.row)

    async def _fill_placeholders(self) -> None:
        for list_name in ListName:
            async for rows in self.rows(list_name, None, ROWS_A_READ):
                for row in rows:
                    if (summary := Summary.in_row(row)) is None or summary.name is None:
                        await self.current(row.stream)

    async def _renew_own(self, marks: list[Mark]) -> None:
        try:
            await for_each(self.renew, [mark.stream for mark in marks])
            await self._index.unmark(marks)
        except BaseException:
            self._changes.put_back(marks)
            raise

    async def _renew_marked(self, marks: list[Mark]) -> None:
        ended = [mark for mark in marks if mark.has_ended]
        await for_each(self.current, list(dict.fromkeys(mark.stream for mark in marks)))
        await self._index.unmark(ended)

    async def _holds(self, summary: Summary) -> bool:
        if summary.head is not None:
            return await self._store.head(summary.stream) == summary.head
        return await self._store.deletion(summary.stream) == Deletion(summary.time, summary.name or "")

    async def _placeholder(self, stream: str) -> Summary | None:
        """For a deleted stream, that is all its summary."""
        if not (FIGHT_ID.fullmatch(stream) or is_campaign(stream)):
            return None
        if (head := await self._store.head(stream)) is None:
            deletion = await self._store.deletion(stream)
            return Summary.of_deleted(stream, deletion) if deletion else None
        try:
            (entry,) = await self._store.read(stream, head.seq - 1, 1)
            return Summary(stream, msgspec.msgpack.decode(entry.packed, type=_Dated).open.time, head)
        except (ValueError, msgspec.DecodeError):
            return Summary(stream, 0, head)

    async def _summarise(self, stream: str) -> Summary | None:
        summary = await self._placeholder(stream)
        if summary is None or summary.head is None:
            return summary
        try:
            async with nullcontext() if self._is_in_use(stream) else self._loads:
                return await self._filled(summary)
        except Refused as refused:
            if refused.code == "unavailable":
                raise Unavailable(refused.message) from refused
            if refused.code == "not_found" and await self._store.head(stream) is None:
                return await self._summarise(stream)
            self._troubled.add(stream)
            return summary.with_trouble(refused.refusal)

    async def _filled(self, placeholder: Summary) -> Summary:
        if is_campaign(placeholder.stream):
            async with self._campaigns.inspect(placeholder.stream) as campaign:
                return placeholder.with_campaign(campaign.state)
        async with self._fights.inspect(placeholder.stream, with_past=False) as live:
            summary = placeholder.with_fight(live.fight)
            if not live.audience:
                await live.save_snapshot()  # One that was just imported or restored then opens at once.
            return summary

    def _is_in_use(self, stream: str) -> bool:
        live = (self._campaigns if is_campaign(stream) else self._fights).find(stream)
        return live is not None and bool(live.audience)


async def for_each(work: Callable[[Item], Awaitable[Result]], items: Sequence[Item]) -> list[Result]:
    """Some at a time, which then share their trips to the store."""
    results: list[Result] = []
    for start in range(0, len(items), STREAMS_AT_ONCE):
        results += await asyncio.gather(*map(work, items[start : start + STREAMS_AT_ONCE]))
    return results
