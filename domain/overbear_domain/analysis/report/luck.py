"""How dice fell against what the odds predicted, in words that claim no more than the sample bears."""

from collections import Counter
from collections.abc import Sequence
from math import sqrt
from statistics import NormalDist

from overbear_domain.values import Value
from overbear_domain.words import counted

FEW_ROLLS = 10
EACH_FACE = 5
"""A chi-squared test is not to be trusted until each face is due this often."""

_UNUSUAL = 0.05
_EXACT_UP_TO = 400
_RAREST = 10_000


class Luck(Value):
    attempts: int
    hits: int
    rated: int
    """The attempts whose odds the viewer may know."""
    rated_hits: int
    expected: float
    """The hits that the odds predicted of those."""
    words: str


class Spread(Value):
    """How one kind of die fell."""

    sides: int
    counts: tuple[int, ...]
    """Of each face, from 1, on the server's dice."""
    typed: int
    """Physical dice, which are not among `counts`."""
    mean: float | None
    words: str


def luck(attempts: Sequence[tuple[bool, float | None]], dice: Sequence[tuple[int, int]]) -> Luck:
    """From whether each attempt hit, with its chance if known, and the sides and face of its dice."""
    chances = [chance for _, chance in attempts if chance is not None]
    rated_hits = sum(hit for hit, chance in attempts if chance is not None)
    if chances:
        words = _against_the_odds(rated_hits, chances)
        if unrated := len(attempts) - len(chances):
            words += f" Left out: {unrated} more, whose odds rest on a closed sheet."
    elif attempts:
        words = f"The odds rest on a closed sheet. {_by_the_dice(dice)}"
    else:
        words = "No rolls to hit."
    hits = sum(hit for hit, _ in attempts)
    return Luck(len(attempts), hits, len(chances), rated_hits, round(sum(chances), 2), words)


def _against_the_odds(hits: int, chances: Sequence[float]) -> str:
    at_most, at_least = tails(hits, chances)
    facts = f"{counted(hits, 'hit')} in {len(chances)}, where the odds predicted {sum(chances):.1f}."
    return f"{facts} {_judged(at_most, at_least, len(chances), 'Unlucky', 'Lucky')}"


def _by_the_dice(dice: Sequence[tuple[int, int]]) -> str:
    variance = sum((sides**2 - 1) / 12 for sides, _ in dice)
    if not variance:
        return "No dice bear on it."
    total, due = sum(face for _, face in dice), sum((sides + 1) / 2 for sides, _ in dice)
    normal = NormalDist(due, sqrt(variance))
    facts = f"The dice averaged {total / len(dice):.1f}, against {due / len(dice):.1f} in the long run."
    if len(dice) < FEW_ROLLS:  # Too few for the normal curve to stand in for the true one.
        return f"{facts} Too few rolls to read much into."
    at_most, at_least = normal.cdf(total + 0.5), 1 - normal.cdf(total - 0.5)
    return f"{facts} {_judged(at_most, at_least, len(dice), 'Low', 'High')}"


def _judged(at_most: float, at_least: float, rolls: int, under: str, over: str) -> str:
    rarity = min(at_most, at_least)
    if rarity >= _UNUSUAL:
        return "Too few rolls to read much into." if rolls < FEW_ROLLS else "That is ordinary luck."
    return f"{under if at_most < at_least else over}: fair dice stray so far that way {_how_often(rarity)}."


def _how_often(chance: float) -> str:
    if chance < 1 / _RAREST:
        return f"less than once in {_RAREST:,} fights"
    return f"about once in {float(f'{1 / chance:.2g}'):,.0f} fights"


def tails(hits: int, chances: Sequence[float]) -> tuple[float, float]:
    """The chance of at most this many hits, and of at least this many."""
    variance = sum(chance * (1 - chance) for chance in chances)
    if len(chances) > _EXACT_UP_TO and variance:
        normal = NormalDist(sum(chances), sqrt(variance))
        return normal.cdf(hits + 0.5), 1 - normal.cdf(hits - 0.5)
    if not variance:
        return 1, 1
    exactly = [1.0]
    for chance in chances:
        exactly = [
            missed * (1 - chance) + hit * chance
            for missed, hit in zip([*exactly, 0], [0, *exactly], strict=True)
        ]
    return sum(exactly[: hits + 1]), sum(exactly[hits:])


def spread(sides: int, faces: Counter[int], typed: int) -> Spread:
    counts = tuple(faces[face] for face in range(1, sides + 1))
    rolled = sum(counts)
    mean = round(sum(face * count for face, count in faces.items()) / rolled, 2) if rolled else None
    words = _evenness(counts) if rolled else "The server rolled none."
    if typed:
        words += f" Left out: {typed} typed in."
    return Spread(sides, counts, typed, mean, words)


def _evenness(counts: Sequence[int]) -> str:
    rolled, sides = sum(counts), len(counts)
    if sides == 1:
        return "A die of one side has no luck in it."
    if rolled < EACH_FACE * sides:
        enough = EACH_FACE * sides
        return f"{counted(rolled, 'roll')}: too few to judge a d{sides} by. It takes {enough:,} or more."
    due, freedom = rolled / sides, sides - 1
    chi_squared = sum((count - due) ** 2 / due for count in counts)
    # Wilson and Hilferty: the cube root of chi-squared over its degrees of freedom is nearly normal.
    variance = 2 / (9 * freedom)
    rarity = 1 - NormalDist(1 - variance, sqrt(variance)).cdf((chi_squared / freedom) ** (1 / 3))
    if rarity >= _UNUSUAL:
        return f"{rolled:,} rolls, as even as a fair die's usually are."
    return f"{rolled:,} rolls. A fair die falls this unevenly {_how_often(rarity)}."
