"""The hex map (H1, H2): flat-topped hexes, labelled column then row, with odd columns half a hex lower."""

import math
from collections import deque
from collections.abc import Callable, Container, Iterable, Iterator
from functools import cache, lru_cache
from itertools import filterfalse
from typing import Annotated

from msgspec import Meta

from overbear_domain.values import Value, shared


def _as_label(typed: str) -> str:
    """People, like spreadsheets, drop the leading zero."""
    typed = typed.strip()
    return f"0{typed}" if len(typed) == 3 and typed.isdigit() else typed


_NOTES = {"wanted": "a column and a row of two digits each, such as 0712", "tidy": _as_label}
Hex = Annotated[str, Meta(pattern=r"^[0-9]{4}$", max_length=4, extra=_NOTES)]

_LAST = 99
_DIRECTIONS = ((0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0))
_COMPASS = ("north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west")


def label(column: int, row: int) -> str:
    return shared(f"{column:02}{row:02}")


@cache
def _axial(hex: str) -> tuple[int, int]:
    """Coordinates in which each of the six directions is one fixed step, whatever the column."""
    column, row = int(hex[:2]), int(hex[2:])
    return column, row - column // 2


def _from_axial(column: int, slant: int) -> str | None:
    row = slant + column // 2
    return label(column, row) if 1 <= column <= _LAST and 1 <= row <= _LAST else None


@cache
def neighbours(hex: str) -> tuple[str, ...]:
    """Clockwise from straight up. Some may lie beyond the edge of a given map."""
    column, slant = _axial(hex)
    return tuple(each for across, down in _DIRECTIONS if (each := _from_axial(column + across, slant + down)))


@cache
def behind(hex: str, seen_from: str) -> str | None:
    """The next hex along the line from a neighbour through this one."""
    (column, slant), (from_column, from_slant) = _axial(hex), _axial(seen_from)
    return _from_axial(2 * column - from_column, 2 * slant - from_slant)


def direction(start: str, goal: str) -> str:
    """The nearest point of the compass, with north at the top of the map."""
    (column, slant), (to_column, to_slant) = _axial(start), _axial(goal)
    across = to_column - column
    bearing = math.atan2(across * math.sqrt(3) / 2, slant - to_slant - across / 2)
    return _COMPASS[round(bearing / math.tau * len(_COMPASS)) % len(_COMPASS)]


class Map(Value):
    columns: int
    rows: int
    walls: frozenset[str]

    def holds(self, hex: str) -> bool:
        return 1 <= int(hex[:2]) <= self.columns and 1 <= int(hex[2:]) <= self.rows

    def is_floor(self, hex: str) -> bool:
        return hex in _hexes(self.columns, self.rows) and hex not in self.walls

    def floor_around(self, hex: str) -> frozenset[str]:
        around = _neighbours_within(self.columns, self.rows, hex)
        return around - self.walls if self.walls else around

    def walk(self, starts: Iterable[str], filled: Container[str]) -> Iterator[tuple[str, tuple[str, ...]]]:
        """Every hex that can be walked to, nearest first, with a shortest path: its hexes after the start."""
        hexes, walls = _hexes(self.columns, self.rows), self.walls
        return _outwards(starts, lambda hex: hex in hexes and hex not in walls and hex not in filled)

    def around(self, centre: str) -> Iterator[str]:
        """The whole floor, nearest first as the crow flies."""
        return filterfalse(self.walls.__contains__, self.all_around(centre))

    def all_around(self, centre: str) -> Iterator[str]:
        """The same, walls included."""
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
