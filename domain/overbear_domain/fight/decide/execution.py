"""One command in progress: its events so far, and all that follows from them."""

from collections.abc import Iterable
from typing import Any

from overbear_domain.dice.sources import Dice
from overbear_domain.fight.decide.conditions import all_conditions
from overbear_domain.fight.evolve.fold import Fold
from overbear_domain.fight.model.combatant import Combatant
from overbear_domain.fight.model.events import GAME_EVENTS, Event, StateChanged, TurnStarted, Wounded
from overbear_domain.fight.model.state import Fight, StateAt


class Execution(Fold):
    __slots__ = ("_inert", "_is_unsettled", "_settled", "action", "dice", "gms_hand", "waits_for")

    def __init__(self, before: Fight, state_at: StateAt, dice: Dice) -> None:
        Fold.__init__(self, before, state_at)
        self.dice = dice
        self.action: Iterable[Event] | None = None
        """A combatant's action, once it has passed its checks: its events, each rolled as it is asked for."""
        self.gms_hand = False
        """Whether the log marks this commit as the GM's doing."""
        self.waits_for: str | None = None
        """Whose decision or turn comes next, if the turn was passed and has come to rest on anyone."""
        self._inert = before.rules.inert(before.game)
        self._settled = before.game
        self._is_unsettled = False

    def emit(self, events: Iterable[Any]) -> None:
        """Applies each event, and then whatever the rule set answers to it."""
        rules = self.rules
        for event in events:
            kind = type(event)
            # However inert otherwise, a wound may fell him, and a turn's start counts lost turns down.
            if (
                kind not in self._inert
                or (kind is Wounded and event.hp <= 0)
                or (kind is TurnStarted and self._sitting_out(event.side))
            ):
                self._is_unsettled = True
            self.apply(event)
            if kind in GAME_EVENTS and (answer := rules.react(self.game, event)):
                self.emit(answer)

    def run(self, events: Iterable[Event]) -> None:
        """Emits the events, lets the rule set settle, and announces every change of condition."""
        self.emit(events)
        if self._is_unsettled and self.game is not self._settled:
            self._settle()
        self._settled, self._is_unsettled = self.game, False

    def _sitting_out(self, side: str) -> list[Combatant]:
        return [each for each in self.game.combatants.values() if each.lost_turns and each.side == side]

    def _settle(self) -> None:
        while consequences := list(self.rules.settle(self.game, self.dice)):
            self.emit(consequences)
        options, conditions_of = self.game.options, self.rules.conditions_of
        for combatant in self.game.changed_since(self._settled):
            conditions = conditions_of(options, combatant)
            if combatant.gone or combatant.routed or combatant.surrendered or combatant.effects:
                conditions = all_conditions(conditions, combatant)
            if conditions != combatant.conditions:
                self.apply(StateChanged(combatant.id, combatant.conditions, conditions))
