"""Plays the combatants that the GM has handed to a bot, at a pace that people can follow."""

import structlog

from overbear_domain.analysis.bots import bot_command
from overbear_domain.fight.model.events import Undone
from overbear_domain.fight.model.membership import BOT
from overbear_domain.fight.stream.step import CommandEnvelope
from overbear_domain.refusal import Refusal
from overbear_server.live.command_queue import Table

TICKS_AFTER_UNDO = 5  # Long enough for the GM to undo again, or to take the combatant back.

log = structlog.get_logger()


class Bots:
    """Every server with a viewer runs them. The id and `seen` let only one server's move count."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._changed = 0
        self._resting = 0
        self._is_moving = False
        self._tried_at = ""

    def tick(self) -> None:
        table = self._table
        if self._is_moving or not table.audience or BOT not in table.fight.membership.owners.values():
            return
        fight = table.fight
        if fight.marks.changed != self._changed:
            # Someone else has acted, perhaps this same bot on another server: let it be seen first.
            self._changed = fight.marks.changed
            self._resting = TICKS_AFTER_UNDO if self._was_undo(self._changed) else 1
        if self._resting:
            self._resting -= 1
        elif fight.hash != self._tried_at:
            self._tried_at = fight.hash
            if (command := bot_command(fight)) is not None:
                self._is_moving = True
                table.submit(CommandEnvelope(BOT, fight.hash, command, seen=fight.seq), None, self._settled)

    def _was_undo(self, seq: int) -> bool:
        return isinstance(self._table.timeline.commit(seq).closed.events[0], Undone)

    def _settled(self, outcome: int | Refusal, _frame: bytes) -> None:
        self._is_moving = False
        if isinstance(outcome, int):
            self._changed = outcome
        elif outcome.code == "unavailable":
            self._tried_at = ""
        elif outcome.code not in ("stale", "conflict"):
            log.warning("a bot's move was refused", fight=self._table.id, code=outcome.code)
