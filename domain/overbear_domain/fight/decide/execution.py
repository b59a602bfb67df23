"""One command in progress: its events so far, and all that follows from them."""

from collections.abc import Iterable
from typing import Any

from overbear_domain.dice.sources import Dice
from overbear_domain.fight.decide.conditions import all_conditions
from overbear_domain.fight.evolve.fold import Fold
from overbear_domain.fight.model.events import GAME_EVENTS, Event, StateChanged
from overbear_domain.fight.model.state import Fight, StateAt


class Execution(Fold):
    __slots__ = ("_settled", "dice", "gms_hand")

    def __init__(self, before: Fight, state_at: StateAt, dice: Dice) -> None:
        Fold.__init__(self, before, state_at)
        self.dice = dice
        self.gms_hand = False
        """Whether the log marks this commit as the GM's doing."""
        self._settled = before.game

    def emit(self, events: Iterable[Any]) -> None:
        """Applies each event, and then whatever the rule set answers to it."""
        for event in events:
            self.apply(event)
            if type(event) in GAME_EVENTS and (answer := self.rules.react(self.game, event)):
                self.emit(answer)

    def run(self, events: Iterable[Event]) -> None:
        """Emits the events, lets the rule set settle, and announces every change of condition."""
        self.emit(events)
        if self.game is self._settled:
            return
        settle, conditions_of = self.rules.settle, self.rules.conditions_of
        while consequences := [*settle(self.game, self.dice)]:
            self.emit(consequences)
        options = self.game.options
        for combatant in self.game.changed_since(self._settled):
            conditions = conditions_of(options, combatant)
            if combatant.gone or combatant.routed or combatant.surrendered or combatant.effects:
                conditions = all_conditions(conditions, combatant)
            if conditions != combatant.conditions:
                self.apply(StateChanged(combatant.id, combatant.conditions, conditions))
        self._settled = self.game
