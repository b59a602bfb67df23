"""Takes one connection's requests one at a time, and gives each exactly one answer."""

import asyncio
from collections import deque
from collections.abc import Awaitable
from contextlib import suppress
from time import perf_counter

import msgspec
import structlog

from overbear_domain.log.envelope import CommandEnvelope
from overbear_domain.refusal import Refusal, Refused
from overbear_domain.seats import REFEREE
from overbear_domain.values import Message
from overbear_server import limits
from overbear_server.access.rate_limits import Bucket
from overbear_server.access.tokens import current_grant
from overbear_server.handlers.caller import Caller, Later
from overbear_server.handlers.dispatch import answer
from overbear_server.handlers.services import Services
from overbear_server.handlers.slow_commands import carry_out, is_slow
from overbear_server.live.queued import Outcome
from overbear_server.store import Unavailable
from overbear_server.websocket.connection import Connection
from overbear_server.wire.closing import Closing
from overbear_server.wire.encodings import Unreadable
from overbear_server.wire.refusals import FAULT, STORE_AWAY
from overbear_server.wire.requests import Command, Question, Testimony

NEGLIGIBLE_SECONDS = 0.001

log = structlog.get_logger()


class Committed(msgspec.Struct, frozen=True, gc=False, tag="ok", omit_defaults=True):
    id: str
    seq: int
    token: str | None = None


