"""Folding one commit's events into the fight. Deciding and replaying both go through here."""

from typing import Any, get_args

from msgspec.structs import replace

from overbear_domain.fight.evolve import portraits
from overbear_domain.fight.evolve.common import (
    evolve_game,
    evolve_membership,
    forget,
    showing_only_sides_in_view,
)
from overbear_domain.fight.model import events as e
from overbear_domain.fight.model.sight import own_sights, public_sight
from overbear_domain.fight.model.state import Fight, LatestCommits, StateAt

_MAY_CHANGE_SIGHT = frozenset({e.Added, e.Edited, e.Removed, e.Configured})
_TALK = frozenset(get_args(e.TalkEvent))


class Fold:
    """The state part-way through a commit. The fight that it began from is untouched."""

    __slots__ = (
        "_sight_is_stale",
        "_state_at",
        "_undone_to",
        "before",
        "events",
        "game",
        "membership",
        "rules",
    )

    def __init__(self, before: Fight, state_at: StateAt) -> None:
        self.before = before
        self.rules = before.rules
        self.game = before.game
        self.membership = before.membership
        self.events: list[e.Event] = []
        self._state_at = state_at
        self._undone_to: Fight | None = None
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
                if kind is e.Added and not event.returning:
                    self.membership = forget(self.membership, event.combatants)
                if self.membership.preparing:
                    self.game = showing_only_sides_in_view(self.game)
        elif kind in e.MEMBERSHIP_EVENTS:
            membership = evolve_membership(self.membership, event, self.before.seq + 1)
            self._sight_is_stale |= membership is not self.membership
            self.membership = membership
            if kind is e.Rechained and event.name:
                self._take_imported_name()
            elif kind is e.PortraitChanged:
                self.game = self.game.changing(event.who, image=event.image)
        elif kind is e.Undone:
            self._undone_to = self._state_at(event.seq - 1)
            self.game = portraits.rewound(self._undone_to, self.membership)
            self.membership = portraits.only_of_those_in(self.game, self.membership)
            self._sight_is_stale = True
            if self._undone_to.membership.imported_as != self.membership.imported_as:
                self._take_imported_name()

    def _take_imported_name(self) -> None:
        self.game = replace(self.game, settings=replace(self.game.settings, name=self.membership.imported_as))

    def state(self) -> Fight:
        """The fight after these events, before a commit gives it a hash and moves its dice on."""
        after = replace(self.before, game=self.game, membership=self.membership, seq=self.before.seq + 1)
        if self._sight_is_stale:
            if (public := public_sight(self.game, self.membership)) != after.public:
                after = replace(after, public=public)
            if (own := own_sights(self.game, self.membership, public)) != after.own_sights:
                after = replace(after, own_sights=own)
        return after

    def latest(self, noticed: bool, seat: str) -> LatestCommits:
        """`noticed` says whether the public was told anything of these events, and `seat` whose they are."""
        latest, seq, first = self.before.latest, self.before.seq + 1, type(self.events[0])
        if first in _TALK:
            return latest
        moves = latest.moves
        if self._undone_to is not None:
            earlier = self._undone_to.latest
            undoable, undoable_noticed, moves = earlier.undoable, earlier.undoable_noticed, earlier.moves
        elif first in e.MEMBERSHIP_EVENTS or first is e.Created:
            undoable, undoable_noticed = latest.undoable, latest.undoable_noticed
            if first is e.PartyArrived:
                undoable, undoable_noticed, moves = 0, False, {}
        else:
            undoable, undoable_noticed = seq, noticed
            if seat in self.membership.seats:
                moves = moves | {seat: seq}
        return LatestCommits(undoable, undoable_noticed, seq, seq if noticed else latest.noticed, moves)
