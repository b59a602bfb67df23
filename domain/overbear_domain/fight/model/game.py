"""The part of a fight that undo rewinds."""

from collections.abc import Iterable
from itertools import compress
from operator import is_not
from typing import Any, Generic, Self, TypeVar

from msgspec import field
from msgspec.structs import replace

from overbear_domain.fight.model.combatant import Combatant
from overbear_domain.fight.model.corrections import Correction
from overbear_domain.fight.model.pictures import MapPicture
from overbear_domain.values import Value

F = TypeVar("F", bound=Combatant)
B = TypeVar("B")
O = TypeVar("O")  # noqa: E741


class Turn(Value):
    order: tuple[str, ...] = ()
    round: int = 0
    side: str | None = None
    """None until the fight starts."""
    stalled: bool = False
    """A whole round has passed with nobody able to act (C3)."""
    former: tuple[tuple[int, tuple[str, ...]], ...] = ()
    """Since the latest reordering: the last round that went by each former order, and that order."""

    def order_in(self, round: int) -> tuple[str, ...]:
        """The order in which the sides take their turns in that round."""
        for last_round, order in self.former:
            if round <= last_round:
                return order
        return self.order


class Settings(Value):
    name: str
    open_sheets: bool = False
    player_dice: bool = False


class Sides(Value):
    added: tuple[str, ...] = ()
    """In the order that they were added."""
    shown: tuple[str, ...] = ()
    """In the order that the public first saw them, which must not depend on anyone hidden."""


class Absentee(Value, Generic[F]):
    """Someone whom the GM has removed, and may bring back."""

    combatant: F
    turn: Turn
    """The one in which he left."""
    followers: frozenset[str]
    """Those who came after him in the list."""


class Game(Value, Generic[F, B, O]):
    """A rule set chooses the types of its combatants, its board and its options."""

    options: O
    board: B
    combatants: dict[str, F]
    """By id, in the order that they were added. Never changed in place."""
    settings: Settings
    sides: Sides = Sides()
    turn: Turn = Turn()
    corrections: tuple[Correction, ...] = ()
    removed: tuple[Absentee[F], ...] = ()
    """The last few, latest first."""
    map: MapPicture | None = None

    def changing(self, who: str, **fields: Any) -> Self:
        """This game with some of one combatant's fields changed."""
        combatants = self.combatants.copy()
        combatants[who] = replace(combatants[who], **fields)
        return replace(self, combatants=combatants)

    def having(self, *combatants: F) -> Self:
        """This game with these combatants added, or in place of those with their ids."""
        everyone = self.combatants.copy()
        for each in combatants:
            everyone[each.id] = each
        return replace(self, combatants=everyone)

    def roster_changed_since(self, earlier: Self) -> bool:
        """Whether anyone has come, gone or been edited, which gives a game new `sides` or another count."""
        return self.sides is not earlier.sides or len(self.combatants) != len(earlier.combatants)

    def changed_since(self, earlier: Self) -> Iterable[F]:
        """The combatants who are new, or not the very values that they were."""
        now = self.combatants.values()
        if len(now) != len(earlier.combatants):
            return [each for each in now if each is not earlier.combatants.get(each.id)]
        return compress(now, map(is_not, now, earlier.combatants.values()))

    def pictures(self) -> list[str]:
        """The ids of the map and the portraits."""
        return [each.image for each in (self.map, *self.combatants.values()) if each and each.image]

    def members(self, side: str | None) -> list[F]:
        return [combatant for combatant in self.combatants.values() if combatant.side == side]

    def manned_sides(self) -> tuple[str, ...]:
        """The sides that have anyone on them, in the order that they were added."""
        manned = {combatant.side for combatant in self.combatants.values()}
        return tuple(side for side in self.sides.added if side in manned)


AnyGame = Game[Combatant, Any, Any]


class Position(Value, Generic[F, B], omit_defaults=True):
    """A game as a fork records it. Combatants are a list, since JSON objects keep no order."""

    board: B
    combatants: tuple[F, ...] = field(name="fighters")
    settings: Settings
    sides: Sides
    turn: Turn
    map: MapPicture | None = None
