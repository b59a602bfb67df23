"""Folding one commit's events into the fight. Deciding and replaying both go through here."""

from typing import Any, get_args

from msgspec.structs import replace

from overbear_domain.fight.evolve.common import evolve_game, evolve_membership, forget
from overbear_domain.fight.model import events as e
from overbear_domain.fight.model.sight import public_sight
from overbear_domain.fight.model.state import Fight, Marks, Recall

_MAY_CHANGE_SIGHT = frozenset({e.Added, e.Edited, e.Removed, e.Configured})
_TALK = frozenset(get_args(e.TalkEvent))


class Fold:
    """The state part-way through a commit. The fight that it began from is untouched."""

    __slots__ = ("_recall", "_recalled", "_sight_is_stale", "before", "events", "game", "membership", "rules")

    def __init__(self, before: Fight, recall: Recall) -> None:
        self.before = before
        self.rules = before.rules
        self.game = before.game
        self.membership = before.membership
        self.events: list[e.Event] = []
        self._recall = recall
        self._recalled: Fight | None = None
        self._sight_is_stale = False

    def apply(self, event: Any) -> None:
        self.events.append(event)
        kind = type(event)
        if kind not in e.COMMON_EVENTS:
            self.game = self.rules.evolve(self.game, event)
        elif kind in e.GAME_EVENTS:
            self.game = evolve_game(self.rules, self.game, event)
            if kind in _MAY_CHANGE_SIGHT:
                self._sight_is_stale = True
                if kind is e.Added:
                    self.membership = forget(self.membership, event.combatants)
        elif kind in e.MEMBERSHIP_EVENTS:
            membership = evolve_membership(self.membership, event)
            self._sight_is_stale |= membership is not self.membership
            self.membership = membership
        elif kind is e.Undone:
            self._recalled = self._recall(event.seq - 1)
            self.game = self._recalled.game
            self._sight_is_stale = True

    def state(self) -> Fight:
        """The fight after these events, before a commit gives it a hash and moves its dice on."""
        before, public = self.before, self.before.public
        if self._sight_is_stale and (sight := public_sight(self.game, self.membership)) != public:
            public = sight
        return replace(before, game=self.game, membership=self.membership, public=public, seq=before.seq + 1)

    def marks(self, noticed: bool) -> Marks:
        """`noticed` says whether the public was told anything of these events."""
        marks, seq, first = self.before.marks, self.before.seq + 1, type(self.events[0])
        if first in _TALK:
            return marks
        if self._recalled is not None:
            undoable, undoable_noticed = self._recalled.marks.undoable, self._recalled.marks.undoable_noticed
        elif first in e.MEMBERSHIP_EVENTS or first is e.Created:
            undoable, undoable_noticed = marks.undoable, marks.undoable_noticed
        else:
            undoable, undoable_noticed = seq, noticed
        return Marks(undoable, undoable_noticed, seq, seq if noticed else marks.noticed)
