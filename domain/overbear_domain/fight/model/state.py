"""A whole fight at one moment."""

from collections.abc import Callable

from msgspec import field
from msgspec.structs import replace

from overbear_domain.dice.chain import Draws
from overbear_domain.fight.model.commands import Origin
from overbear_domain.fight.model.game import AnyGame
from overbear_domain.fight.model.membership import Membership
from overbear_domain.fight.model.ruleset import Rules
from overbear_domain.fight.model.secret_acts import SecretTally
from overbear_domain.fight.model.sight import GM_SIGHT, Sight, bot_sight
from overbear_domain.seats import GM, Viewer
from overbear_domain.values import Value

_NOBODY_HIDDEN = Sight()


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
    own_sights: dict[str, Sight] = field(default_factory=dict)
    """Likewise, for the few players who see more than the public: those whose own combatant is hidden."""
    seq: int = 0
    hash: str = ""
    draws: Draws = Draws()
    latest: LatestCommits = LatestCommits()
    origin: Origin | None = None
    secret_tally: SecretTally = SecretTally()
    view_edition: int = 0
    """The edition of the view that the log's patches build. It is 0 while the log holds none."""
    empty_game: AnyGame | None = None
    """In a prepared fight, what a waiting guest is shown: only the name and the house rules."""

    @property
    def status(self) -> str:
        if self.membership.finished:
            return "finished"
        return "setup" if self.game.turn.side is None else "playing"

    def game_in(self, sight: Sight) -> AnyGame:
        return self.empty_game if sight.waiting and self.empty_game else self.game

    def sight_of(self, viewer: Viewer) -> Sight:
        return GM_SIGHT if viewer.role in ("gm", "referee") else self.sight_from(viewer.seat)

    def sight_from(self, seat: str | None) -> Sight:
        """A spectator has no seat."""
        return GM_SIGHT if seat == GM else self.own_sights.get(seat or "", self.public)

    def sight_of_bot(self, side: str) -> Sight:
        may_be_hidden = self.public.unseen or self.membership.published
        return bot_sight(self.game, side) if may_be_hidden else _NOBODY_HIDDEN

    def seen_from(self, seat: str) -> "Fight":
        """With a player's sight in place of the public's, so that the same code projects both."""
        return replace(self, public=self.sight_from(seat))


StateAt = Callable[[int], Fight]
"""Gives the fight as it stood at an earlier `seq`."""
