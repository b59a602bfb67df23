"""How dice fell against what the odds predicted, in words that claim no more than the sample bears."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from math import sqrt
from statistics import NormalDist

from overbear_domain.analysis.report.fortune import fortune, tails
from overbear_domain.dice.roll import Roll
from overbear_domain.values import Value
from overbear_domain.words import counted

FEW_ROLLS = 10
EACH_FACE = 5
"""A chi-squared test is not to be trusted until each face is due this often."""

_UNUSUAL = 0.05 - 1e-9  # One natural 20 is just 1 in 20, whichever way its sum was rounded.
_RAREST = 10_000


class Attempt(Value):
    """A roll that could succeed or fail."""

    roll: Roll
    against: Roll | None = None
    """In a contest, the other's pool."""


class Luck(Value):
    attempts: int
    hits: int
    rated: int
    """The attempts whose odds the viewer may know."""
    rated_hits: int
    expected: float
    """The hits that the odds predicted of those."""
    words: str
    checks: int
    """The attempts that were rolls under a figure, such as for a knock-out, and not rolls to hit."""


class Spread(Value):
    """How one kind of die fell."""

    sides: int
    counts: tuple[int, ...]
    """Of each face, from 1, on the server's dice."""
    typed: int
    """Physical dice, which are not among `counts`."""
    mean: float | None
    words: str


def luck(attempts: Sequence[Attempt]) -> Luck:
    rolls = [each.roll for each in attempts]
    rated = [roll for roll in rolls if roll.chance]
    hits, rated_hits = (sum(bool(roll.hit) for roll in some) for some in (rolls, rated))
    expected = float(sum(Fraction(roll.chance) for roll in rolls if roll.chance))
    checks = sum(roll.under for roll in rolls)
    if rated:
        made = counted(rated_hits, "success", "successes") if checks else counted(rated_hits, "hit")
        facts = f"{made} in {len(rated)}, where the odds predicted {expected:.1f}."
        if unrated := len(rolls) - len(rated):
            facts = f"The odds of {counted(unrated, 'roll')} rest on a closed sheet. The others: {facts}"
    else:
        facts = f"The odds rest on a closed sheet.{_average(rolls)}"
    words = f"{facts} {_verdict(attempts)}" if rolls else "No rolls to hit."
    return Luck(len(rolls), hits, len(rated), rated_hits, round(expected, 2), words, checks)


def _average(rolls: Sequence[Roll]) -> str:
    """It means something only of one kind of die, on which higher is better."""
    if len({roll.sides for roll in rolls}) != 1 or any(roll.under or roll.success for roll in rolls):
        return ""
    faces, due = [face for roll in rolls for face in roll.faces], (rolls[0].sides + 1) / 2
    return f" The dice averaged {sum(faces) / len(faces):.1f}, against {due:.1f} in the long run."


def _verdict(attempts: Sequence[Attempt]) -> str:
    at_most, at_least = tails([fortune(each.roll, each.against) for each in attempts])
    if at_most < _UNUSUAL:
        return f"Unlucky: fair dice fall so badly {_how_often(at_most)}."
    if at_least < _UNUSUAL:
        return f"Lucky: fair dice fall so well {_how_often(at_least)}."
    if len(attempts) < FEW_ROLLS:
        return "Too few rolls to read much into."
    return "The dice themselves show ordinary luck."


def _how_often(chance: float) -> str:
    if chance < 1 / _RAREST:
        return f"less than once in {_RAREST:,} fights"
    return f"about once in {float(f'{1 / chance:.2g}'):,.0f} fights"


def spread(sides: int, faces: Counter[int], typed: int) -> Spread:
    counts = tuple(faces[face] for face in range(1, sides + 1))
    rolled = sum(counts)
    mean = sum(face * count for face, count in faces.items()) / rolled if rolled else None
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
