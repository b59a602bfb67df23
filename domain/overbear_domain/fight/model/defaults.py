"""What a `RuleSet` does where it says nothing."""

from collections.abc import Sequence
from typing import Any, TypeVar

from overbear_domain.fight.model.combatant import Combatant
from overbear_domain.fight.model.game import F
from overbear_domain.values import Message, Value

G = TypeVar("G")


class NoOptions(Value):
    pass


class NoBoard(Value):
    pass


# Typed as `Any`, since before Python 3.13 a type parameter cannot have a default.
OPTIONS: Any = NoOptions
COMBATANT: Any = Combatant
BOARD: Any = NoBoard


def admit(game: object, combatants: Sequence[F]) -> Sequence[F]:
    return combatants


def readmit(game: object, combatant: F) -> F:
    return combatant


def nothing_recovered(combatant: object) -> int:
    return 0


def conditions_of(options: object, combatant: Combatant) -> tuple[str, ...]:
    """The two ways in which the common events keep someone from acting (C8, C9)."""
    if combatant.down:
        return ("down",)
    return ("stunned",) if combatant.lost_turns else ()


def impose(combatant: F, conditions: frozenset[str]) -> F:
    return combatant


def evolve(game: G, event: object) -> G:
    return game


def no_events(game: object, cause: object) -> tuple[()]:
    return ()


def free(game: object, actor: object, action: object, sight: object) -> tuple[()]:
    return ()


def anyone(game: object, combatant: object) -> bool:
    return True


def refresh(options: object, combatant: F) -> F:
    return combatant


def nobody(game: object) -> None:
    return None


def show_board(options: object, board: object, sight: object) -> Message:
    return {}


def narrate(event: object, perspective: object) -> None:
    return None


def nothing_inert(game: object) -> tuple[()]:
    return ()
