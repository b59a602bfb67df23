"""One stream's commands, handled one at a time. `CommandQueue._handle` is the whole loop.

No server owns a stream. A command is decided on the state in memory, and appended only if the store's head is
still that state's. If another server got there first, this one catches up and decides again.
"""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from enum import Enum, auto
from typing import Generic

import structlog
from msgspec.structs import replace

from overbear_domain.log.envelope import CommandEnvelope, Repeat, Stamp
from overbear_domain.log.hash_chain import Damaged, NeedsLaterRelease
from overbear_domain.log.past import PastNotLoaded
from overbear_domain.refusal import Refusal, Refused
from overbear_server.live.aggregate import Step
from overbear_server.live.audience import Audience, Broadcast
from overbear_server.live.decision import Decision, decision_plan
from overbear_server.live.pipeline import Pipeline
from overbear_server.live.queued import Outcome, Queued, QueuedCommand, QueuedSync, Reply
from overbear_server.live.reservation import Reservation
from overbear_server.live.secrets import new_stamp
from overbear_server.live.stored_timeline import Deleted, LostCommits, StoredTimeline
from overbear_server.live.subscriber import Subscriber
from overbear_server.live.witnesses import Witnesses
from overbear_server.store import Head, Unavailable
from overbear_server.wire.closing import Closing
from overbear_server.wire.refusals import FAULT, STORE_AWAY, not_found, raised

log = structlog.get_logger()


class Memory(Enum):
    """How the aggregate in memory stands to the store."""

    BEHIND = auto()
    """The store may have commits that it lacks."""
    PARTIAL = auto()
    """That, and the command in hand needs commits from before the snapshot that it was opened from."""
    CURRENT = auto()
    """It was at the store's head when we last heard."""


class Loss(Enum):
    """Whether the store has lost commits that people had seen, as it can in a failover or a restore."""

    NONE = auto()
    UNREPAIRED = auto()
    REPAIRED = auto()


