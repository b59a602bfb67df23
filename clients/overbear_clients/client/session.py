"""A seat that outlives its sockets: it reconnects, catches up, and sends again what had no answer."""

import asyncio
import time
from collections.abc import Callable
from contextlib import aclosing, suppress
from dataclasses import dataclass, replace
from typing import Any, Generic, Literal

from overbear_clients.client.backoff import Backoff
from overbear_clients.client.connection import (
    FINAL_CLOSES,
    HISTORY_CHANGED,
    TOO_LARGE,
    Connection,
    Message,
    is_answer,
    new_id,
    pack,
)
from overbear_clients.client.errors import Disconnected
from overbear_clients.client.link import AnyLink, Link
from overbear_clients.client.updates import Feed, Update, read_update
from overbear_clients.client.witness import Witness
from overbear_domain import Refused
from overbear_domain.patch import patched

Status = Literal["live", "reconnecting", "store away", "closed"]


@dataclass(frozen=True, slots=True)
class _Unanswered:
    frame: bytes
    answer: asyncio.Future[Message]


class Session(Generic[AnyLink]):
    def __init__(
        self,
        link: AnyLink,
        name: str | None,
        patience: float | None,
        on_status: Callable[[Status], object] | None,
        watch: bool = False,
        witness: bool = True,
        device: str | None = None,
    ) -> None:
        self.link: AnyLink = link
        self.patience = patience
        self.role = ""
        self.seat: str | None = None
        self.seq = 0
        self.hash = ""
        self.view: dict[str, Any] = {}
        self.online: tuple[str, ...] = ()
        self.status: Status = "reconnecting"
        self.feed = Feed()
        self.witness = Witness()
        self.on_progress: dict[str, Callable[[Message], object]] = {}
        """By the id of the request."""
        self.receipts: list[Message] = []
        """Of the last commit that we saw before each change of history."""
        self.joined: asyncio.Future[None] = asyncio.get_running_loop().create_future()

        self._name = name
        self._watch, self._device = watch, device
        self._offers_to_witness = witness and not watch
        self._seen_at = 0.0
        self._on_status = on_status
        # The first join makes a seat, so it keeps one id until it has been answered.
        self._first_join_id = new_id()
        self._connection: Connection | None = None
        self._unanswered: dict[str, _Unanswered] = {}
        self._reached = False
        self._history_changed = False
        self._ended: Disconnected | None = None

    async def run(self) -> None:
        """Keep the seat until cancelled, or until there is no way back to it."""
        try:
            await self._stay_connected()
        except asyncio.CancelledError:
            self._end(None)
            raise
        except Exception as error:
            if not self.joined.done():
                self.joined.set_exception(error)
            failure = error if isinstance(error, Disconnected) else Disconnected(str(error))
            if failure is not error:
                failure.__cause__ = error
            self._end(failure)

    async def exchange(self, id: str, frame: bytes) -> Message:
        """The `ok` or `refused` for a request, over however many connections that takes."""
        if self._ended is not None:
            raise self._ended
        if id in self._unanswered:
            raise ValueError(f"A request with the id {id!r} is already under way.")
        request = self._unanswered[id] = _Unanswered(frame, asyncio.get_running_loop().create_future())
        try:
            if self._connection is not None:
                with suppress(Disconnected):
                    await self._connection.send(frame)
            return await request.answer
        finally:
            del self._unanswered[id]

    async def cancel(self, id: str) -> None:
        """Asks the server to stop work on a request. If the socket is gone, it has done so already."""
        if self._connection is not None:
            with suppress(Disconnected):
                await self._connection.send(pack({"type": "cancel", "id": new_id(), "request": id}))

    def receipt(self) -> Message:
        return {"seq": self.seq, "hash": self.hash, "time": int(self._seen_at * 1000)}

    async def _stay_connected(self) -> None:
        backoff = Backoff(self.patience)
        while True:
            try:
                async with aclosing(await Connection.open(self.link.base)) as connection:
                    self._reached = True
                    await self._take_seat(connection)
                    backoff = Backoff(self.patience)
                    await self._follow(connection)
            except (Disconnected, Refused) as failure:
                if not self._may_pass(failure):
                    raise
                if isinstance(failure, Disconnected):
                    self._learn_from_close(failure)
                self._set_status("reconnecting")
                await backoff.pause_or_raise(failure)

    def _may_pass(self, failure: Disconnected | Refused) -> bool:
        if isinstance(failure, Refused):
            return failure.code == "unavailable" or (failure.code == "limit" and self.joined.done())
        # A server that has never answered is more likely a wrong address than an outage.
        return self._reached and failure.code not in FINAL_CLOSES

    def _learn_from_close(self, loss: Disconnected) -> None:
        if loss.code == HISTORY_CHANGED:
            self._history_changed = True
        elif loss.code == TOO_LARGE and (waiting := self._waiting()):
            # Sent again, it would end every connection in the same way.
            largest = max(waiting, key=lambda request: len(request.frame))
            largest.answer.set_exception(Refused("limit", "That request is too large for the server."))

    async def _take_seat(self, connection: Connection) -> None:
        link = self.link
        where = {"fight": link.fight} if isinstance(link, Link) else {"campaign": link.campaign}
        credentials: dict[str, Any] = {**where, "token": link.token, "device": self._device}
        if self._watch:
            credentials["watch"] = True
        if self.role:
            receipt = {"seq": self.seq, "hash": self.hash}
            welcome = await connection.ask("join", new_id(), **credentials, receipt=receipt)
            news = await self._missed(connection, welcome)
            if self._offers_to_witness:  # Only now, or a roll would wait for us while we caught up.
                await connection.send(pack({"type": "witness", "pledge": self.witness.pledge}))
        else:
            credentials["pledge"] = self.witness.pledge if self._offers_to_witness else None
            welcome = await connection.ask("join", self._first_join_id, **credentials, name=self._name)
            news = []
        self.link = replace(self.link, token=welcome["token"])
        self.role, self.seat = welcome["role"], welcome["seat"]
        # Past updates have no `choices`, so the view comes from the join and not from their patches.
        self.seq, self.hash, self.view = welcome["seq"], welcome["hash"], welcome["view"]
        self.online = tuple((welcome.get("presence") or {}).get("online", ()))
        self._history_changed, self._seen_at = False, time.time()
        for update in news:
            self.feed.publish(update)
        self._set_status("live")
        if not self.joined.done():
            self.joined.set_result(None)

    async def _missed(self, connection: Connection, welcome: Message) -> list[Update]:
        head = welcome["seq"]
        reset = [Update(head, welcome["hash"], reset=True)]
        if welcome.get("reset") or self._history_changed or head < self.seq:
            self.receipts.append(self.receipt())
            self.witness.start_over()
            return reset
        missed: list[Update] = []
        while (reached := self.seq + len(missed)) < head:
            page = (await connection.ask("history", new_id(), after=reached))["updates"]
            if not page:
                return reset
            missed += [read_update(each, self.witness.judge(each)) for each in page[: head - reached]]
        return missed

    async def _follow(self, connection: Connection) -> None:
        self._connection = connection
        try:
            for request in self._waiting():
                await connection.send(request.frame)
            while True:
                self._take(message := await connection.receive())
                ask = message if message.get("type") == "witness" else None
                if (reply := self.witness.reply(ask, self.seq)) is not None:
                    await connection.send(pack(reply))
        finally:
            self._connection = None

    def _take(self, message: Message) -> None:
        match message.get("type"):
            case "update":
                self._advance(message)
            case "presence":
                self.online = tuple(message["online"])
            case "status":
                self._set_status("store away" if message["store"] == "away" else "live")
            case "progress" if listener := self.on_progress.get(message["request"]):
                asyncio.get_running_loop().call_soon(listener, message["forecast"])
            case _ if is_answer(message):
                self._answer(message)

    def _advance(self, message: Message) -> None:
        if message["seq"] != self.seq + 1:
            raise Disconnected("The server's updates came out of order.")
        try:
            self.view = patched(self.view, message["patch"])
        except (LookupError, TypeError) as error:
            raise Disconnected("An update did not fit the view.") from error
        self.seq, self.hash, self._seen_at = message["seq"], message["hash"], time.time()
        self.feed.publish(read_update(message, self.witness.judge(message)))
        if self.role == "player" and self.seat not in self.view["seats"]:
            raise Disconnected("The GM has given us our old seat, to which joining again leads.")

    def _answer(self, message: Message) -> None:
        if message.get("id") is None:
            # The server could not read a frame at all. It takes them in order, so that was our oldest.
            request = next(iter(self._waiting()), None)
        else:
            request = self._unanswered.get(message["id"])
        if message["type"] == "ok" and self.role == "gm" and "token" in message:
            self.link = replace(self.link, token=message["token"])  # The GM has reissued his own link.
        if request is not None and not request.answer.done():
            request.answer.set_result(message)

    def _waiting(self) -> list[_Unanswered]:
        return [request for request in self._unanswered.values() if not request.answer.done()]

    def _set_status(self, status: Status) -> None:
        if status != self.status:
            self.status = status
            if self._on_status is not None:
                asyncio.get_running_loop().call_soon(self._on_status, status)

    def _end(self, failure: Disconnected | None) -> None:
        self._ended = failure or Disconnected("We have left the table.")
        for request in self._waiting():
            request.answer.set_exception(self._ended)
        self.feed.end(failure)
        self._set_status("closed")
