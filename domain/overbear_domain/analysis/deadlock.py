"""Notices when bots, left to themselves, are getting nowhere."""

from overbear_domain.analysis.simulation import LAST_ROUND
from overbear_domain.fight.model.combatant import OUT_OF_THE_FIGHT
from overbear_domain.fight.model.commit import Step
from overbear_domain.fight.model.story_line import StoryLine
from overbear_domain.fight.projection.narration import story_of
from overbear_domain.seats import BOT

IDLE_ROUNDS = 3

_HOPELESS = (None, "0/1")


class Deadlock:
    """Follows a fight's steps. Anything but talk from a person starts the count afresh."""

    def __init__(self, round: int) -> None:
        self._round = self._alone_since = self._idle_since = round
        self._places: set[tuple[str | None, str]] = set()

    @property
    def is_reached(self) -> bool:
        return self._round > min(self._idle_since + IDLE_ROUNDS, self._alone_since + LAST_ROUND)

    def follow(self, step: Step) -> None:
        self._round = step.after.game.turn.round
        if step.commit.closed.seat == BOT:
            for line in story_of(step).for_gm():
                if self._is_progress(line):
                    self._idle_since = self._round
                if line.to:
                    self._places.add((line.who, line.to))
        elif step.after.latest.changed == step.commit.seq:
            self._alone_since = self._idle_since = self._round
            self._places.clear()

    def _is_progress(self, line: StoryLine) -> bool:
        """A wound, someone out of the fight, a roll that could have hit, or someone on new ground."""
        return (
            line.type == "Wounded"
            or not OUT_OF_THE_FIGHT.isdisjoint(line.conditions or ())
            or any(roll.chance not in _HOPELESS for roll in line.rolls)
            or (line.to is not None and (line.who, line.to) not in self._places)
        )
