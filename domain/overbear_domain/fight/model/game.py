"""The part of a fight that undo rewinds."""

from typing import Any, Generic, Self, TypeVar

from msgspec.structs import replace

from overbear_domain.fight.model.combatant import Combatant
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


class Settings(Value):
    name: str
    open_sheets: bool = False
    player_dice: bool = False


class Sides(Value):
    added: tuple[str, ...] = ()
    """In the order that they were added."""
    shown: tuple[str, ...] = ()
    """In the order that the public first saw them, which must not depend on anyone hidden."""


class Game(Value, Generic[F, B, O]):
    """A rule set chooses the types of its fighters, its board and its options."""

    options: O
    board: B
    fighters: dict[str, F]
    """By id, in the order that they were added. Never changed in place."""
    settings: Settings
    sides: Sides = Sides()
    turn: Turn = Turn()

    def changing(self, who: str, **fields: Any) -> Self:
        """This game with some of one fighter's fields changed."""
        fighters = self.fighters.copy()
        fighters[who] = replace(fighters[who], **fields)
        return replace(self, fighters=fighters)

    def having(self, *fighters: F) -> Self:
        """This game with these fighters added, or in place of those with their ids."""
        return replace(self, fighters=self.fighters | {fighter.id: fighter for fighter in fighters})

    def members(self, side: str | None) -> list[F]:
        return [fighter for fighter in self.fighters.values() if fighter.side == side]

    def manned_sides(self) -> tuple[str, ...]:
        """The sides that have anyone on them, in the order that they were added."""
        manned = {fighter.side for fighter in self.fighters.values()}
        return tuple(side for side in self.sides.added if side in manned)


AnyGame = Game[Combatant, Any, Any]


class Position(Value, Generic[F, B]):
    """A game as a fork records it. Fighters are a list, since JSON objects keep no order."""

    board: B
    fighters: tuple[F, ...]
    settings: Settings
    sides: Sides
    turn: Turn
