"""One live fight. All that changes it waits in one queue, and is dealt with in turn.

No server owns a fight. A command is decided on the state in memory and appended only if the store's head is
still that state's; if another server got there first, this one catches up and decides again.
"""

import asyncio
from collections import deque
from collections.abc import Callable
from functools import partial
from typing import Any

import msgspec
import structlog

from overbear_domain.fight.commit import Damaged, NeedsLaterRelease
from overbear_domain.fight.state import Fight
from overbear_domain.fight.step import Order, Step
from overbear_domain.refusal import Refusal
from overbear_domain.stages import Stages, complete
from overbear_domain.timeline import Timeline
from overbear_server.background import Background
from overbear_server.live.audience import Audience, Watcher
from overbear_server.live.chronicle import Chronicle, Diverged
from overbear_server.live.cohort import Cohorts
from overbear_server.live.founding import rechain_order
from overbear_server.live.secrets import Secrets
from overbear_server.metrics import Tally
from overbear_server.store import Head, Store, Unavailable
from overbear_server.tokens import Mint
from overbear_server.wire.closing import Closing
from overbear_server.wire.refusals import FAULT, NO_SUCH_FIGHT, STORE_AWAY, raised

Settle = Callable[[int | Refusal, bytes], None]
"""Takes an order's `seq` or its refusal, and the sender's frame of the update if there is one."""

log = structlog.get_logger()


class Turn(msgspec.Struct, gc=False):
    """A place in the queue. Without an order it only makes sure that the table is at the store's head."""

    number: int
    order: Order | None
    sender: Watcher | None
    settle: Settle


