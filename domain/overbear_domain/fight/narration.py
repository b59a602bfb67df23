"""Telling a commit to each audience."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from overbear_domain.fight import events as e
from overbear_domain.fight.combatant import Combatant
from overbear_domain.fight.line import Line, Witness
from overbear_domain.fight.marker import turn_marker, victor
from overbear_domain.fight.sight import GM_SIGHT, Sight
from overbear_domain.fight.state import Fight
from overbear_domain.fight.wording import TELLERS

_MAY_DECIDE = frozenset({e.StateChanged, e.Removed, e.Edited, e.Started})


class Story:
    """One commit's events, between the states before and after it."""

    __slots__ = ("_after", "_before", "_cast", "_events", "_gms_hand", "_public", "_typed")

    def __init__(
        self, before: Fight, after: Fight, events: Sequence[e.Event], gms_hand: bool, typed: bool
    ) -> None:
        self._before = before
        self._after = after
        self._events = events
        self._gms_hand = gms_hand
        self._typed = typed
        self._cast: Mapping[str, Combatant] = after.game.fighters
        self._public = after.public
        if isinstance(events[0], e.Removed):
            self._cast = before.game.fighters | after.game.fighters
            self._public = before.public

    def for_public(self, seat: str | None = None) -> tuple[Line, ...]:
        """With a seat, its own whispers too."""
        witness = Witness(self._cast, self._public, seat)
        lines = [line for event in self._events if (line := self._tell(event, witness))]
        return self._finish(lines, self._before.public, self._after.public)

    def for_gm(self) -> tuple[Line, ...]:
        witness = Witness(self._cast, GM_SIGHT)
        public = Witness(self._cast, self._public) if self._public.unseen else None
        lines = []
        for event in self._events:
            if line := self._tell(event, witness):
                lines.append(replace(line, secret=True) if public and not self._tell(event, public) else line)
        return self._finish(lines, GM_SIGHT, GM_SIGHT)

    def _tell(self, event: Any, witness: Witness) -> Line | None:
        line = TELLERS.get(type(event), self._after.rules.narrate)(event, witness)
        unseen = witness.sight.unseen
        if line and unseen and not unseen.isdisjoint((line.who, line.target, line.by, *line.others)):
            return None
        return line

    def _finish(self, lines: list[Line], sight_before: Sight, sight: Sight) -> tuple[Line, ...]:
        """Marks the lines, then tells what the viewer can see has come of them."""
        if self._gms_hand:
            lines = [replace(line, gm=True) for line in lines]
        if self._typed:
            lines = [replace(line, typed=True) if line.rolls else line for line in lines]
        before, after = self._before, self._after
        if not _MAY_DECIDE.isdisjoint(map(type, self._events)):
            side = victor(after.game, sight)
            if side is not None and side != victor(before.game, sight_before):
                lines.append(Line("Decided", f"Only {side} can still fight.", side=side, key=True))
        if after.game.turn is not before.game.turn or sight is not sight_before:
            round, side = turn_marker(after.game, after.ledger, sight)
            if side is not None and (round, side) != turn_marker(before.game, before.ledger, sight_before):
                lines.append(Line("TurnStarted", f"Round {round}: {side} to act.", round=round, side=side))
        return tuple(lines)


def confidants(events: Sequence[e.Event]) -> tuple[str, ...]:
    """The seats that are told more of these events than the public is."""
    first = events[0]
    return first.between if isinstance(first, e.Said | e.Rolled) else ()
