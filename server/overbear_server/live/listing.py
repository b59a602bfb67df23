"""The host's lists of fights and campaigns. A fight's row is remembered for as long as its head stays put."""

import asyncio
import heapq
from collections.abc import Iterable

import msgspec

from overbear_domain.log.hash_chain import UnusableCommit
from overbear_domain.refusal import Refused, invalid
from overbear_domain.seats import GM
from overbear_domain.timeline import Timeline
from overbear_domain.values import Message
from overbear_server import limits
from overbear_server.access.tokens import is_campaign
from overbear_server.live.campaign_registry import CampaignRegistry
from overbear_server.live.fight_registry import FightRegistry
from overbear_server.store import Head, Store

FIGHTS_AT_ONCE = 32


class _Open(msgspec.Struct):
    time: int


class _Dated(msgspec.Struct):
    open: _Open


class Listing:
    def __init__(self, store: Store, fights: FightRegistry, campaigns: CampaignRegistry) -> None:
        self._store, self._fights, self._campaigns = store, fights, campaigns
        self._rows: dict[str, tuple[Head, Message]] = {}

    async def page(self, after: str | None) -> Message:
        """The fields of the `ok` of `fights`."""
        dated = await self._dates([id for id in await self._store.streams() if not is_campaign(id)])
        self._rows = {id: known for id, known in self._rows.items() if id in dated}
        chosen, following = page_of(((time, id) for id, (time, _) in dated.items()), after)
        rows = [row for id in chosen if (row := await self._row(id, *dated[id]))]
        # A campaign's token can change while its fights' heads stay put.
        campaigns = {row["campaign"] for row in rows if "campaign" in row}
        tokens = {id: (await self._describe_campaign(id) or {}).get("token", "") for id in sorted(campaigns)}
        rows = [row | {"token": tokens[row["campaign"]]} if "campaign" in row else row for row in rows]
        return {"fights": rows, "next": following}

    async def page_of_campaigns(self, after: str | None) -> Message:
        """The fields of the `ok` of `campaigns`."""
        dated = await self._dates([id for id in await self._store.streams() if is_campaign(id)])
        chosen, following = page_of(((time, id) for id, (time, _) in dated.items()), after)
        rows = [row | {"time": dated[id][0]} for id in chosen if (row := await self._describe_campaign(id))]
        return {"campaigns": rows, "next": following}

    async def _describe_campaign(self, id: str) -> Message | None:
        try:
            async with self._campaigns.inspect(id) as live:
                campaign, token = live.state, live.signer.token(live.seating, GM)
        except Refused as refused:
            status = _status_after(refused)
            return (
                {"campaign": id, "name": refused.message, "status": status, "token": ""} if status else None
            )
        begun = sum(each.has_begun for each in campaign.fights.values())
        status = "playing" if campaign.current else "resting"
        return {"campaign": id, "name": campaign.name, "status": status, "fights": begun, "token": token}

    async def _dates(self, ids: list[str]) -> dict[str, tuple[int, Head]]:
        dated: dict[str, tuple[int, Head]] = {}
        for start in range(0, len(ids), FIGHTS_AT_ONCE):
            some = ids[start : start + FIGHTS_AT_ONCE]
            dates = zip(some, await asyncio.gather(*map(self._date, some)), strict=True)
            dated |= {id: date for id, date in dates if date}
        return dated

    async def name_of(self, id: str) -> str:
        """Its latest known name. The fight is not loaded for this, since it may be damaged or too large."""
        if name := self._fights.name_of(id):
            return name
        if id in self._rows:
            return str(self._rows[id][1]["name"])
        try:
            (first,) = await self._store.read(id, 0, 1)
            return Timeline().read(first.packed).after.game.settings.name
        except (ValueError, UnusableCommit):
            return "A damaged fight"

    async def _date(self, id: str) -> tuple[int, Head] | None:
        if (head := await self._store.head(id)) is None:
            return None
        try:
            (entry,) = await self._store.read(id, head.seq - 1, 1)
            return msgspec.msgpack.decode(entry.packed, type=_Dated).open.time, head
        except (ValueError, msgspec.DecodeError):
            return 0, head

    async def _row(self, id: str, time: int, head: Head) -> Message | None:
        if (known := self._rows.get(id)) and known[0] == head:
            return known[1]
        row = await self._describe(id, time)
        if row and row["token"]:
            self._rows[id] = head, row
        return row

    async def _describe(self, id: str, time: int) -> Message | None:
        try:
            async with self._fights.inspect(id) as live:
                fight = live.fight
                token = live.signer.token(fight.membership, GM)
        except Refused as refused:
            if (status := _status_after(refused)) is None:
                return None
            return _row(id, time, name=refused.message, rules="", status=status, round=0, token="")
        name, round = fight.game.settings.name, fight.game.turn.round
        row = _row(id, time, name=name, rules=fight.rules.name, status=fight.status, round=round, token=token)
        return row | {"campaign": fight.membership.campaign.id} if fight.membership.campaign else row


def _status_after(refused: Refused) -> str | None:
    """That of a stream which could not be loaded. None if it has just been deleted."""
    if refused.code == "unavailable":
        raise refused
    return {"not_found": None, "needs_upgrade": "needs_upgrade"}.get(refused.code, "damaged")


def page_of(dated: Iterable[tuple[int, str]], after: str | None) -> tuple[list[str], str | None]:
    """The ids on one page of these times and ids, latest first, and the `after` of any next page."""
    if after is not None:
        time, _, id = after.partition(":")
        if not time.removeprefix("-").isdecimal():
            raise invalid("That page of the list was never offered. Start again from the first.")
        dated = (each for each in dated if each < (int(time), id))
    latest = heapq.nlargest(limits.LISTED_FIGHTS + 1, dated)
    page = latest[: limits.LISTED_FIGHTS]
    return [id for _, id in page], "{}:{}".format(*page[-1]) if len(latest) > len(page) else None


def _row(id: str, time: int, **fields: object) -> Message:
    return {"fight": id, "time": time, **fields}