class Table:
    """A command goes to the store and back by callbacks alone. Only catching up gets a task."""

    def __init__(
        self, id: str, secrets: Secrets, store: Store, tally: Tally, background: Background, cohorts: Cohorts
    ) -> None:
        self.id = id
        self.mint = Mint(secrets.tokens)
        self.audience = Audience()
        self.ending: Refusal | None = None
        """Set once the fight turns out to be deleted or damaged."""
        self.secrets, self._store, self._background = secrets, store, background
        self._chronicle = Chronicle(id, secrets, store, tally)
        self._cohorts = cohorts
        self._queue: deque[Turn] = deque()
        self._awaited: asyncio.Future[Any] | None = None
        """The latest append or catching up."""
        self._is_closed = False
        self._turns = 0
        # One answer from the store, or one silence, does for every turn that was already waiting.
        self._confirmed_through = 0
        self._failed_through = 0
        self._is_behind = True
        self._owes_rechain = False
        self._has_rechained = False

    @property
    def timeline(self) -> Timeline:
        return self._chronicle.timeline

    @property
    def fight(self) -> Fight:
        return self._chronicle.timeline.fight

    @property
    def is_idle(self) -> bool:
        return not self._queue

    def submit(self, order: Order | None, sender: Watcher | None, settle: Settle) -> None:
        self._turns += 1
        self._queue.append(Turn(self._turns, order, sender, settle))
        if len(self._queue) == 1:
            self._begin_turn()

    async def carry_out(self, order: Order | None) -> int:
        """The `seq` of the order's commit. Raises `Refused`."""
        settled: asyncio.Future[int | Refusal] = asyncio.get_running_loop().create_future()
        self.submit(order, None, lambda outcome, _: None if settled.done() else settled.set_result(outcome))
        if isinstance(outcome := await settled, Refusal):
            raise raised(outcome)
        return outcome

    async def confirm(self) -> None:
        """Returns once the table has everything that any server had acknowledged before the call."""
        await self.carry_out(None)

    async def rechain_after_loss(self) -> None:
        """A client has seen commits that the store lacks, and they revealed links of the dice's chain.

        Once is enough, however many say so: any later loss the table will notice for itself.
        """
        if not self._has_rechained:
            self._owes_rechain = self._is_behind = True
            await self.confirm()

    def hear_head(self, head: Head | None) -> None:
        if head != self._chronicle.head or self._is_behind:
            self.submit(None, None, lambda *_: None)

    def end(self, refusal: Refusal, code: Closing) -> None:
        self.ending = refusal
        self.audience.dismiss_all(code, refusal.message)

    def close(self) -> None:
        """Leaves whatever is waiting unanswered."""
        self._is_closed = True
        if self._awaited is not None:
            self._awaited.cancel()

    def _begin_turn(self) -> None:
        turn = self._queue[0]
        self._cohorts.start(self._take(turn), turn.sender)

    def _end_turn(self, outcome: int | Refusal, frame: bytes = b"") -> None:
        turn = self._queue.popleft()
        if self._queue:
            self._begin_turn()
        turn.settle(outcome, frame)

    def _take(self, turn: Turn) -> Stages[None]:
        """Ends the turn, or sets off the append or the catching up that it must wait for."""
        if self._is_closed:
            return
        chronicle = self._chronicle
        if self.ending is not None or turn.number <= self._failed_through:
            self._end_turn(self.ending or STORE_AWAY)
        elif self._is_behind:
            self._awaited = self._background.start(self._catch_up_and_retake())
        elif turn.order is None:
            self._answer(turn, chronicle.timeline.seq)
        elif turn.sender is not None and not turn.sender.may_act(chronicle.timeline.fight.ledger):
            self._end_turn(STORE_AWAY)  # Nobody hears it. If his token still holds, he will resend.
        else:
            try:
                proposed = yield from chronicle.proposing(turn.order)
                if isinstance(proposed, Step):
                    yield
                    yield from self.audience.preparing(proposed)
                    self._awaited = chronicle.append(proposed)
                    self._awaited.add_done_callback(partial(self._appended, proposed))
                    return
            except Exception:  # Nothing has changed yet, so a fault in a rule costs only this command.
                log.exception("a command could not be decided", fight=self.id)
                proposed = FAULT
            self._answer(turn, proposed if isinstance(proposed, Refusal) else proposed.seq)

    def _answer(self, turn: Turn, outcome: int | Refusal) -> None:
        """An outcome that stores nothing is one that a lagging server could get wrong."""
        if turn.number <= self._confirmed_through:
            self._end_turn(outcome)
        else:
            self._retake_from_the_head()

    def _retake_from_the_head(self) -> None:
        self._is_behind = True
        self._begin_turn()

    def _appended(self, step: Step, stored: asyncio.Future[bool]) -> None:
        if self._is_closed:
            return
        try:
            if not stored.result():  # Another server got in first.
                self._retake_from_the_head()
                return
            self._chronicle.accept(step)
            frame = self.audience.publish(step, self._queue[0].sender)
        except Exception as error:
            self._end_turn(self._recover(error))
        else:
            self._end_turn(step.after.seq, frame)

    async def _catch_up_and_retake(self) -> None:
        try:
            await self._catch_up()
        except Exception as error:
            self._end_turn(self._recover(error))
        else:
            self._begin_turn()

    async def _catch_up(self) -> None:
        waiting = self._turns
        try:
            await self._chronicle.catch_up(self.audience.publish)
        except Diverged:
            await self._start_over()
            return
        if self._owes_rechain:
            step = complete(self._chronicle.proposing(rechain_order("rollback")))
            assert isinstance(step, Step)
            if not await self._chronicle.append(step):
                return
            self._chronicle.accept(step)
            self._owes_rechain, self._has_rechained = False, True
            self.audience.publish(step)
        self._confirmed_through, self._is_behind = waiting, False

    async def _start_over(self) -> None:
        if await self._store.secrets(self.id) != self.secrets.pack():
            self.end(NO_SUCH_FIGHT, Closing.DELETED)
        elif not self.timeline.seq:
            raise Damaged(1, "is missing")
        else:
            log.error("the store has lost commits", fight=self.id, had=self.timeline.seq)
            self._owes_rechain = True  # The lost commits revealed links of the dice's chain.
            self._forget(Closing.HISTORY_CHANGED, "The store has lost the latest moves of this fight.")

    def _forget(self, code: Closing, reason: str) -> None:
        self.audience.dismiss_all(code, reason)
        self._chronicle.timeline = Timeline()
        self._is_behind = True

    def _recover(self, error: Exception) -> Refusal:
        if isinstance(error, Unavailable):
            # An append may have been stored all the same, and only the log can tell.
            self._failed_through, self._is_behind = self._turns, True
            return STORE_AWAY
        if isinstance(error, NeedsLaterRelease):
            log.error("a fight needs a later release", fight=self.id, cause=str(error))
            refusal = Refusal("needs_upgrade", f"This fight needs a later release of Overbear. {error}")
            self.end(refusal, Closing.NEEDS_UPGRADE)
            return refusal
        if isinstance(error, Damaged):
            log.error("a fight's log is damaged", fight=self.id, cause=str(error))
            refusal = Refusal("illegal", f"This fight's log is damaged. {error}")
            self.end(refusal, Closing.DAMAGED)
            return refusal
        log.error("a table failed, and will be loaded afresh", fight=self.id, exc_info=error)
        self._forget(Closing.FAULT, FAULT.message)
        return FAULT
