"""Dice as people write them: 2d6+1."""

import re
from functools import lru_cache

from overbear_domain import limits
from overbear_domain.refusal import Refused, invalid
from overbear_domain.values import Value, quoted

_NOTATION = re.compile(r"([0-9]{0,9})d([0-9]{1,9}|%)(?:([+-])([0-9]{1,9}))?|([0-9]{1,9})")
_LONGEST = 40


class Notation(Value):
    count: int
    sides: int
    plus: int = 0

    @property
    def highest(self) -> int:
        return self.count * self.sides + self.plus

    def __str__(self) -> str:
        if not self.count:
            return str(self.plus)
        return f"{self.count}d{self.sides}{self.plus:+}" if self.plus else f"{self.count}d{self.sides}"


@lru_cache(maxsize=1024)
def read_notation(text: str) -> Notation:
    """Reads `d20`, `2d6+1`, `d%`, or a fixed figure such as `3`."""
    tidy = re.sub(r"\s*([+-])\s*", r"\1", text[:_LONGEST].strip().lower().replace("−", "-"))
    if len(text) > _LONGEST or not (found := _NOTATION.fullmatch(tidy)):
        raise invalid(f"{quoted(text)} is not dice; write them like 2d6+1.")
    count, sides, sign, plus, fixed = found.groups()
    if fixed:
        notation = Notation(0, 1, int(fixed))
    else:
        notation = Notation(
            int(count or 1), 100 if sides == "%" else int(sides), int(sign + plus) if plus else 0
        )
        if not notation.count or not notation.sides:
            raise invalid(f"{quoted(text)} rolls nothing; write dice like 2d6+1.")
    if notation.count > limits.DICE_IN_A_ROLL or notation.sides > limits.DIE_SIDES:
        raise Refused(
            "limit", f"A roll has at most {limits.DICE_IN_A_ROLL} dice of {limits.DIE_SIDES} sides."
        )
    if abs(notation.plus) > limits.HIT_POINTS:
        raise Refused("limit", f"A roll adds at most {limits.HIT_POINTS:,}.")
    return notation
