"""A seat at one fight."""

import asyncio
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import asynccontextmanager
from typing import Any, Literal

from overbear_clients.client.backoff import PATIENCE
from overbear_clients.client.connection import new_id
from overbear_clients.client.link import Link
from overbear_clients.client.seat import Seat, running
from overbear_clients.client.session import Session, Status


class Table(Seat[Link]):
    """A fight as one seat sees it, kept current through lost connections. `join` makes one."""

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

    async def chances(self) -> dict[str, Any]:
        """Each side's chances over the fight, and its turning points. It waits until they are worked out."""
        while (answer := await self.request("chances"))["chances"]["state"] == "working":
            await asyncio.sleep(answer["again_in"])
        return dict(answer["chances"])

    async def forecast(
        self,
        fights: int = 1000,
        *,
        seconds: float | None = None,
        at: int | None = None,
        seed: int | None = None,
        party: bool = False,
        on_progress: Callable[[dict[str, Any]], object] | None = None,
    ) -> dict[str, Any]:
        """The GM's: the summary of bots playing on from now, or from commit `at`. Cancelling stops them.

        It has the fights that `seconds` left time for. `on_progress` gets each summary on the way.
        """
        id, session = new_id(), self._session
        if on_progress is not None:
            session.on_progress[id] = on_progress
        try:
            fields = {"fights": fights, "seconds": seconds, "at": at, "seed": seed, "party": party}
            return dict((await self.request("forecast", id=id, **fields))["forecast"])
        except asyncio.CancelledError:
            await session.cancel(id)
            raise
        finally:
            session.on_progress.pop(id, None)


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
    async with running(session):
        yield Table(session)