class CommandQueue(Generic[Step]):
    """Nothing else changes the aggregate. Start `run` as a task, and cancel it to close the queue."""

    __slots__ = (
        "_aggregate",
        "_audience",
        "_has_work",
        "_loop",
        "_loss",
        "_memory",
        "_pipeline",
        "_plan",
        "_read_seating",
        "_timeline",
        "_waiting",
        "_witnesses",
        "ending",
    )

    def __init__(
        self,
        timeline: StoredTimeline[Step],
        audience: Audience[Step],
        witnesses: Witnesses,
        pipeline: Pipeline,
        read_seating: Callable[[], Awaitable[None]],
    ) -> None:
        """`read_seating` brings a borrowed seating up to the store's head, or raises `Refused`."""
        self.ending: Refusal | None = None
        """The answer to everything, once the stream turns out to be deleted or unusable."""
        self._timeline, self._audience, self._pipeline = timeline, audience, pipeline
        self._witnesses, self._read_seating = witnesses, read_seating
        self._aggregate = aggregate = timeline.aggregate
        self._plan = decision_plan(aggregate.proposal_stages, aggregate.projection_stages)
        self._waiting: deque[Queued] = deque()
        self._loop = asyncio.get_running_loop()
        # A bare future, since an `asyncio.Event` adds about 3% to what a command costs.
        self._has_work: asyncio.Future[None] = self._loop.create_future()
        self._memory = Memory.BEHIND
        self._loss = Loss.NONE

    @property
    def is_idle(self) -> bool:
        return not self._waiting

    def submit(self, envelope: CommandEnvelope, sender: Subscriber | None, reply: Reply) -> None:
        self._enqueue(QueuedCommand(envelope, sender, reply=reply))

    async def execute(self, envelope: CommandEnvelope) -> int:
        """The `seq` of the command's commit. Raises `Refused`."""
        return await _awaiting(lambda reply: self.submit(envelope, None, reply))

    async def sync(self) -> None:
        """Returns once memory has all that any server had acknowledged before the call. Raises `Refused`."""
        await _awaiting(lambda reply: self._enqueue(QueuedSync(reply=reply)))

    async def report_loss(self) -> None:
        """A client has seen commits that the store lacks.

        One repair is enough, however many say so: any later loss the queue will notice for itself.
        """
        if self._loss is not Loss.REPAIRED:
            self._loss, self._memory = Loss.UNREPAIRED, Memory.BEHIND
            await self.sync()

    def on_head(self, head: Head | None) -> None:
        if head != self._aggregate.head or self._memory is not Memory.CURRENT:
            self._enqueue(QueuedSync(reply=lambda *_: None))

    def end(self, refusal: Refusal, code: Closing) -> None:
        self.ending = refusal
        self._audience.dismiss_all(code, refusal.message)

    async def run(self) -> None:
        while True:
            await self._has_work
            while self._waiting:
                try:
                    outcome, frame = await self._handle(self._waiting[0])
                except PastNotLoaded:
                    self._memory = Memory.PARTIAL
                except Unavailable:
                    self._refuse_all_for_now()
                except Exception as error:
                    self._answer_first(self._recover(error))
                else:
                    self._answer_first(outcome, frame)
            self._has_work = self._loop.create_future()

    async def _handle(self, queued: Queued) -> tuple[Outcome, bytes]:
        while self.ending is None:
            # 1. Catch up.
            if self._memory is not Memory.CURRENT:
                await self._catch_up()
                continue
            if self._timeline.reservation is not None and isinstance(queued, QueuedCommand):
                await self._finish_reserved(self._timeline.reservation)
                continue

            # 2. Decide.
            decision: Broadcast[Step] | Outcome
            if not isinstance(queued, QueuedCommand):
                decision = self._timeline.seq
            elif self._aggregate.borrows_seating and queued.sender and not queued.is_seating_confirmed:
                # Another server may have revoked his link, in a stream that our append will not touch.
                if (refusal := await self._confirm_seating()) is not None:
                    return refusal, b""
                continue
            elif queued.sender and not queued.sender.has_access(self._aggregate.seating):
                # The link was revoked while this waited. A client whose token is still valid resends.
                return STORE_AWAY, b""
            else:
                stamp = new_stamp(self._witnesses.ready())
                decision = await self._decide(queued.envelope, stamp, queued.sender)
                # If it rolls before witnesses, reserve its place, ask them, and decide it with their answers.
                if isinstance(decision, Broadcast) and (asked := self._aggregate.witnessed_in(decision.step)):
                    reservation = Reservation(queued.envelope, stamp.salt, asked)
                    if not await self._timeline.reserve(reservation):
                        self._memory = Memory.BEHIND
                        continue
                    queued.is_confirmed = True
                    decision = await self._decide_with_answers(reservation, queued.sender)

            if isinstance(decision, Broadcast):
                # 3. Append, if the store's head is still ours.
                if await self._timeline.append(decision.step):
                    # 4. Publish.
                    return self._timeline.seq, await self._audience.send(decision)
            elif queued.is_confirmed:
                # With no append to check our head, only a read since it came shows that this answer is right.
                return decision, b""

            # 5. Retry, from the store's head.
            self._memory = Memory.BEHIND
        return self.ending, b""

    async def _confirm_seating(self) -> Refusal | None:
        already_waiting = list(self._waiting)
        try:
            await self._read_seating()
        except Refused as refused:
            return refused.refusal
        for queued in already_waiting:
            queued.is_seating_confirmed = True
        return None

    async def _decide(
        self, envelope: CommandEnvelope, stamp: Stamp, sender: Subscriber | None
    ) -> Broadcast[Step] | Outcome:
        """A new step with its updates ready to send, or an outcome that stores nothing."""
        aggregate = self._aggregate
        try:
            proposal = aggregate.new_proposal(envelope, stamp)
            if isinstance(proposal, Repeat):
                return proposal.seq
            decision = Decision(proposal, aggregate, self._audience, sender)
            del proposal  # So that the last stage can free it.
            await self._pipeline.run(self._plan, decision, sender)
            assert decision.broadcast is not None
            return decision.broadcast
        except Refused as refused:
            return refused.refusal
        except PastNotLoaded:
            raise
        except Exception as error:  # Nothing has changed yet, so a fault in a rule costs only this command.
            self._log_error("a command could not be decided", exc_info=error)
            return FAULT

    async def _decide_with_answers(
        self, reservation: Reservation, sender: Subscriber | None
    ) -> Broadcast[Step] | Outcome:
        head = self._aggregate.head
        assert head is not None
        witnesses = await self._witnesses.ask(head, reservation.witnessed)
        stamp = replace(new_stamp(witnesses), salt=reservation.salt)
        decision = await self._decide(reservation.envelope, stamp, sender)
        if not isinstance(decision, Broadcast):
            self._timeline.reservation = None  # With its true dice it outgrew a limit, so it gives way.
        return decision

    async def _finish_reserved(self, reservation: Reservation) -> None:
        """Its own server may have died. If not, the witnesses give us both the same answers."""
        decision = await self._decide_with_answers(reservation, None)
        if isinstance(decision, Broadcast) and await self._timeline.append(decision.step):
            await self._audience.send(decision)
        else:
            self._memory = Memory.BEHIND

    async def _catch_up(self) -> None:
        """Memory is still not `CURRENT` afterwards if it must be done again."""
        if self._memory is Memory.PARTIAL:
            await self._timeline.load_past()
        already_waiting = list(self._waiting)
        try:
            await self._timeline.catch_up(self._audience.publish)
        except LostCommits:
            self._log_error("the store has lost commits", had=self._timeline.seq)
            self._loss = Loss.UNREPAIRED
            reason = f"The store has lost the latest moves of this {self._aggregate.noun}."
            self._start_over(Closing.HISTORY_CHANGED, reason)
            return
        if self._loss is Loss.UNREPAIRED:
            if self._timeline.reservation is not None:
                await self._finish_reserved(self._timeline.reservation)
                return
            repair = await self._decide(self._aggregate.command_after_loss(), new_stamp(), None)
            assert isinstance(repair, Broadcast), repair
            if not await self._timeline.append(repair.step):
                return
            self._loss = Loss.REPAIRED
            await self._audience.send(repair)
        self._memory = Memory.CURRENT
        for queued in already_waiting:
            queued.is_confirmed = True

    def _enqueue(self, queued: Queued) -> None:
        self._waiting.append(queued)
        if not self._has_work.done():
            self._has_work.set_result(None)

    def _answer_first(self, outcome: Outcome, frame: bytes = b"") -> None:
        try:
            self._waiting.popleft().reply(outcome, frame)
        except Exception as error:
            self._log_error("a command could not be answered", exc_info=error)

    def _refuse_all_for_now(self) -> None:
        """One silence of the store does for all who are waiting, or each would add its own timeout."""
        self._memory = Memory.BEHIND  # An append may have been stored all the same.
        for _ in range(len(self._waiting)):
            self._answer_first(STORE_AWAY)

    def _recover(self, error: Exception) -> Refusal:
        noun = self._aggregate.noun
        if isinstance(error, Deleted):
            self.end(not_found(noun), Closing.DELETED)
        elif isinstance(error, NeedsLaterRelease):
            self._log_error(f"a {noun} needs a later release", cause=str(error))
            message = f"This {noun} needs a later release of Overbear. {error}"
            self.end(Refusal("needs_upgrade", message), Closing.NEEDS_UPGRADE)
        elif isinstance(error, Damaged):
            self._log_error(f"a {noun}'s log is damaged", cause=str(error), exc_info=error.__cause__)
            self.end(Refusal("illegal", f"This {noun}'s log is damaged. {error}"), Closing.DAMAGED)
        else:
            self._log_error(f"a {noun} failed, and will be loaded afresh", exc_info=error)
            self._start_over(Closing.FAULT, FAULT.message)
        return self.ending or FAULT

    def _start_over(self, code: Closing, reason: str) -> None:
        self._audience.dismiss_all(code, reason)
        self._timeline.reset()
        self._memory = Memory.BEHIND

    def _log_error(self, event: str, **details: object) -> None:
        log.error(event, **{self._aggregate.noun: self._timeline.id}, **details)


async def _awaiting(enqueue: Callable[[Reply], None]) -> int:
    """Turns a reply into a result, or into `Refused`."""
    answer: asyncio.Future[Outcome] = asyncio.get_running_loop().create_future()
    enqueue(lambda outcome, _: None if answer.cancelled() else answer.set_result(outcome))
    if isinstance(outcome := await answer, Refusal):
        raise raised(outcome)
    return outcome
