"""Telling a commit to each audience."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from overbear_domain.fight.model import events as e
from overbear_domain.fight.model.apparent_turn import apparent_turn, victor
from overbear_domain.fight.model.commit import Step
from overbear_domain.fight.model.sight import GM_SIGHT, Sight
from overbear_domain.fight.model.state import Fight
from overbear_domain.fight.model.story_line import Perspective, StoryLine
from overbear_domain.fight.projection.common_lines import NARRATORS
from overbear_domain.values import Value

_MAY_DECIDE = frozenset({e.StateChanged, e.Removed, e.Edited, e.Started})


class Story(Value):
    """One commit's events, between the states before and after it."""

    before: Fight
    after: Fight
    events: Sequence[Any]
    gms_hand: bool
    typed: bool

    def for_public(self, seat: str | None = None) -> tuple[StoryLine, ...]:
        """With a seat, its own whispers too."""
        lines = self._tell(self.events, self._perspective(None, seat))
        return self._finish(lines, self.before.public, self.after.public)

    def for_gm(self) -> tuple[StoryLine, ...]:
        perspective = self._perspective(GM_SIGHT)
        if self.before.public.unseen or self.after.public.unseen:
            lines = self._tell_marking_secrets(perspective, self._perspective(None))
        else:
            lines = self._tell(self.events, perspective)
        return self._finish(lines, GM_SIGHT, GM_SIGHT)

    def _perspective(self, sight: Sight | None, seat: str | None = None) -> Perspective:
        """With no sight given, one of the public. Whoever is removed is told of as he was before."""
        before, after = self.before, self.after
        if type(self.events[0]) is e.Removed:
            return Perspective(before.game.combatants | after.game.combatants, sight or before.public, seat)
        return Perspective(after.game.combatants, sight or after.public, seat)

    def _tell(self, events: Sequence[Any], perspective: Perspective) -> list[StoryLine]:
        narrate, unseen = self.after.rules.narrate, perspective.sight.unseen
        lines = []
        for event in events:
            line = NARRATORS.get(type(event), narrate)(event, perspective)
            if line and (not unseen or unseen.isdisjoint((line.who, line.target, line.by, *line.others))):
                lines.append(line)
        return lines

    def _tell_marking_secrets(self, gm: Perspective, public: Perspective) -> list[StoryLine]:
        return [
            replace(line, secret=True) if public.sight.unseen and not self._tell([event], public) else line
            for event in self.events
            for line in self._tell([event], gm)
        ]

    def _finish(self, lines: list[StoryLine], sight_before: Sight, sight: Sight) -> tuple[StoryLine, ...]:
        """Marks the lines, then tells what the viewer can see has come of them."""
        if self.gms_hand:
            lines = [replace(line, gm=True) for line in lines]
        if self.typed:
            lines = [replace(line, typed=True) if line.rolls else line for line in lines]
        before, after = self.before, self.after
        if not _MAY_DECIDE.isdisjoint(map(type, self.events)):
            side = victor(after.game, sight)
            if side is not None and side != victor(before.game, sight_before):
                lines.append(StoryLine("Decided", f"Only {side} can still fight.", side=side, key=True))
        if after.game.turn is not before.game.turn or sight is not sight_before:
            round, side = apparent_turn(after.game, after.membership, sight)
            was = apparent_turn(before.game, before.membership, sight_before)
            if side is not None and (round, side) != was:
                text = f"Round {round}: {side} to act."
                lines.append(StoryLine("TurnStarted", text, round=round, side=side))
        return tuple(lines)


def story_of(step: Step) -> Story:
    closed = step.commit.closed
    return Story(step.before, step.after, closed.events, closed.gms_hand, closed.typed)


def private_seats(events: Sequence[e.Event]) -> tuple[str, ...]:
    """The seats that are told more of these events than the public is."""
    first = events[0]
    return first.between if type(first) is e.Said or type(first) is e.Rolled else ()