class Session:
    """A command goes straight to its stream's queue. Any other request gets a task, and a handler."""

    __slots__ = (
        "_backlog",
        "_backlog_bytes",
        "_caller",
        "_command_began",
        "_command_id",
        "_connection",
        "_floods",
        "_is_busy",
        "_is_reissue",
        "_later",
        "_loop",
        "_requests",
        "_services",
    )

    def __init__(self, connection: Connection, services: Services) -> None:
        self._connection, self._services = connection, services
        self._caller = Caller(connection, services)
        self._loop = asyncio.get_running_loop()
        self._backlog: deque[bytes] | None = None
        self._backlog_bytes = 0
        self._is_busy = False
        self._command_id = ""
        self._command_began = 0.0
        self._is_reissue = False
        self._later: list[asyncio.Task[None]] = []
        self._requests = self._floods = None
        if rate := services.settings.rate_limit:
            self._requests = Bucket(rate, rate * limits.BURST_SECONDS, self._loop.time())
            self._floods = Bucket(rate, limits.REFUSALS_IN_A_FLOOD, self._loop.time())

    def receive(self, payload: bytes) -> None:
        if self._caller.owes_an_answer and self._take_answer(payload):
            return
        if self._backlog is None and not (self._is_busy or self._connection.is_congested):
            self._begin(payload)
            return
        # The backlog holds what one read brought. The rest stays with the client until there is room.
        if self._backlog is None:
            self._backlog, self._backlog_bytes = deque(), 0
        self._backlog.append(payload)
        self._backlog_bytes += len(payload) + 1
        # A witness is read on, since its own command may be waiting for its answer.
        if self._backlog_bytes > limits.WITNESS_BACKLOG_BYTES or not self._caller.is_witness:
            self._connection.pause_reading()

    def _take_answer(self, payload: bytes) -> bool:
        """What a witness was asked for neither waits its turn nor counts against his rate."""
        if len(payload) <= limits.WITNESS_BYTES and b"witness" in payload:
            with suppress(Unreadable):
                request = self._connection.encoding.read(payload)
                if isinstance(request, Testimony) and request.digest:
                    self._caller.testify(request)
                    return True
        return False

    def drained(self) -> None:
        connection = self._connection
        while self._backlog and not self._is_busy and not connection.is_congested and connection.is_open:
            self._begin(self._backlog.popleft())
        if self._backlog is not None and not self._backlog:
            self._backlog = None
            connection.resume_reading()

    def disconnected(self) -> None:
        self._backlog = None
        for task in self._later:
            task.cancel()
        self._caller.leave()
        self._caller.drop_upload()

    def _begin(self, payload: bytes) -> None:
        if self._services.is_stopping or (self._requests is not None and not self._is_allowed(payload)):
            return
        try:
            request = self._connection.encoding.read(payload)
        except Unreadable as unreadable:
            self._refuse(unreadable.id, Refusal(unreadable.code, unreadable.message))
            return
        if isinstance(request, Command):
            self._submit(request)
        elif isinstance(request, Testimony):
            self._caller.testify(request)
        else:
            self._is_busy = True
            self._services.background.start(self._answer(request))

    def _is_allowed(self, payload: bytes) -> bool:
        assert self._requests is not None and self._floods is not None
        now = self._loop.time()
        # An upload is long by nature, and has shown the host key.
        cost = 0 if self._caller.upload else 1 + len(payload) // limits.BYTES_A_REQUEST
        if self._requests.take(now, cost):
            return True
        if self._floods.take(now, cost):
            message = (
                f"Slow down: a connection may send {self._services.settings.rate_limit} requests a second."
            )
            self._refuse(self._connection.encoding.id_in(payload), Refusal("limit", message))
        else:
            self._connection.close(Closing.FLOODING, "Far too many requests.")
        return False

    def _submit(self, request: Command) -> None:
        try:
            joined = self._caller.place
        except Refused as refused:
            self._refuse(request.id, refused.refusal)
            return
        if (seat := joined.subscriber.viewer.seat) is None or seat == REFEREE:
            self._refuse(request.id, Refusal("forbidden", "Spectators and referees give no commands."))
            return
        self._is_busy, self._command_id, self._command_began = True, request.id, perf_counter()
        envelope = CommandEnvelope(
            seat, request.id, request.command, request.rolls, request.seen, request.turn
        )
        self._is_reissue = request.command.get("do") == "reissue" and request.command.get("link") == seat
        joined.subscriber.work_seconds = 0.0
        if is_slow(joined.live, request.command):
            self._services.background.start(self._submit_slowly(envelope))
        else:
            joined.live.queue.submit(envelope, joined.subscriber, self._reply)

    async def _submit_slowly(self, envelope: CommandEnvelope) -> None:
        try:
            outcome = await carry_out(self._caller, envelope)
        except Refused as refused:
            outcome = refused.refusal
        except Unavailable:
            outcome = STORE_AWAY
        except Exception:
            log.exception("a command could not be carried out")
            outcome = FAULT
        self._reply(outcome, b"")

    def _reply(self, outcome: Outcome, update: bytes) -> None:
        connection = self._connection
        if isinstance(outcome, Refusal):
            self._refuse(self._command_id, outcome)
        elif connection.is_open:
            ok = Committed(self._command_id, outcome, self._renew_token() if self._is_reissue else None)
            connection.write(update + connection.encoding.frame(ok))
            self._services.counters.command_time.observe(perf_counter() - self._command_began)
        if connection.is_open:
            self._rest(self._caller.place.subscriber.work_seconds)

    def _renew_token(self) -> str:
        """The GM has reissued his own link, and this connection goes on under the new one."""
        joined = self._caller.place
        membership, holder = joined.live.seating, joined.subscriber.grant.holder
        joined.subscriber.grant = current_grant(membership, holder) or joined.subscriber.grant
        return joined.live.signer.token(membership, holder)

    async def _answer(self, request: Question) -> None:
        caller = self._caller
        if (later := await self._conclude(request.id, answer(caller, request))) is not None:
            task = self._services.background.start(self._answer_later(request.id, later))
            self._later.append(task)
            task.add_done_callback(self._later.remove)
        work_seconds, caller.work_seconds = caller.work_seconds, 0.0
        self._rest(work_seconds)

    async def _answer_later(self, id: str, later: Later) -> None:
        if self._connection.is_open:
            await self._conclude(id, later())

    async def _conclude(self, id: str, work: Awaitable[Message | Later]) -> Later | None:
        """Nothing runs between the end of the work and its `ok`, so no update can overtake a view."""
        try:
            fields = await work
            if not isinstance(fields, dict):
                return fields
            self._caller.send({"type": "ok", "id": id, **fields})
        except Refused as refused:
            self._refuse(id, refused.refusal)
        except Unavailable:
            self._refuse(id, STORE_AWAY)
        except Exception:
            log.exception("a request could not be answered")
            self._refuse(id, FAULT)
        return None

    def _rest(self, work_seconds: float) -> None:
        """However costly a client's requests are, the other tables keep most of the processor."""
        if work_seconds > NEGLIGIBLE_SECONDS and self._requests is not None:
            self._loop.call_later(work_seconds * limits.REST_FACTOR, self._free)
        else:
            self._free()

    def _free(self) -> None:
        self._is_busy = False
        if self._backlog is not None:
            # Not at once, or a client with a long backlog would keep the loop to itself.
            self._loop.call_soon(self.drained)

    def _refuse(self, id: str | None, refusal: Refusal) -> None:
        refusals = self._services.counters.refusals
        refusals[refusal.code] = refusals.get(refusal.code, 0) + 1
        named = {} if id is None else {"id": id}
        self._caller.send({"type": "refused", **named, **msgspec.to_builtins(refusal)})
