"""Deleted fights and campaigns. The host can bring one back for a week, and then it is erased."""

import asyncio
import time
from contextlib import suppress

import msgspec
import structlog

from overbear_domain.refusal import Refused, illegal
from overbear_domain.values import Message
from overbear_server import limits
from overbear_server.access.tokens import FIGHT_ID, is_campaign
from overbear_server.lists.listing import Listing, Query
from overbear_server.lists.summary import ListName
from overbear_server.live.campaign_registry import CampaignRegistry
from overbear_server.live.fight_registry import FightRegistry
from overbear_server.live.secrets import Secrets
from overbear_server.store import Deletion, Store, Unavailable
from overbear_server.wire.refusals import NO_SUCH_FIGHT, raised

FIRST_SWEEP_SECONDS = 5
"""It looks through the whole store, so those who were waiting for the server go first."""
SWEEP_SECONDS = 600

log = structlog.get_logger()


def kept_until(deletion: Deletion) -> int:
    return deletion.time + limits.DELETED_DAYS * 24 * 3600 * 1000


def has_expired(deletion: Deletion) -> bool:
    return kept_until(deletion) <= _now()


class DeletedFights:
    def __init__(
        self, store: Store, fights: FightRegistry, campaigns: CampaignRegistry, listing: Listing
    ) -> None:
        self._store, self._fights, self._campaigns, self._listing = store, fights, campaigns, listing
        self._is_sweep_due = asyncio.Event()

    async def add(self, id: str) -> None:
        _check_id(id)
        if is_campaign(id):
            await self._add_campaign(id)
        else:
            await self._add_fight(id, _now())

    async def _add_fight(self, id: str, time: int) -> None:
        await self._store.delete(id, Deletion(time, await self._listing.name_of(id)))
        log.info("fight deleted", fight=id)
        self._fights.close_deleted(id)

    async def _add_campaign(self, id: str) -> None:
        """Its fights go with it, under the same time. The one under way goes last, lest it be abandoned."""
        time, name, fights, active = _now(), "A damaged campaign", list[str](), None
        try:
            async with self._campaigns.inspect(id) as live:
                name, fights, active = live.state.name, list(live.state.fights), live.state.active
        except Refused as refused:
            if refused.code == "unavailable":
                raise
        for fight in fights:
            if fight != active:
                await self._add_fight(fight, time)
        await self._store.delete(id, Deletion(time, name))
        if active is not None:
            await self._add_fight(active, time)
        log.info("campaign deleted", campaign=id)
        self._campaigns.close_deleted(id)

    async def _deleted_with(self, id: str) -> list[str]:
        """The fights that went with a deleted campaign. They share its time, and the secret of its tokens."""
        if not is_campaign(id) or id not in (deletions := await self._store.deletions()):
            return []
        secret = await self._token_secret(id)
        at_once = [each for each, its in deletions.items() if its.time == deletions[id].time and each != id]
        return [each for each in at_once if secret and await self._token_secret(each) == secret]

    async def _token_secret(self, id: str) -> bytes | None:
        with suppress(msgspec.DecodeError):
            return Secrets.unpack(await self._store.secrets(id, deleted=True) or b"").tokens
        return None

    async def page(self, query: Query) -> Message:
        """The fields of the `ok` of `fights`."""
        summaries, following = await self._listing.find(ListName.DELETED, query)
        rows = [_row(each.stream, Deletion(each.time, each.name or "")) for each in summaries]
        return {"fights": rows, "next": following}

    async def bring_back(self, id: str) -> None:
        """One that is back already is no mistake: the request may be a resend."""
        _check_id(id)
        for fight in await self._deleted_with(id):
            await self._store.undelete(fight)
        if await self._store.undelete(id):
            log.info("fight brought back", fight=id)
        elif await self._store.head(id) is None:
            raise raised(NO_SUCH_FIGHT)

    async def erase(self, id: str) -> None:
        _check_id(id)
        if await self._store.head(id) is not None:
            raise illegal("Only a fight that has been deleted can be erased.")
        for each in (*await self._deleted_with(id), id):
            await self._erase(each)
        self._is_sweep_due.set()

    async def keep_erasing(self) -> None:
        """Soon after the start, since a server may run for only an evening a week."""
        wait = FIRST_SWEEP_SECONDS
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(wait):
                    await self._is_sweep_due.wait()
            wait = SWEEP_SECONDS
            self._is_sweep_due.clear()
            try:
                for id, deletion in (await self._store.deletions()).items():
                    if has_expired(deletion):
                        await self._erase(id)
                await self._store.tidy()
            except Unavailable as failure:
                log.warning("erasing deleted fights must wait", cause=str(failure))

    async def _erase(self, id: str) -> None:
        await self._store.erase(id)
        log.info("fight erased", fight=id)


def _row(id: str, deletion: Deletion) -> Message:
    row = {"fight": id, "name": deletion.name, "time": deletion.time, "until": kept_until(deletion)}
    return row | {"campaign": id} if is_campaign(id) else row


def _check_id(id: str) -> None:
    if not (FIGHT_ID.fullmatch(id) or is_campaign(id)):
        raise raised(NO_SUCH_FIGHT)


def _now() -> int:
    return time.time_ns() // 1_000_000
