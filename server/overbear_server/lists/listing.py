"""The host's lists of fights and campaigns, read from their summaries a page at a time."""

import re
import unicodedata
from contextlib import aclosing

import msgspec

from overbear_domain.fight.model.membership import Membership
from overbear_domain.log.hash_chain import UnusableCommit
from overbear_domain.refusal import Refused, invalid
from overbear_domain.seats import GM
from overbear_domain.timeline import Timeline
from overbear_domain.values import Message
from overbear_server import limits
from overbear_server.access.tokens import TokenSigner
from overbear_server.lists.summaries import Summaries, for_each
from overbear_server.lists.summary import ListName, Summary
from overbear_server.live.fight_registry import FightRegistry
from overbear_server.live.secrets import Secrets
from overbear_server.store import Row, Store

_CURSOR = re.compile(r"[0-9]{20}:[a-z2-7]{16,20}")
"""A position, less the name of its list."""
_ACCENTS = re.compile("[\u0300-\u036f]")


class Query(msgspec.Struct, frozen=True):
    after: str | None = None
    search: str | None = None
    limit: int | None = None


class Listing:
    def __init__(self, store: Store, fights: FightRegistry, summaries: Summaries) -> None:
        self._store, self._fights, self._summaries = store, fights, summaries

    async def page(self, query: Query) -> Message:
        """The fields of the `ok` of `fights`."""
        summaries, following = await self.find(ListName.FIGHTS, query)
        return {"fights": await for_each(self._fight_row, summaries), "next": following}

    async def page_of_campaigns(self, query: Query) -> Message:
        """The fields of the `ok` of `campaigns`."""
        summaries, following = await self.find(ListName.CAMPAIGNS, query)
        return {"campaigns": await for_each(self._campaign_row, summaries), "next": following}

    async def latest_names(self) -> set[str]:
        summaries, _ = await self.find(ListName.FIGHTS, Query())
        return {summary.name or "" for summary in summaries}

    async def find(self, list_name: ListName, query: Query) -> tuple[list[Summary], str | None]:
        """One page, latest first, and the `after` of any next page."""
        limit = limits.LISTED_FIGHTS if query.limit is None else query.limit
        if limit > limits.LISTED_FIGHTS:
            raise Refused("limit", f"A page of the list holds {limits.LISTED_FIGHTS} at most.")
        below, words = _position_of(list_name, query.after), _folded(query.search or "").split()
        await self._summaries.bring_up_to_date()
        found: list[tuple[Row, Summary]] = []
        async with aclosing(self._summaries.rows(list_name, below, limit + 1)) as batches:
            async for rows in batches:
                likely = [row for row in rows if not words or _may_match(Summary.in_row(row), words)]
                while likely and (wanted := limit + 1 - len(found)):
                    checked, likely = await self._checked(list_name, likely[:wanted]), likely[wanted:]
                    if any(summary.position < row.position for row, summary in checked):
                        return await self.find(list_name, query)  # It may now belong on a later page.
                    found += [(row, summary) for row, summary in checked if _may_match(summary, words)]
                if len(found) > limit:
                    break
        page = sorted((summary for _, summary in found[:limit]), key=lambda each: each.position, reverse=True)
        return page, found[limit - 1][0].position.partition(":")[2] if len(found) > limit else None

    async def _checked(self, list_name: ListName, rows: list[Row]) -> list[tuple[Row, Summary]]:
        """Each with its stream's summary as it is now, less those that have left the list."""
        summaries = await for_each(lambda row: self._summaries.current(row.stream, row), rows)
        pairs = zip(rows, summaries, strict=True)
        return [(row, summary) for row, summary in pairs if summary and summary.list_name is list_name]

    async def name_of(self, id: str) -> str:
        """Its latest known name. The fight is not loaded for this, since it may be damaged or too large."""
        if name := self._fights.name_of(id):
            return name
        summary = Summary.in_row(await self._store.index.get(id))
        if summary and summary.name and not summary.has_trouble:
            return summary.name
        try:
            (first,) = await self._store.read(id, 0, 1)
            return Timeline().read(first.packed).after.game.settings.name
        except (ValueError, UnusableCommit):
            return "A damaged fight"

    async def _fight_row(self, summary: Summary) -> Message:
        summary, token = await self._with_token(summary)
        row = {"fight": summary.stream, "rules": summary.rules, "round": summary.round}
        return (
            row
            | _common_fields(summary, token)
            | ({"campaign": summary.campaign} if summary.campaign else {})
        )

    async def _campaign_row(self, summary: Summary) -> Message:
        summary, token = await self._with_token(summary)
        return {"campaign": summary.stream, "fights": summary.fights} | _common_fields(summary, token)

    async def _with_token(self, summary: Summary) -> tuple[Summary, str]:
        """The GM's, which for a campaign's fight is the campaign's. Empty if there is none to be had."""
        seater = await self._summaries.current(summary.campaign) if summary.campaign else summary
        if seater is None or seater.head is None or seater.has_trouble:
            return summary, ""
        try:
            secrets = Secrets.unpack(await self._store.secrets(seater.stream) or b"")
        except msgspec.DecodeError:
            return await self._summaries.renew(summary.stream) or summary, ""
        seating = Membership(generations={GM: seater.gm_generation})
        return summary, TokenSigner(secrets.tokens).token(seating, GM)


def _common_fields(summary: Summary, token: str) -> Message:
    return {"name": summary.name, "status": summary.status, "time": summary.time, "token": token}


def _position_of(list_name: ListName, after: str | None) -> str | None:
    if after is None:
        return None
    if not _CURSOR.fullmatch(after):
        raise invalid("That page of the list was never offered. Start again from the first.")
    return f"{list_name}:{after}"


def _may_match(summary: Summary | None, words: list[str]) -> bool:
    """One whose name is not known yet may."""
    if summary is None or summary.name is None or not words:
        return True
    name = _folded(summary.name)
    return all(word in name for word in words)


def _folded(text: str) -> str:
    """A search goes by neither case nor accents."""
    return _ACCENTS.sub("", unicodedata.normalize("NFKD", text.casefold()))
