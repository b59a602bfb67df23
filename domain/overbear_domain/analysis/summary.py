"""What many play-outs add up to."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import accumulate
from math import sqrt

from overbear_domain.fight.model.state import Fight
from overbear_domain.values import Value

_Z_95 = 1.959964


class Result(Value):
    """How one play-out ended."""

    victor: str | None
    rounds: int
    downed: frozenset[str] = frozenset()
    """The ids of those who went down, fell or died in it, even if they got up again."""
    killed: frozenset[str] = frozenset()


class Wins(Value):
    wins: int
    share: float
    low: float
    high: float
    """Wilson's 95% interval for the share."""


class Chance(Value):
    """The same, for anything else that happened in `fights` of the play-outs."""

    fights: int
    share: float
    low: float
    high: float


class Rounds(Value):
    mean: float
    median: float
    least: int
    most: int
    low: int
    high: int
    """At least eight fights in ten took from `low` to `high` rounds."""


class PartyOutlook(Value):
    members: tuple[str, ...]
    """Their names."""
    wins: Chance
    down: Chance
    """That at least one of them goes down, falls or dies."""
    dead: Chance


class Summary(Value, omit_defaults=True):
    rules: str
    fights: int
    seed: int
    sides: dict[str, Wins]
    undecided: int
    rounds: Rounds
    margin: float
    """How far any side's interval reaches from its share."""
    party: PartyOutlook | None = None


class Tally:
    """Counts results as they come, so that a summary costs the same after ten of them or a million."""

    def __init__(self, fight: Fight, seed: int, party: Iterable[str] = ()) -> None:
        self._rules, self._sides, self.seed = fight.rules.name, fight.game.manned_sides(), seed
        self._party = {id: fight.game.combatants[id] for id in party}
        self._party_sides = {each.side for each in self._party.values()}
        self._victors: Counter[str | None] = Counter()
        self._rounds: Counter[int] = Counter()
        self._with_downed = self._with_killed = 0
        self.fights = 0

    def add(self, results: Iterable[Result]) -> None:
        for result in results:
            self.fights += 1
            self._victors[result.victor] += 1
            self._rounds[result.rounds] += 1
            self._with_downed += not result.downed.isdisjoint(self._party)
            self._with_killed += not result.killed.isdisjoint(self._party)

    def summary(self) -> Summary:
        """With no fights yet, every interval runs from 0 to 1 and every other figure is 0."""
        fights, won = self.fights, self._victors
        sides = {side: Wins(won[side], *wilson(won[side], fights)) for side in self._sides}
        margin = max(max(each.share - each.low, each.high - each.share) for each in sides.values())
        rounds, party = _spread(self._rounds), self._party_outlook() if self._party else None
        return Summary(self._rules, fights, self.seed, sides, won[None], rounds, round(margin, 4), party)

    def _party_outlook(self) -> PartyOutlook:
        wins = sum(self._victors[side] for side in self._party_sides)
        counts = (wins, self._with_downed, self._with_killed)
        names = tuple(each.name for each in self._party.values())
        return PartyOutlook(names, *(Chance(count, *wilson(count, self.fights)) for count in counts))


def wilson(count: int, fights: int) -> tuple[float, float, float]:
    """The share, and the two ends of Wilson's 95% interval for it."""
    if not fights:
        return 0.0, 0.0, 1.0
    share, pull = count / fights, _Z_95**2 / fights
    centre = (share + pull / 2) / (1 + pull)
    reach = _Z_95 * sqrt(share * (1 - share) / fights + pull / (4 * fights)) / (1 + pull)
    return round(share, 4), round(max(centre - reach, 0), 4), round(min(centre + reach, 1), 4)


def _spread(fights_by_rounds: Mapping[int, int]) -> Rounds:
    if not fights_by_rounds:
        return Rounds(0, 0, 0, 0, 0, 0)
    lengths = sorted(fights_by_rounds)
    running_totals = list(accumulate(fights_by_rounds[length] for length in lengths))
    fights = running_totals[-1]

    def length_at(rank: int) -> int:
        return lengths[bisect_right(running_totals, rank)]

    mean = sum(length * count for length, count in fights_by_rounds.items()) / fights
    median = (length_at((fights - 1) // 2) + length_at(fights // 2)) / 2
    low, high = length_at(fights // 10), length_at(fights - 1 - fights // 10)
    return Rounds(round(mean, 2), median, lengths[0], lengths[-1], low, high)
