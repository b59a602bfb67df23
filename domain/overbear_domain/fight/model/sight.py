"""What a seat may know."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from overbear_domain.dice.roll import Modifier, Roll
from overbear_domain.fight.model.game import AnyGame, F, Game
from overbear_domain.fight.model.membership import Membership
from overbear_domain.refusal import Refused
from overbear_domain.values import Value


class Sight(Value):
    gm: bool = False
    unseen: frozenset[str] = frozenset()
    """Combatants of whom nothing may be learned."""
    closed: frozenset[str] = frozenset()
    """Combatants whose sheets may not be read, the unseen among them."""
    waiting: bool = False
    """Kept out of the GM's set-up altogether: the board and the settings too."""

    def sees(self, *ids: str) -> bool:
        return self.unseen.isdisjoint(ids)

    def knows(self, *ids: str) -> bool:
        return self.closed.isdisjoint(ids)

    def seen(self, ids: Iterable[str]) -> tuple[str, ...]:
        return tuple([id for id in ids if id not in self.unseen])

    def everyone(self, game: Game[F, Any, Any]) -> list[F]:
        return [combatant for combatant in game.combatants.values() if combatant.id not in self.unseen]

    def find(self, game: Game[F, Any, Any], id: str) -> F:
        """The combatant that a command names. One who is hidden is refused just as one who does not exist."""
        combatant = game.combatants.get(id)
        if combatant is None or id in self.unseen:
            raise Refused("not_found", "That combatant is not in this fight.")
        return combatant

    def modifiers(self, modifiers: tuple[Modifier, ...], roller: str) -> tuple[Modifier, ...]:
        """Those that come from sheets that may be read."""
        known, closed = [], self.closed
        for modifier in modifiers:
            if (closed.isdisjoint(modifier.of) if modifier.of else roller not in closed) or modifier.gm:
                known.append(modifier)
        return tuple(known)

    def rolls(self, *rolls: Roll) -> tuple[Roll, ...]:
        """The rolls as far as they may be known: a closed sheet leaves the dice and the outcome."""
        if not self.closed:
            return rolls
        known = []
        for roll in rolls:
            if self.closed.isdisjoint(roll.of):
                known.append(roll)
            elif self.unseen.isdisjoint(roll.of):
                modifiers = self.modifiers(roll.modifiers, roll.of[0])
                known.append(
                    replace(roll, modifiers=modifiers, total=None, needed=None, needs=(), chance=None)
                )
        return tuple(known)


GM_SIGHT = Sight(gm=True)


def public_sight(game: AnyGame, membership: Membership) -> Sight:
    """What players and spectators alike may know."""
    if membership.published:
        return Sight()
    if membership.preparing:
        return Sight(unseen=(everyone := frozenset(game.combatants)), closed=everyone, waiting=True)
    combatants = game.combatants.values()
    unseen = frozenset(combatant.id for combatant in combatants if combatant.hidden)
    if game.settings.open_sheets:
        return Sight(unseen=unseen, closed=unseen)
    closed = unseen.union(
        each.id for each in combatants if not each.open and not membership.is_players(each.id)
    )
    return Sight(unseen=unseen, closed=closed)


def own_sights(game: AnyGame, membership: Membership, public: Sight) -> dict[str, Sight]:
    """By seat, for each player who has a hidden combatant: the public's sight, and his own besides."""
    if "own_hidden_in_sight" not in game.corrections:
        return {}
    hidden: dict[str, set[str]] = {}
    for id, seat in membership.owners.items():
        if id in public.unseen and seat in membership.seats:
            hidden.setdefault(seat, set()).add(id)
    return {
        seat: Sight(unseen=public.unseen - ids, closed=public.closed - ids) for seat, ids in hidden.items()
    }


def bot_sight(game: AnyGame, side: str) -> Sight:
    """A bot is ambushed like anyone else, so that its moves give no hidden combatant away."""
    unseen = frozenset(each.id for each in game.combatants.values() if each.hidden and each.side != side)
    return Sight(unseen=unseen, closed=unseen)
