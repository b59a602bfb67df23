"""Exact chances, as fractions."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import accumulate

from msgspec import Struct

from overbear_domain.dice.roll import Modifier
from overbear_domain.values import Value

Distribution = Mapping[int, Fraction]
"""Each possible value, with its chance."""

Outcomes = Sequence[tuple[str, Distribution]]
"""What an action may lead to, by label: damage, Impact, turns lost."""


class TooManyOutcomes(Exception):
    """Raised in place of a distribution that would be slow to work out. Its text says what can be said."""


class FaceNeeded(Value):
    """What the one die must show, with everything reckoned in."""

    sides: int
    face: int
    """The lowest that succeeds, or if `under` the highest. It may be one that the die lacks."""
    under: bool = False
    note: str | None = None
    """Why it is not `needed` less the modifiers."""


class Result(Value):
    """One thing that an action may bring about."""

    kind: str
    who: str
    """It may rest on his sheet too, so it is given only to those who can read that."""
    chance: Fraction
    text: str
    """To follow the chance, as in "31% that Bo is down"."""


class Odds(Struct, frozen=True):
    """An action's next roll, before it is made."""

    label: str
    chance: Fraction
    of: tuple[str, ...]
    """Everyone whose sheet it rests on, the roller first."""
    modifiers: tuple[Modifier, ...] = ()
    needed: int | None = None
    needs: tuple[Modifier, ...] = ()
    outcomes: Callable[[], Outcomes] = tuple
    """Called only when a player opens the odds; a list of moves needs the chance alone."""
    success: int | None = None
    """In a contest of pools, the least face that succeeds. `modifiers` and `needs` are then the two pools."""
    die: FaceNeeded | None = None
    results: Callable[[], Iterable[Result]] = tuple
    """Of the whole action. Like `outcomes`, it is called only when a player opens the odds."""


class Tails:
    """A distribution, for asking many times how likely it is to reach a figure."""

    def __init__(self, distribution: Distribution) -> None:
        self._values = sorted(distribution)
        from_the_top = (distribution[value] for value in reversed(self._values))
        self._tails = list(accumulate(from_the_top, initial=Fraction(0)))[::-1]

    def at_least(self, figure: int) -> Fraction:
        return self._tails[bisect_left(self._values, figure)]


def written(chance: Fraction) -> str:
    return f"{chance.numerator}/{chance.denominator}"


def mapped(distribution: Distribution, change: Callable[[int], int]) -> Distribution:
    return _gathered((change(value), chance) for value, chance in distribution.items())


def mixed(*branches: tuple[Fraction, Distribution]) -> Distribution:
    """The outcome of taking one of several branches, each with its own chance."""
    return _gathered(
        (value, weight * chance) for weight, branch in branches if weight for value, chance in branch.items()
    )


def certain(value: int) -> Distribution:
    return {value: Fraction(1)}


def _gathered(chances: Iterable[tuple[int, Fraction]]) -> Distribution:
    gathered: defaultdict[int, Fraction] = defaultdict(Fraction)
    for value, chance in chances:
        gathered[value] += chance
    return dict(sorted(gathered.items()))
