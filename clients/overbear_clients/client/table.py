"""A seat at one fight."""

import asyncio
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import asynccontextmanager
from typing import Any, Literal

from msgspec import to_builtins

from overbear_clients.client.backoff import PATIENCE, once_available
from overbear_clients.client.connection import accepted, new_id, pack_request
from overbear_clients.client.errors import Disconnected
from overbear_clients.client.link import Link
from overbear_clients.client.session import Session, Status
from overbear_clients.client.updates import Update, read_update


class Table:
    """A fight as one seat sees it, kept current through lost connections. `join` makes one."""

    def __init__(self, session: Session) -> None:
        self._session = session

    @property
    def link(self) -> Link:
        """The link that brings this same seat back."""
        return self._session.link

    @property
    def role(self) -> str:
        """`gm`, `player`, `spectator` or `referee`."""
        return self._session.role

    @property
    def seat(self) -> str | None:
        return self._session.seat

    @property
    def view(self) -> Mapping[str, Any]:
        """The fight now. An update makes a new view, and leaves the ones before it as they were."""
        return self._session.view

    @property
    def seq(self) -> int:
        return self._session.seq

    @property
    def hash(self) -> str:
        """The hash of commit `seq`. The two make a receipt."""
        return self._session.hash

    @property
    def online(self) -> tuple[str, ...]:
        return self._session.online

    @property
    def status(self) -> Status:
        return self._session.status

    @property
    def evidence(self) -> dict[str, Any]:
        """Our receipts and our answers as a witness. `overbear audit --evidence` reads it as JSON."""
        session = self._session
        return {
            "evidence": "overbear",
            "fight": session.link.fight,
            "receipts": [*session.receipts, session.receipt()],
            "answers": to_builtins(session.witness.answers),
        }

    async def command(
        self,
        command: Mapping[str, Any],
        *,
        rolls: Sequence[int] | None = None,
        seen: int | None = None,
        turn: tuple[int, str | None] | Literal["this", "any"] = "this",
        id: str | None = None,
    ) -> int:
        """Make a command happen exactly once. Returns its commit's `seq`, by when `view` shows it.

        A move belongs to the turn that `view` shows now, and is refused as `stale` if it arrives in another.
        Give `turn=(round, side)` for one that was chosen from an earlier view, or "any" to lift that.

        Give an `id` of your own to repeat it safely after a `Disconnected`, or from another process.
        """
        faces = None if rolls is None else list(rolls)
        if isinstance(turn, str):
            bound = None if turn == "any" else turn_of_move(self.view, command)
        else:
            bound = turn
        answer = await self.request(
            "command", id=id, command=dict(command), rolls=faces, seen=seen, turn=bound
        )
        return int(answer["seq"])

    async def moves(self, actor: str) -> list[dict[str, Any]]:
        """All that a combatant might do now. A move with `refused` says why it cannot be made."""
        return list((await self.request("moves", actor=actor))["moves"])

    async def odds(self, command: Mapping[str, Any]) -> dict[str, Any]:
        return await self.request("odds", command=dict(command))

    async def request(self, type: str, *, id: str | None = None, **fields: Any) -> dict[str, Any]:
        """Any request of the protocol. Returns the fields of its `ok`, or raises `Refused`."""
        request_id = id or new_id()
        frame = pack_request(type, request_id, fields)

        async def ask() -> dict[str, Any]:
            return accepted(await self._session.exchange(request_id, frame))

        return await once_available(ask, self._session.patience)

    def updates(self) -> AsyncIterator[Update]:
        """Every update after this call, in order and with no gap. It ends when we leave the table."""
        return self._session.feed.read()

    async def history(self, after: int = 0) -> AsyncIterator[Update]:
        """The updates after `after`, to the end of the log."""
        while page := (await self.request("history", after=after))["updates"]:
            for message in page:
                yield read_update(message)
            after = page[-1]["seq"]

    async def until(self, holds: Callable[[Mapping[str, Any]], object]) -> None:
        """Wait until `holds(view)` is true."""
        updates = self.updates()
        while not holds(self.view):
            if await anext(updates, None) is None:
                raise Disconnected("We have left the table.")


def turn_of_move(view: Mapping[str, Any], command: Mapping[str, Any]) -> tuple[int, str | None] | None:
    """The turn that a command chosen from this view belongs to. Talk and the GM's tools belong to none."""
    verb, actor = command.get("do"), command.get("actor")
    is_move = isinstance(actor, str) and verb in view["choices"].get(actor, ())
    ends_sides_turn = verb == "end_turn" and actor is None
    return (view["round"], view["turn"]) if is_move or ends_sides_turn else None


@asynccontextmanager
async def join(
    link: Link | str,
    name: str | None = None,
    *,
    watch: bool = False,
    witness: bool = True,
    device: str | None = None,
    patience: float | None = PATIENCE,
    on_status: Callable[[Status], object] | None = None,
) -> AsyncIterator[Table]:
    """Sit at a fight. The players' link makes a new seat called `name`; `Table.link` brings it back.

    With `watch` it makes none, and the table is a spectator's. An outage is waited out for `patience`
    seconds, or for ever with None. A seat is a `witness` of the dice unless told not to be.
    With a secret `device` that you keep, the table is told when anyone else opens the seat.
    """
    session = Session(Link.parse(link), name, patience, on_status, watch, witness, device)
    running = asyncio.create_task(session.run())
    try:
        await session.joined
        yield Table(session)
    finally:
        running.cancel()
        await asyncio.wait([running])
