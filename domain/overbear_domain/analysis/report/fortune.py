"""How well dice fell for their roller. It rests on the faces alone, so all who saw them get one verdict."""

from collections.abc import Sequence
from functools import lru_cache
from math import comb, sqrt
from statistics import NormalDist

from overbear_domain.dice.notation import Notation
from overbear_domain.dice.roll import Roll
from overbear_domain.dice.sums import sums
from overbear_domain.values import Value

_POINTS = 20
_EXACT_UP_TO = 12


class Fortune(Value):
    """One roll on the scale of a d20: from 0 points for the worst twentieth of throws, to 19 for the best."""

    points: int
    chances: tuple[float, ...]
    """Of each number of points, on fair dice."""


def fortune(roll: Roll, against: Roll | None = None) -> Fortune:
    """A pool is weighed together with the pool that it was rolled `against`."""
    count = len(roll.faces)
    if roll.success is None:
        place = count * roll.sides - sum(roll.faces) if roll.under else sum(roll.faces) - count
        return _of_a_sum(count, roll.sides)[place]
    opposing = against.faces if against else ()
    place = sum(face >= roll.success for face in roll.faces) + sum(face < roll.success for face in opposing)
    return _of_a_contest(count, len(opposing), (roll.sides - roll.success + 1) / roll.sides)[place]


@lru_cache(maxsize=64)
def _of_a_sum(count: int, sides: int) -> list[Fortune]:
    return _scaled([float(chance) for chance in sums(Notation.of(count, sides)).values()])


@lru_cache(maxsize=1024)
def _of_a_contest(own: int, opposing: int, success: float) -> list[Fortune]:
    """By the roller's successes and his opponent's failures together."""
    return _scaled(_added(_binomial(own, success), _binomial(opposing, 1 - success)))


def _binomial(dice: int, chance: float) -> list[float]:
    return [comb(dice, some) * chance**some * (1 - chance) ** (dice - some) for some in range(dice + 1)]


def _scaled(outcomes: Sequence[float]) -> list[Fortune]:
    """From the chance of each outcome, worst first."""
    points, chances, worse = [], [0.0] * _POINTS, 0.0
    for chance in outcomes:
        points.append(min(int(_POINTS * (worse + chance / 2)), _POINTS - 1))
        chances[points[-1]] += chance
        worse += chance
    scale = tuple(chances)
    return [Fortune(each, scale) for each in points]


def _added(one: Sequence[float], other: Sequence[float]) -> list[float]:
    chances = [0.0] * (len(one) + len(other) - 1)
    for first, this in enumerate(one):
        for both, that in enumerate(other, first):
            chances[both] += this * that
    return chances


def tails(fortunes: Sequence[Fortune]) -> tuple[float, float]:
    """The chance that fair dice give at most so many points in all, and at least so many."""
    total = sum(each.points for each in fortunes)
    if len(fortunes) <= _EXACT_UP_TO:
        exactly = [1.0]
        for each in fortunes:
            exactly = _added(exactly, each.chances)
        return sum(exactly[: total + 1]), sum(exactly[total:])
    means, variances = zip(*(_mean_and_variance(each.chances) for each in fortunes), strict=True)
    if not sum(variances):
        return 1, 1
    normal = NormalDist(sum(means), sqrt(sum(variances)))
    return normal.cdf(total + 0.5), 1 - normal.cdf(total - 0.5)


@lru_cache(maxsize=1024)
def _mean_and_variance(chances: tuple[float, ...]) -> tuple[float, float]:
    mean = sum(points * chance for points, chance in enumerate(chances))
    return mean, sum((points - mean) ** 2 * chance for points, chance in enumerate(chances))
