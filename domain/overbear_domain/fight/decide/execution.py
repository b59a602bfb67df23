"""One command in progress: its events so far, and all that follows from them."""

from collections.abc import Iterable
from operator import attrgetter
from typing import Any

from overbear_domain.dice.sources import Dice
from overbear_domain.fight.decide.conditions import all_conditions
from overbear_domain.fight.evolve.fold import Fold
from overbear_domain.fight.model.events import GAME_EVENTS, Event, StateChanged, TurnStarted
from overbear_domain.fight.model.state import Fight, StateAt

_lost_turns = attrgetter("lost_turns")


class Execution(Fold):
    __slots__ = ("_is_unsettled", "_settled", "dice", "gms_hand")

    def __init__(self, before: Fight, state_at: StateAt, dice: Dice) -> None:
        Fold.__init__(self, before, state_at)
        self.dice = dice
        self.gms_hand = False
        """Whether the log marks this commit as the GM's doing."""
        self._settled = before.game
        self._is_unsettled = False

    def emit(self, events: Iterable[Any]) -> None:
        """Applies each event, and then whatever the rule set answers to it."""
        for event in events:
            kind = type(event)
            # However inert the rest of a turn's start, it counts down the turns that someone has lost.
            if kind not in self.rules.inert or (kind is TurnStarted and self._is_anyone_sitting_out()):
                self._is_unsettled = True
            self.apply(event)
            if kind in GAME_EVENTS and (answer := self.rules.react(self.game, event)):
                self.emit(answer)

    def run(self, events: Iterable[Event]) -> None:
        """Emits the events, lets the rule set settle, and announces every change of condition."""
        self.emit(events)
        if self._is_unsettled and self.game is not self._settled:
            self._settle()
        self._settled, self._is_unsettled = self.game, False

    def _is_anyone_sitting_out(self) -> bool:
        return any(map(_lost_turns, self.game.combatants.values()))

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
