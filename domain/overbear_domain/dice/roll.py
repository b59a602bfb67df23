"""The record of a roll: its dice and each named modifier."""

from collections.abc import Iterable

from overbear_domain.values import Value


class Modifier(Value, omit_defaults=True):
    name: str
    value: int
    rule: str
    """Its rule's number, such as H8."""
    ruling: bool = False
    of: tuple[str, ...] = ()
    """Whose sheets it comes from, if not the roller's alone."""
    gm: bool = False
    """The GM's own say, which comes from no sheet and so is shown to all (C19)."""


class Roll(Value, omit_defaults=True):
    label: str
    sides: int
    faces: tuple[int, ...]
    of: tuple[str, ...] = ()
    """Everyone whose sheet it rests on, the roller first."""
    modifiers: tuple[Modifier, ...] = ()
    total: int | None = None
    needed: int | None = None
    needs: tuple[Modifier, ...] = ()
    """The terms that add up to `needed`."""
    hit: bool | None = None
    chance: str | None = None
    """Of a hit, as it stood before the roll."""
    note: str | None = None
    """Shown to all who see the roll, so it holds no figure from a sheet."""
    under: bool = False
    """Whether it succeeds at or under `needed`, not at or over it."""
    success: int | None = None
    """In a pool, the least face that succeeds. Its modifiers then count dice, and its total successes."""


def nonzero(*modifiers: Modifier) -> tuple[Modifier, ...]:
    """Those that change anything."""
    return tuple([modifier for modifier in modifiers if modifier.value])


def sum_of(modifiers: Iterable[Modifier]) -> int:
    total = 0
    for modifier in modifiers:
        total += modifier.value
    return total
