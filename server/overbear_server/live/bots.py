"""Plays the combatants that have been handed to a bot, at a pace that people can follow."""

import structlog

from overbear_domain.analysis.bots import bot_command
from overbear_domain.analysis.deadlock import Deadlock
from overbear_domain.fight.model.combatant import OUT_OF_THE_FIGHT
from overbear_domain.fight.model.commit import Step
from overbear_domain.fight.model.events import Undone
from overbear_domain.log.envelope import CommandEnvelope
from overbear_domain.seats import BOT, SERVER
from overbear_server.live.command_queue import CommandQueue
from overbear_server.live.fight_aggregate import FightAggregate
from overbear_server.live.queued import Outcome

TICKS_AFTER_UNDO = 5  # Long enough for the GM to undo again, or to take the combatant back.
MOST_BEHIND = 8  # Commits, between two ticks.

log = structlog.get_logger()


class Bots:
    """Every server that has had a viewer runs them. The id and `seen` let only one's move count."""

    def __init__(self, id: str, aggregate: FightAggregate, queue: CommandQueue[Step]) -> None:
        self._id, self._aggregate, self._queue = id, aggregate, queue
        self._changed = 0
        self._resting = 0
        self._is_moving = False
        self._tried_at = ""
        self._deadlock: Deadlock | None = None
        self._followed = 0

    @property
    def keep_someone_waiting(self) -> bool:
        """Whether they may have moves to make before a person's turn.

        They make those with nobody watching, so that in slow play the next player finds his turn ready.
        """
        timeline = self._aggregate.timeline
        if self._queue.ending or not timeline.seq:
            return False
        fight = timeline.fight
        if (fight.hash == self._tried_at and not self._is_moving) or fight.status != "playing":
            return False
        played = fight.membership.played_by_bots()
        return bool(played) and any(
            each.id not in played and OUT_OF_THE_FIGHT.isdisjoint(each.conditions)
            for each in fight.public.everyone(fight.game)
        )

    def tick(self) -> None:
        fight = self._aggregate.timeline.fight
        if not fight.membership.played_by_bots():
            self._deadlock = None
            return
        if self._is_moving:
            return
        self._watch_for_deadlock()
        if fight.latest.changed != self._changed:
            # Someone else has acted, perhaps this same bot on another server: let it be seen first.
            self._changed = fight.latest.changed
            self._resting = TICKS_AFTER_UNDO if self._was_undo(self._changed) else 1
        if self._resting:
            self._resting -= 1
        elif fight.hash != self._tried_at:
            self._tried_at = fight.hash
            if (command := bot_command(fight)) is not None:
                envelope = CommandEnvelope(BOT, fight.hash, command, seen=fight.seq)
                if self._deadlock and self._deadlock.is_reached:
                    envelope = CommandEnvelope(SERVER, fight.hash, {"do": "stop_bots"}, seen=fight.seq)
                self._is_moving = True
                self._queue.submit(envelope, None, self._answered)

    def _watch_for_deadlock(self) -> None:
        """It starts afresh if it has fallen behind, since only people or a reload can put it there."""
        timeline = self._aggregate.timeline
        if self._deadlock is None or not 0 <= timeline.seq - self._followed <= MOST_BEHIND:
            self._deadlock = Deadlock(timeline.fight.game.turn.round)
        else:
            for step in timeline.steps(self._followed):
                self._deadlock.follow(step)
        self._followed = timeline.seq

    def _was_undo(self, seq: int) -> bool:
        timeline = self._aggregate.timeline
        return seq > timeline.base and isinstance(timeline.commit(seq).closed.events[0], Undone)

    def _answered(self, outcome: Outcome, _frame: bytes) -> None:
        self._is_moving = False
        if isinstance(outcome, int):
            self._changed = outcome
        elif outcome.code == "unavailable":
            self._tried_at = ""
        elif outcome.code not in ("stale", "conflict"):
            log.warning("a bot's move was refused", fight=self._id, code=outcome.code)
