"""A whole fight at one moment."""

from collections.abc import Callable

from msgspec import field

from overbear_domain.dice.chain import Draws
from overbear_domain.fight.model.commands import Origin
from overbear_domain.fight.model.game import AnyGame
from overbear_domain.fight.model.membership import Membership
from overbear_domain.fight.model.ruleset import Rules
from overbear_domain.fight.model.sight import GM_SIGHT, Sight
from overbear_domain.seats import Viewer
from overbear_domain.values import Value


class LatestCommits(Value):
    """The latest commits of some kinds, by `seq`."""

    undoable: int = 0
    """The one that `undo` would take back, or 0."""
    undoable_noticed: bool = False
    changed: int = 1
    """The latest that was more than talk."""
    noticed: int = 1
    """The latest of those that the public was told of."""
    moves: dict[str, int] = field(default_factory=dict)
    """Each player's last move that still stands, by seat."""


class Fight(Value):
    id: str
    rules: Rules
    game: AnyGame
    membership: Membership
    public: Sight
    """Follows from the game and the membership. It keeps its identity for as long as it is unchanged."""
    seq: int = 0
    hash: str = ""
    draws: Draws = Draws()
    latest: LatestCommits = LatestCommits()
    origin: Origin | None = None

    @property
    def status(self) -> str:
        if self.membership.finished:
            return "finished"
        return "setup" if self.game.turn.side is None else "playing"

    def sight_of(self, viewer: Viewer) -> Sight:
        return GM_SIGHT if viewer.role == "gm" else self.public


StateAt = Callable[[int], Fight]
"""Gives the fight as it stood at an earlier `seq`."""
