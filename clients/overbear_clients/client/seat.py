"""What a seat at a fight and a seat in a campaign have in common."""

import asyncio
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager
from typing import Any, Generic

from msgspec import to_builtins

from overbear_clients.client.backoff import once_available
from overbear_clients.client.connection import accepted, new_id, pack_request
from overbear_clients.client.errors import Disconnected
from overbear_clients.client.link import AnyLink, Link
from overbear_clients.client.session import Session, Status
from overbear_clients.client.updates import Update, read_update


class Seat(Generic[AnyLink]):
    def __init__(self, session: Session[AnyLink]) -> None:
        self._session: Session[AnyLink] = session

    @property
    def link(self) -> AnyLink:
        """The link that brings this same seat back."""
        return self._session.link

    @property
    def role(self) -> str:
        """`gm`, `player`, `spectator`, `referee` or `commentator`."""
        return self._session.role

    @property
    def seat(self) -> str | None:
        return self._session.seat

    @property
    def view(self) -> Mapping[str, Any]:
        """How things stand now. An update makes a new view, and leaves the ones before it as they were."""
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
        session: Session[Any] = self._session
        link = session.link
        return {
            "evidence": "overbear",
            "fight": link.fight if isinstance(link, Link) else link.campaign,
            "receipts": [*session.receipts, session.receipt()],
            "answers": to_builtins(session.witness.answers),
        }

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


@asynccontextmanager
async def running(session: Session[AnyLink]) -> AsyncIterator[None]:
    """Joins, and keeps the seat until the block ends."""
    task = asyncio.create_task(session.run())
    try:
        await session.joined
        yield
    finally:
        task.cancel()
        await asyncio.wait([task])
