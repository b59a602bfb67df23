"""Deleted fights. The host can bring one back for a week, and then it is erased from the store's files."""

import asyncio
import time
from contextlib import suppress

import structlog

from overbear_domain.refusal import illegal
from overbear_domain.values import Message
from overbear_server import limits
from overbear_server.access.tokens import FIGHT_ID
from overbear_server.live.listing import Listing, page_of
from overbear_server.live.registry import FightRegistry
from overbear_server.store import Deletion, Store, Unavailable
from overbear_server.wire.refusals import NO_SUCH_FIGHT, raised

SWEEP_SECONDS = 600

log = structlog.get_logger()


def kept_until(deletion: Deletion) -> int:
    return deletion.time + limits.DELETED_DAYS * 24 * 3600 * 1000


def has_expired(deletion: Deletion) -> bool:
    return kept_until(deletion) <= _now()


class DeletedFights:
    def __init__(self, store: Store, fights: FightRegistry, listing: Listing) -> None:
        self._store, self._fights, self._listing = store, fights, listing
        self._is_sweep_due = asyncio.Event()

    async def add(self, id: str) -> None:
        _check_id(id)
        await self._store.delete(id, Deletion(_now(), await self._listing.name_of(id)))
        log.info("fight deleted", fight=id)
        self._fights.close_deleted(id)

    async def page(self, after: str | None) -> Message:
        """The fields of the `ok` of `fights`."""
        deletions = await self._store.deletions()
        ids, following = page_of(((each.time, id) for id, each in deletions.items()), after)
        return {"fights": [_row(id, deletions[id]) for id in ids], "next": following}

    async def bring_back(self, id: str) -> None:
        """One that is back already is no mistake: the request may be a resend."""
        _check_id(id)
        if await self._store.undelete(id):
            log.info("fight brought back", fight=id)
        elif await self._store.head(id) is None:
            raise raised(NO_SUCH_FIGHT)

    async def erase(self, id: str) -> None:
        _check_id(id)
        if await self._store.head(id) is not None:
            raise illegal("Only a fight that has been deleted can be erased.")
        await self._erase(id)
        self._is_sweep_due.set()

    async def keep_erasing(self) -> None:
        """From the start, since a server may run for only an evening a week."""
        while True:
            self._is_sweep_due.clear()
            try:
                for id, deletion in (await self._store.deletions()).items():
                    if has_expired(deletion):
                        await self._erase(id)
                await self._store.tidy()
            except Unavailable as failure:
                log.warning("erasing deleted fights must wait", cause=str(failure))
            with suppress(TimeoutError):
                async with asyncio.timeout(SWEEP_SECONDS):
                    await self._is_sweep_due.wait()

    async def _erase(self, id: str) -> None:
        await self._store.erase(id)
        log.info("fight erased", fight=id)


def _row(id: str, deletion: Deletion) -> Message:
    return {"fight": id, "name": deletion.name, "time": deletion.time, "until": kept_until(deletion)}


def _check_id(id: str) -> None:
    if not FIGHT_ID.fullmatch(id):
        raise raised(NO_SUCH_FIGHT)


def _now() -> int:
    return time.time_ns() // 1_000_000
