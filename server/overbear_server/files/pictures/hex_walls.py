"""A plan's thin walls as whole hexes, which is all that the rules know.

A step from one hex to the next is cut if a wall lies across it, and then one of its two ends must be wall.
The end that is worth less as floor is taken: doorways and passages are spared first, then the insides of
rooms, and then whichever is further from the wall.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator

from overbear_domain.rulesets.hex.map import label, neighbours
from overbear_domain.values import Message
from overbear_server.files.pictures.universal_vtt import Door, Line, Plan

COLUMN_STEP = math.sqrt(3) / 2
FIRST_CENTRE = complex(0.5, 0.75)
"""Of hex 0101, from the picture's corner. No row of centres then lies on a line between squares."""
MOST_HEXES = 99
_STRIDE = 0.25
"""Less than half of a hex's side, so that no hex is passed over whose steps a wall cuts."""
_WITHIN_A_PILLAR, _CRAMPED = 2, 7
"""Hexes within two steps. Open ground has 19, and about 12 beside a straight wall."""

Step = tuple[str, str]
"""Two neighbours, the lesser label first."""


def board_for(plan: Plan) -> Message:
    """The `board` of a `map` command."""
    grid = _Grid(plan)
    grid.build(plan.walls)
    for door in plan.doors:
        grid.hang(door)
    grid.wall_in()
    return {"columns": grid.columns, "rows": grid.rows, "walls": sorted(grid.walls), "doors": grid.doors}


def hexes_across(plan: Plan) -> tuple[int, int]:
    """The columns and rows that would cover it, which may be more than a board can have."""
    return int((plan.width - FIRST_CENTRE.real) / COLUMN_STEP) + 1, int(plan.height - FIRST_CENTRE.imag + 1.5)


def centre_of(hex: str) -> complex:
    column, row = int(hex[:2]), int(hex[2:])
    return FIRST_CENTRE + complex((column - 1) * COLUMN_STEP, row - 1 - (0 if column % 2 else 0.5))


