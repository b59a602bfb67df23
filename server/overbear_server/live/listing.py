"""The host's list of fights. It is derived from the logs, and remembered for as long as a head stays put."""

import asyncio
import heapq

import msgspec

from overbear_domain.refusal import Refused
from overbear_domain.seats import GM
from overbear_domain.values import Message
from overbear_server import limits
from overbear_server.live.registry import FightRegistry
from overbear_server.store import Head, Store

FIGHTS_AT_ONCE = 32


class _Open(msgspec.Struct):
    time: int


class _Dated(msgspec.Struct):
    open: _Open


class Listing:
    def __init__(self, store: Store, fights: FightRegistry) -> None:
        self._store, self._fights = store, fights
        self._rows: dict[tuple[str, Head], Message] = {}

    async def latest(self) -> list[Message]:
        ids = await self._store.streams()
        dated = []
        for start in range(0, len(ids), FIGHTS_AT_ONCE):
            dated += await asyncio.gather(*map(self._date, ids[start : start + FIGHTS_AT_ONCE]))
        rows = {}
        for time, id, head in heapq.nlargest(limits.LISTED_FIGHTS, filter(None, dated)):
            if (row := self._rows.get((id, head)) or await self._describe(id, time)) is not None:
                rows[id, head] = row
        self._rows = {key: row for key, row in rows.items() if row["status"] != "damaged"}
        return list(rows.values())

    async def _date(self, id: str) -> tuple[int, str, Head] | None:
        if (head := await self._store.head(id)) is None:
            return None
        try:
            (entry,) = await self._store.read(id, head.seq - 1, 1)
            return msgspec.msgpack.decode(entry.packed, type=_Dated).open.time, id, head
        except ValueError:
            return 0, id, head

    async def _describe(self, id: str, time: int) -> Message | None:
        try:
            async with self._fights.inspect(id) as live:
                fight = live.fight
                token = live.signer.token(fight.membership, GM)
        except Refused as refused:
            if refused.refusal.code == "unavailable":
                raise
            if refused.refusal.code == "not_found":
                return None
            status = "needs_upgrade" if refused.code == "needs_upgrade" else "damaged"
            return _row(id, time, name=refused.message, rules="", status=status, round=0, token="")
        name, round = fight.game.settings.name, fight.game.turn.round
        return _row(
            id, time, name=name, rules=fight.rules.name, status=fight.status, round=round, token=token
        )


def _row(id: str, time: int, **fields: object) -> Message:
    return {"fight": id, "time": time, **fields}
