"""Which positions to play out next, and the graph so far.

It follows from the course and the estimates alone. So the work can stop and go on anywhere, a longer fight
uses what was done for its beginning, and the finished graph does not depend on how it was reached.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from overbear_domain.analysis.chances.graph import Estimate, Graph, Point, TurningPoint
from overbear_domain.analysis.chances.moments import Course, Moment, stride_for
from overbear_domain.values import Message, Value

MOST_POINTS, FEWEST_POINTS = 64, 8
SHEETS_IN_ALL_POINTS = 1_200
SKETCH_POINTS = 8
SKETCH_FIGHTS, POINT_FIGHTS, CHECK_FIGHTS = 24, 120, 400
CANDIDATES = 6
HALVINGS = 10
TURNING_POINTS = 3
LEAST_SWING = 0.05
LEAST_ERRORS = 4
"""Noise alone reaches this many standard errors about once in 16,000 checks."""
NOTICEABLE_ERRORS = 2

POINT_SEED, CHECK_SEED = 1, 2
"""Every position gets the same dice, so that neighbours differ by less than their margins. A candidate was
picked for how those dice fell, so it is checked with others."""


class Sample(Value):
    """Play-outs from one position, numbered from 0."""

    key: str
    position: bytes
    seed: int
    fights: int
    move: Message | None = None
    """Made first in each, with fresh dice."""


class _Swing(Value):
    start: int
    end: int
    """Indexes of moments."""
    side: str
    size: float


class Survey:
    def __init__(self, course: Course, estimates: Mapping[str, Estimate]) -> None:
        self._moments, self._estimates = course.moments, estimates
        self._most = max(FEWEST_POINTS, min(MOST_POINTS, SHEETS_IN_ALL_POINTS // course.crowd))
        self._plotted = set(self._spaced(self._most))
        self._checked: set[int] = set()
        self._turning_points: list[TurningPoint] = []
        self.wanted = next(filter(None, map(self._lacking, self._stages())), [])
        """What to play out next, most wanted first. Empty once the graph is finished."""

    def graph(self) -> Graph:
        points = filter(None, map(self._point, sorted(self._plotted)))
        return Graph(tuple(points), tuple(sorted(self._turning_points, key=lambda each: each.seq)))

    def _stages(self) -> Iterator[list[Sample]]:
        """Each stage is reached only when all the samples of those before it are complete."""
        everywhere = self._spaced(self._most)
        yield [self._sample(index, SKETCH_FIGHTS) for index in self._spaced(SKETCH_POINTS)]
        yield [self._sample(index, POINT_FIGHTS) for index in everywhere[:1]]
        yield [self._sample(index, SKETCH_FIGHTS) for index in everywhere]
        yield [self._sample(index, POINT_FIGHTS) for index in everywhere]
        for _ in range(HALVINGS):
            middles = [self._middle(each) for each in self._steepest() if each.end - each.start > 1]
            self._plotted.update(middles)
            yield [self._sample(index, POINT_FIGHTS) for index in middles]

        moments = self._moments
        candidates = [each for each in self._steepest() if each.end - each.start == 1]
        ends = {index for each in candidates for index in (each.start, each.end)}
        yield [self._check(index) for index in sorted(ends)]
        self._checked = ends
        confirmed = sorted(filter(None, map(self._confirmed, candidates)), key=lambda each: -each.size)
        del confirmed[TURNING_POINTS:]
        yield [self._given_choice(each) for each in confirmed if moments[each.end].move]
        self._turning_points = [*map(self._turning_point, confirmed)]

    def _spaced(self, most: int) -> list[int]:
        """The latest first, since a live table waits for that."""
        length = len(self._moments)
        return sorted({*range(0, length, stride_for(length, most)), length - 1} - {-1}, reverse=True)

    def _sample(self, index: int, fights: int) -> Sample:
        moment = self._moments[index]
        return Sample(moment.key, moment.position, POINT_SEED, fights)

    def _check(self, index: int) -> Sample:
        moment = self._moments[index]
        return Sample(f"{moment.key} check", moment.position, CHECK_SEED, CHECK_FIGHTS)

    def _given_choice(self, swing: _Swing) -> Sample:
        start, end = self._moments[swing.start], self._moments[swing.end]
        return Sample(f"{start.key} {end.move_key}", start.position, CHECK_SEED, CHECK_FIGHTS, end.move)

    def _lacking(self, samples: Sequence[Sample]) -> list[Sample]:
        return [*{each.key: each for each in samples if self._of(each).fights < each.fights}.values()]

    def _of(self, sample: Sample) -> Estimate:
        return self._estimates.get(sample.key) or Estimate()

    def _estimate(self, index: int) -> Estimate:
        return self._of(self._check(index) if index in self._checked else self._sample(index, POINT_FIGHTS))

    def _point(self, index: int) -> Point | None:
        moment, estimate = self._moments[index], self._estimate(index)
        if estimate.fights < SKETCH_FIGHTS:
            return None
        chances = {side: estimate.share(side) for side in moment.sides}
        return Point(moment.seq, moment.round, chances, 0.0 if moment.victor else estimate.margin())

    def _swing(self, start: int, end: int) -> _Swing:
        before, after = self._estimate(start), self._estimate(end)
        gains = {side: after.share(side) - before.share(side) for side in self._moments[end].sides}
        side = max(gains, key=gains.__getitem__)
        return _Swing(start, end, side, round(gains[side], 3))

    def _steepest(self) -> list[_Swing]:
        """Those that are, or may yet be narrowed to, one commit."""
        swings = [
            self._swing(start, end)
            for start, end in pairwise(sorted(self._plotted))
            if end - start > 1 or self._moments[end].is_next
        ]
        swings = [each for each in swings if each.size >= LEAST_SWING]
        return sorted(swings, key=lambda each: -each.size)[:CANDIDATES]

    def _middle(self, swing: _Swing) -> int:
        """Beside a key moment if there is one, since that is most likely the cause."""
        inside = range(swing.start + 1, swing.end)
        beside = [index for index in inside if any(each.is_key for each in self._moments[index : index + 2])]
        return min(beside or inside, key=lambda index: abs(2 * index - swing.start - swing.end))

    def _confirmed(self, candidate: _Swing) -> _Swing | None:
        swing = self._swing(candidate.start, candidate.end)
        errors = self._estimate(swing.end).errors_above(self._estimate(swing.start), swing.side)
        return swing if swing.size >= LEAST_SWING and errors >= LEAST_ERRORS else None

    def _turning_point(self, swing: _Swing) -> TurningPoint:
        moment, side = self._moments[swing.end], swing.side
        before, after = self._estimate(swing.start), self._estimate(swing.end)
        chosen = {"choice": after, "dice": before}.get(moment.cause)
        # If nobody ever won, the move could not be made again in that position.
        if moment.move and any((replayed := self._of(self._given_choice(swing))).victors):
            chosen = replayed
        was, now = before.share(side), after.share(side)
        words = f"Round {moment.round}: {moment.headline}, {_percent(was)} to {_percent(now)} for {side}."
        why = _why(moment, side, before, chosen, after)
        given = chosen.share(side) if chosen else None
        return TurningPoint(moment.seq, moment.round, side, was, given, now, moment.cause, words, why)


def _percent(share: float) -> str:
    """A half rounds up, as it does on the page."""
    return f"{int(100 * share + 0.5)}%"


def _why(moment: Moment, side: str, before: Estimate, chosen: Estimate | None, after: Estimate) -> str:
    if chosen is None:
        return "It was the GM's doing." if moment.cause == "gm" else ""
    if moment.cause != "move":
        return (
            "It was the dice alone." if moment.cause == "dice" else "It was the choice alone, with no dice."
        )
    given = _percent(chosen.share(side))
    if abs(chosen.errors_above(before, side)) < NOTICEABLE_ERRORS:
        return f"It was the dice: with the move chosen and not yet rolled, it stood at {given}."
    if abs(after.errors_above(chosen, side)) < NOTICEABLE_ERRORS:
        return f"It was the choice: before its dice were rolled, it already stood at {given}."
    return f"The choice made it {given}, and the dice {_percent(after.share(side))}."
