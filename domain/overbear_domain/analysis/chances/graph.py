"""The graph as a viewer gets it, and the counts that it is drawn from."""

from collections.abc import Sequence
from math import sqrt
from typing import Literal

from overbear_domain.analysis.chances.moments import Cause
from overbear_domain.analysis.chances.public import Reason
from overbear_domain.analysis.summary import wilson
from overbear_domain.values import Value


class Estimate(Value):
    """How each of the play-outs from one position ended."""

    victors: tuple[str | None, ...] = ()
    """Everyone who won any, with None for nobody."""
    endings: bytes = b""
    """For each play-out, an index of `victors`."""

    @property
    def fights(self) -> int:
        return len(self.endings)

    def adding(self, more: Sequence[str | None]) -> "Estimate":
        victors = tuple(dict.fromkeys([*self.victors, *more]))
        return Estimate(victors, self.endings + bytes(map(victors.index, more)))

    def share(self, side: str) -> float:
        wins = self.endings.count(self.victors.index(side)) if side in self.victors else 0
        return round(wins / self.fights, 3)

    def margin(self) -> float:
        """How far any side's 95% interval reaches from its share."""
        intervals = [wilson(self.endings.count(index), self.fights) for index in range(len(self.victors))]
        return round(max(max(share - low, high - share) for share, low, high in intervals), 3)

    def errors_above(self, other: "Estimate", side: str) -> float:
        """The side's gain on `other`, in standard errors. Both had the same dice, so it is McNemar's test."""
        pairs = list(zip(self._won(side), other._won(side), strict=True))
        gained, lost = pairs.count((True, False)), pairs.count((False, True))
        return (gained - lost) / sqrt(gained + lost or 1)

    def _won(self, side: str) -> list[bool]:
        return [self.victors[index] == side for index in self.endings]


class Point(Value):
    seq: int
    round: int
    chances: dict[str, float]
    """By side. What is short of 1 is the chance that nobody wins."""
    margin: float


class TurningPoint(Value):
    seq: int
    round: int
    side: str
    """The one that gained most, whose chances these are."""
    before: float
    chosen: float | None
    """Given the choice, with its dice not yet rolled. None if it was neither a choice nor a roll."""
    after: float
    cause: Cause
    words: str
    why: str


class Graph(Value):
    points: tuple[Point, ...] = ()
    turning_points: tuple[TurningPoint, ...] = ()
    """In the order that they happened."""


class Chances(Value):
    """A graph, and how far along it is. docs/forecasts.md describes its fields."""

    state: Literal["withheld", "working", "ready", "spent"]
    points: tuple[Point, ...] = ()
    turning_points: tuple[TurningPoint, ...] = ()
    withheld: tuple[Reason, ...] = ()
