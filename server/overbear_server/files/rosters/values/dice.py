"""Dice as sheets write them, and the ranges such as 2-7 that old modules print in their place."""

import re

from overbear_domain import Refused
from overbear_domain.dice.notation import Notation
from overbear_domain.rulesets.adnd.weapons import read_routine, read_weapon_dice
from overbear_server.files.rosters.errors import CellError

_USUAL_DICE = (2, 3, 4, 6, 8, 10, 12, 20)

DIE = r"(?:\d+ ?|(?<![^\W\d]))[dwдк] ?(?:\d+|%)(?: ?(?:k[hl]?|d[hl])\d*(?![a-z]))?"
_DICE = re.compile(rf"(\d+ ?[+-] ?)*{DIE}(( ?[+-]){{1,2}} ?({DIE}|\d+))*")
_TERM = rf"(?:{DIE}|\d+)"
SUM = rf"{_TERM}(?:(?: ?[+-]){{1,2}} ?{_TERM})*"
"""Dice, ranges and figures added together."""
_RANGE = re.compile(r"(?:^|(?<=\+))(\d{1,3})-(\d{1,3})(?=\+|$)")


def dice_in(text: str) -> Notation | None:
    """None if the text is not dice at all. German rulebooks write `2W6`."""
    return notation(text.replace(" ", "")) if _DICE.fullmatch(text) else None


def notation(text: str) -> Notation:
    try:
        return read_weapon_dice(text)
    except Refused as refused:
        raise CellError(f"cannot be rolled. {refused}") from None


def as_written(text: str) -> str:
    """Dice or a routine that a sheet takes just as it is, labels and all."""
    try:
        read_routine(text)
    except Refused as refused:
        raise CellError(f"cannot be rolled. {refused}") from None
    return text


def dice_of_sum(text: str) -> tuple[Notation, list[Notation]]:
    """What a match of `SUM` stands for; and if a range in it is open to doubt, the dice that it could be."""
    rivals: list[Notation] = []

    def as_dice(span: re.Match[str]) -> str:
        low, high = int(span[1]), int(span[2])
        if high <= low:
            return span[0]
        ways = _dice_spanning(low, high)
        if len(ways) != 1:
            rivals.extend(ways := ways or [Notation.of(1, high - low + 1, low - 1)])
        return str(min(ways, key=lambda way: way.plus))

    return notation(_RANGE.sub(as_dice, text.replace(" ", ""))), rivals


def _dice_spanning(low: int, high: int) -> list[Notation]:
    """A d2 or d3 is meant only when it is rolled alone."""
    return [
        Notation.of(count, sides, low - count)
        for sides in reversed(_USUAL_DICE)
        for count, rest in [divmod(high - low, sides - 1)]
        if not rest and count <= low and (sides > 3 or count == 1)
    ]
