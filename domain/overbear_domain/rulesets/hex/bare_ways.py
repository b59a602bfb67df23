"""Shortest ways across a map that has walls, but no terrain.

A set of hexes is held as the bits of one number, in which each direction is a fixed shift. So a search
spreads from all the hexes that it has reached at once.
"""

from collections.abc import Iterable
from functools import lru_cache, reduce
from operator import or_

from overbear_domain.rulesets.hex.map import Map, axial, label, neighbours

_TO_A_COLUMN = 101
"""Bits: one for each row of the largest map, and a gap."""


def bare_way(map: Map, start: str, goals: Iterable[str], filled: Iterable[str]) -> tuple[str, ...] | None:
    """The path that `Map.walk` gives to the first of the goals that it meets, none of which is the start."""
    unmet = _floor(map.columns, map.rows, map.walls) & ~_bits(filled)
    ring, beside_start = _bits(goals) & unmet, _around(_bit(start))
    rings = [ring]  # The goals, then the hexes that are a step from the nearest, then those two steps.
    while ring and not ring & beside_start:
        unmet ^= ring
        rings.append(ring := _around(ring) & unmet)
    if not ring:
        return None
    path, here = [], start
    for ring in reversed(rings):
        # Of equal steps he takes the first clockwise, as a search outwards from him would.
        for step in neighbours(here):
            if _bit(step) & ring:
                path.append(here := step)
                break
    return tuple(path)


def within_steps(map: Map, start: str, hexes: Iterable[str], filled: Iterable[str], steps: int) -> list[str]:
    """Those of the hexes that can be walked to in so many."""
    free = _floor(map.columns, map.rows, map.walls) & ~_bits(filled)
    reached = _bit(start)
    for _ in range(steps):
        reached |= _around(reached) & free
    return [hex for hex in hexes if _bit(hex) & reached]


def _around(hexes: int) -> int:
    """Their neighbours, and perhaps some of themselves."""
    pairs = hexes | hexes >> 1  # Each touches two hexes of the next column, and two of the one before.
    return hexes << 1 | hexes >> 1 | pairs << _TO_A_COLUMN | pairs >> (_TO_A_COLUMN - 1)


def _bits(hexes: Iterable[str]) -> int:
    return reduce(or_, map(_bit, hexes), 0)


@lru_cache(maxsize=2048)
def _bit(hex: str) -> int:
    column, slant = axial(hex)
    return 1 << (column * _TO_A_COLUMN + slant)


@lru_cache(maxsize=64)
def _floor(columns: int, rows: int, walls: frozenset[str]) -> int:
    a_column = (1 << rows) - 1
    return sum(a_column * _bit(label(column + 1, 1)) for column in range(columns)) & ~_bits(walls)
