"""The hex map (H1, H2): flat-topped hexes, labelled column then row, with odd columns half a hex lower."""

import math
from collections import defaultdict, deque
from collections.abc import Callable, Container, Iterable, Iterator
from functools import cache, lru_cache
from itertools import count
from typing import Annotated, Literal

from msgspec import Meta, field

from overbear_domain.values import Value, shared


def _as_label(typed: str) -> str:
    """People, like spreadsheets, drop the leading zero."""
    typed = typed.strip()
    return f"0{typed}" if len(typed) == 3 and typed.isdigit() else typed


_NOTES = {"wanted": "a column and a row of two digits each, such as 0712", "tidy": _as_label}
Hex = Annotated[str, Meta(pattern=r"^[0-9]{4}$", max_length=4, extra=_NOTES)]

_LAST = 99
DIRECTIONS = ((0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0))
_COMPASS = ("north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west")


def label(column: int, row: int) -> str:
    return shared(f"{column:02}{row:02}")


@cache
def axial(hex: str) -> tuple[int, int]:
    """Coordinates in which each of the six directions is one fixed step, whatever the column."""
    column, row = int(hex[:2]), int(hex[2:])
    return column, row - column // 2


def from_axial(column: int, slant: int) -> str | None:
    row = slant + column // 2
    return label(column, row) if 1 <= column <= _LAST and 1 <= row <= _LAST else None


@cache
def neighbours(hex: str) -> tuple[str, ...]:
    """Clockwise from straight up. Some may lie beyond the edge of a given map."""
    column, slant = axial(hex)
    return tuple(each for across, down in DIRECTIONS if (each := from_axial(column + across, slant + down)))


@cache
def behind(hex: str, seen_from: str) -> str | None:
    """The next hex along the line from a neighbour through this one."""
    (column, slant), (from_column, from_slant) = axial(hex), axial(seen_from)
    return from_axial(2 * column - from_column, 2 * slant - from_slant)


def distance(one: str, other: str) -> int:
    """In hexes, as the crow flies."""
    (column, slant), (to_column, to_slant) = axial(one), axial(other)
    across, down = to_column - column, to_slant - slant
    return (abs(across) + abs(down) + abs(across + down)) // 2


@lru_cache(maxsize=16_384)
def direction(start: str, goal: str) -> str:
    """The nearest point of the compass, with north at the top of the map."""
    (column, slant), (to_column, to_slant) = axial(start), axial(goal)
    across = to_column - column
    bearing = math.atan2(across * math.sqrt(3) / 2, slant - to_slant - across / 2)
    return _COMPASS[round(bearing / math.tau * len(_COMPASS)) % len(_COMPASS)]


class Terrain(Value, omit_defaults=True):
    """What is painted on one hex (H18 to H20)."""

    kind: Literal["rough", "water", "fire", "drop", "door"]
    depth: int | None = None
    damage: str | None = None
    open: bool | None = None

    @property
    def is_shut(self) -> bool:
        """A closed door is a wall."""
        return self.open is False

    @property
    def bars(self) -> bool:
        """Whether nobody walks into it or stands in it."""
        return self.open is False or self.kind == "drop"

    @property
    def length(self) -> int:
        """In hexes of walking."""
        return 2 if self.kind in ("rough", "water") else 1


class Map(Value):
    columns: int
    rows: int
    walls: frozenset[str]
    terrain: dict[str, Terrain] = field(default_factory=dict)
    """By hex, and never on a wall. Never changed in place."""

    def holds(self, hex: str) -> bool:
        return 1 <= int(hex[:2]) <= self.columns and 1 <= int(hex[2:]) <= self.rows

    def is_solid(self, hex: str | None) -> bool:
        """Whether it stops both a push and a line of sight: a wall, a closed door, or the edge."""
        if hex in self.walls or hex not in _hexes(self.columns, self.rows):
            return True
        return hex in self.terrain and self.terrain[hex].is_shut

    def is_safe(self, hex: str) -> bool:
        """Whether someone may be put there unasked."""
        terrain = self.terrain.get(hex)
        return hex not in self.walls and not (terrain and (terrain.bars or terrain.kind == "fire"))

    def floor_around(self, hex: str) -> frozenset[str]:
        around, terrain = _neighbours_within(self.columns, self.rows, hex), self.terrain
        if terrain:
            around = frozenset([each for each in around if each not in terrain or not terrain[each].bars])
        return around - self.walls if self.walls else around

    def length(self, path: tuple[str, ...]) -> int:
        """H18. In hexes of walking."""
        terrain = self.terrain
        return sum([terrain[hex].length if hex in terrain else 1 for hex in path]) if terrain else len(path)

    def walk(self, starts: Iterable[str], filled: Container[str]) -> Iterator[tuple[str, tuple[str, ...]]]:
        """Every hex that can be walked to, nearest first, with a shortest path: its hexes after the start."""
        if self.terrain:
            return ((hex, path) for hex, path, _ in self.measured_walk(starts, filled))
        hexes, walls = _hexes(self.columns, self.rows), self.walls
        return _outwards(starts, lambda hex: hex in hexes and hex not in walls and hex not in filled)

    def measured_walk(
        self, starts: Iterable[str], filled: Container[str], longest: float = math.inf
    ) -> Iterator[tuple[str, tuple[str, ...], int]]:
        """The same, with each path's length. A path may end in fire, and never goes through it (H18)."""
        hexes, walls, terrain = _hexes(self.columns, self.rows), self.walls, self.terrain
        by_length: defaultdict[int, list[tuple[str, tuple[str, ...]]]] = defaultdict(list)
        by_length[0] = [(start, ()) for start in starts]
        met = {start for start, _ in by_length[0]}
        for length in count():
            if not by_length or length > longest:
                return
            for hex, path in by_length.pop(length, ()):
                yield hex, path, length
                if length == longest or (path and hex in terrain and terrain[hex].kind == "fire"):
                    continue
                # A hex costs the same from every side, so the first way into it is a shortest.
                for each in neighbours(hex):
                    if each not in met and each in hexes and each not in walls and each not in filled:
                        met.add(each)
                        if (ground := terrain.get(each)) is None or not ground.bars:
                            by_length[length + (ground.length if ground else 1)].append((each, (*path, each)))

    def around(self, centre: str) -> Iterator[str]:
        """All the safe floor, nearest first as the crow flies."""
        return filter(self.is_safe, self.all_around(centre))

    def all_around(self, centre: str) -> Iterator[str]:
        """The same, whatever is in it."""
        hexes, met, found = _hexes(self.columns, self.rows), {centre}, [centre]
        for hex in found:
            yield hex
            for each in neighbours(hex):
                if each not in met and each in hexes:
                    met.add(each)
                    found.append(each)


@lru_cache(maxsize=64)
def _hexes(columns: int, rows: int) -> frozenset[str]:
    return frozenset(label(column + 1, row + 1) for column in range(columns) for row in range(rows))


@lru_cache(maxsize=16_384)
def _neighbours_within(columns: int, rows: int, hex: str) -> frozenset[str]:
    return _hexes(columns, rows).intersection(neighbours(hex))


def _outwards(
    starts: Iterable[str], passable: Callable[[str], bool]
) -> Iterator[tuple[str, tuple[str, ...]]]:
    frontier: deque[tuple[str, tuple[str, ...]]] = deque((start, ()) for start in starts)
    met = {start for start, _ in frontier}
    while frontier:
        hex, path = frontier.popleft()
        yield hex, path
        for each in neighbours(hex):
            if each not in met and passable(each):
                met.add(each)
                frontier.append((each, (*path, each)))
