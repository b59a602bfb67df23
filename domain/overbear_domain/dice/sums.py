"""The exact chance of each sum that a notation's dice can come to, its fixed figure aside."""

from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from math import comb

from overbear_domain.dice.notation import Notation, Term
from overbear_domain.dice.odds import Distribution

Ways = list[int]
"""In how many ways each sum comes up, from the least."""


def sums(notation: Notation) -> Distribution:
    least, ways = ways_to_roll(notation)
    every_way = sum(ways)
    return {least + above: Fraction(number, every_way) for above, number in enumerate(ways)}


def ways_to_roll(notation: Notation) -> tuple[int, Ways]:
    """The least sum, and the ways."""
    ways = [1]
    # Those that drop dice go first, while the list that they must be multiplied by is short.
    for term in sorted(notation.terms, key=lambda each: not each.drops_some):
        if term.drops_some:
            ways = _together(ways, _ways_to_keep(term)[:: term.sign])
        else:
            for _ in range(term.count):
                ways = _with_another_die(ways, term.sides)
    return sum(each.kept if each.sign > 0 else -each.kept * each.sides for each in notation.terms), ways


@lru_cache(maxsize=1024)
def mean_sum(notation: Notation) -> float:
    return sum(term.sign * _mean(term) for term in notation.terms)


def _mean(term: Term) -> float:
    if not term.drops_some:
        return term.count * (term.sides + 1) / 2
    ways = _ways_to_keep(term)
    return sum(total * number for total, number in enumerate(ways, term.kept)) / sum(ways)


def _with_another_die(ways: Ways, sides: int) -> Ways:
    running = [0] * sides + list(accumulate(ways + [0] * (sides - 1)))
    return [high - low for high, low in zip(running[sides:], running, strict=False)]


def _together(one: Ways, other: Ways) -> Ways:
    ways = [0] * (len(one) + len(other) - 1)
    for first, these in enumerate(one):
        for second, those in enumerate(other, first):
            ways[second] += these * those
    return ways


def _ways_to_keep(term: Term) -> Ways:
    """Counts the throws by their lowest kept face, and by how many dice lie above it."""
    count, sides, kept = term.count, term.sides, term.kept
    ways = [0] * (kept * (sides - 1) + 1)
    for lowest in range(1, sides + 1):
        higher = [1]
        for above in range(kept if lowest < sides else 1):
            if above:
                higher = _with_another_die(higher, sides - lowest)
            rest = count - above
            # Enough of the rest show `lowest` to make up those kept, and the others show less.
            orders = comb(count, above) * sum(
                comb(rest, equal) * (lowest - 1) ** (rest - equal) for equal in range(kept - above, rest + 1)
            )
            for place, number in enumerate(higher, kept * (lowest - 1) + above):
                ways[place] += orders * number
    return ways[::-1] if term.keeps_lowest else ways