class _Grid:
    def __init__(self, plan: Plan) -> None:
        self.columns, self.rows = (min(each, MOST_HEXES) for each in hexes_across(plan))
        hexes = [label(column + 1, row + 1) for column in range(self.columns) for row in range(self.rows)]
        self._centres = {hex: centre_of(hex) for hex in hexes}
        self._rim = {hex for hex in hexes if len(self._around(hex)) < 6}
        self.cut: dict[Step, complex] = {}
        """Where each cut step is cut."""
        self.walls: set[str] = set()
        self.doors: dict[str, bool] = {}
        self._thresholds: set[str] = set()
        """The floor on either side of a door."""

    def build(self, walls: list[Line]) -> None:
        """A step that only clips a corner stays open, or a narrow passage could not turn."""
        meeting = Counter(end for wall in walls for end in wall)
        cutters: defaultdict[Step, list[Line]] = defaultdict(list)
        for wall in walls:
            for step, point in self._crossings(wall):
                self.cut[step] = point
                cutters[step].append(wall)
        for step, lines in cutters.items():
            if len(lines) == 2 and [meeting[end] for end in lines[0] if end in lines[1]] == [2]:
                del self.cut[step]

    def hang(self, door: Door) -> None:
        """A door narrower than a hex may cut no step. It then takes the place of the nearest bit of wall."""
        middle, doorway = sum(door.line) / 2, dict(self._crossings(door.line))
        if not doorway and (hex := self._hex_at(middle)):
            around = [step for each in (hex, *self._around(hex)) for step in self._steps_from(each)]
            if walled := [step for step in around if step in self.cut]:
                nearest = min(walled, key=lambda step: abs(self.cut[step] - middle))
                doorway = {nearest: self.cut[nearest]}
        for step, point in sorted(doorway.items(), key=lambda each: (abs(each[1] - middle), each[0])):
            self.cut.pop(step, None)
            if self.doors.keys().isdisjoint(step):
                leaf, threshold = sorted(
                    step, key=lambda hex: (hex in self._thresholds, self._gap(hex, point))
                )
                self.doors[leaf] = door.is_open
                self._thresholds.add(threshold)

    def wall_in(self) -> None:
        """Beside the doors first, where there is no choice: an open door must not open the wall too."""
        outside = self._reached_from(self._rim, most_steps=len(self._centres))
        is_outside_used = not outside.isdisjoint(self._thresholds)
        room = {hex: len(self._reached_from({hex}, 2)) for hex in {hex for step in self.cut for hex in step}}

        def worth(hex: str, point: complex) -> tuple[float, ...]:
            return (
                hex in self._thresholds,
                room[hex] > _WITHIN_A_PILLAR,
                is_outside_used or hex not in outside,
                hex not in self._rim and self._is_a_passage(hex),
                hex not in self._rim and room[hex] <= _CRAMPED,
                hex not in outside,
                self._gap(hex, point),
            )

        for step in sorted(self.cut, key=lambda step: (self.doors.keys().isdisjoint(step), step)):
            ends = [hex for hex in step if hex not in self.doors]
            if ends and self.walls.isdisjoint(step):
                self.walls.add(min(ends, key=lambda hex: worth(hex, self.cut[step])))
        for hex in sorted(self.walls):  # A later choice may have made an earlier one needless.
            if all(self.walls.issuperset(step) for step in self._steps_from(hex) if step in self.cut):
                self.walls.remove(hex)

    def _crossings(self, line: Line) -> Iterator[tuple[Step, complex]]:
        start, end = line
        strides = math.ceil(abs(end - start) / _STRIDE) or 1
        touched = {self._hex_at(start + (end - start) * n / strides) for n in range(strides + 1)}
        for step in {step for hex in touched if hex for step in self._steps_from(hex)}:
            if (point := _crossing(line, (self._centres[step[0]], self._centres[step[1]]))) is not None:
                yield step, point

    def _reached_from(self, starts: set[str], most_steps: int) -> set[str]:
        """With the doors shut."""
        reached, latest = set(starts), starts
        for _ in range(most_steps):
            beyond = {each for hex in latest for each in self._around(hex) if self._is_open(hex, each)}
            if not (latest := beyond - reached - self.doors.keys()):
                break
            reached |= latest
        return reached

    def _is_a_passage(self, hex: str) -> bool:
        """Whether it is the only way between some of its neighbours, as far as they alone show."""
        open_to = {each for each in self._around(hex) if self._is_open(hex, each)}
        links = sum(self._is_open(one, other) for one in open_to for other in open_to & {*neighbours(one)})
        return len(open_to) - links // 2 > 1

    def _is_open(self, one: str, other: str) -> bool:
        return self.walls.isdisjoint((one, other)) and (min(one, other), max(one, other)) not in self.cut

    def _gap(self, hex: str, point: complex) -> float:
        return abs(self._centres[hex] - point)

    def _around(self, hex: str) -> list[str]:
        return [each for each in neighbours(hex) if each in self._centres]

    def _steps_from(self, hex: str) -> list[Step]:
        return [(min(hex, each), max(hex, each)) for each in self._around(hex)]

    def _hex_at(self, point: complex) -> str | None:
        """The nearest on the board, if the point is in it or just off the board's edge."""
        offset = point - FIRST_CENTRE
        left = math.floor(offset.real / COLUMN_STEP) + 1
        places = [
            (column, round(offset.imag + (0 if column % 2 else 0.5)) + 1) for column in (left, left + 1)
        ]
        near = [
            label(column, row)
            for column, row in places
            if 0 < column <= self.columns and 0 < row <= self.rows
        ]
        return min(near, key=lambda hex: self._gap(hex, point), default=None)


def _crossing(line: Line, step: Line) -> complex | None:
    """A centre that lies exactly on the line counts as on one side of it, so that no wall has a chink."""
    (start, end), (here, there) = line, step
    to_here, to_there = _side(end - start, here - start), _side(end - start, there - start)
    if (to_here > 0) == (to_there > 0):
        return None
    if _side(there - here, start - here) * _side(there - here, end - here) > 0:
        return None
    return here + (there - here) * to_here / (to_here - to_there)


def _side(along: complex, offset: complex) -> float:
    """Positive on one side of `along`, and negative on the other."""
    return (along.conjugate() * offset).imag
