"""Lines of sight, from the centre of one hex to the centre of another (H16).

A crowd asks for thousands, so they are followed in whole numbers: each hex is one, and so is each offset.
"""

from functools import cache, lru_cache

from overbear_domain.rulesets.hex.map import DIRECTIONS, Map, axial, from_axial
from overbear_domain.values import Identity

Line = list[tuple[str, ...]]
"""The open hexes between its ends, in order. Where it runs along an edge, a step holds each open side."""

_TO_A_COLUMN = 1024


def in_sight(map: Map, start: str, goal: str) -> bool:
    """Whether no wall or closed door blocks the line. Along an edge, it takes one on each side."""
    origin, solid = _number(start), _solid(Identity(map))
    for left, right in _steps(_number(goal) - origin):
        if origin + left in solid and origin + right in solid:
            return False
    return True


def sight_line(map: Map, start: str, goal: str) -> Line | None:
    """None if it is blocked."""
    if not in_sight(map, start, goal):
        return None
    origin, solid = _number(start), _solid(Identity(map))
    return [
        (_label(origin + left),)
        if left == right
        else tuple([_label(origin + side) for side in (left, right) if origin + side not in solid])
        for left, right in _steps(_number(goal) - origin)
    ]


@lru_cache(maxsize=64)
def _solid(key: Identity[Map]) -> frozenset[int]:
    """Walls, closed doors, and what lies above and below the map, beside which a line may run."""
    map = key.value
    doors = [hex for hex, terrain in map.terrain.items() if terrain.is_shut]
    columns = range(1, map.columns + 1)
    outside = [column * _TO_A_COLUMN + row - column // 2 for column in columns for row in (0, map.rows + 1)]
    return frozenset([_number(hex) for hex in (*map.walls, *doors)] + outside)


@cache
def _number(hex: str) -> int:
    column, slant = axial(hex)
    return column * _TO_A_COLUMN + slant


def _coordinates(number: int) -> tuple[int, int]:
    column, slant = divmod(number + _TO_A_COLUMN // 2, _TO_A_COLUMN)
    return column, slant - _TO_A_COLUMN // 2


@cache
def _label(number: int) -> str:
    hex = from_axial(*_coordinates(number))
    assert hex is not None
    return hex


@lru_cache(maxsize=4096)
def _steps(goal: int) -> tuple[tuple[int, int], ...]:
    """The hexes that a line to this offset passes, each as a pair: the two sides of an edge, or one twice.

    To touch a corner is not to cross. Where the line crosses no hex ahead, it runs along an edge.
    """
    across, down = _coordinates(goal)
    # How far a hex's corners stand out to either side of the line, in the units of `aside`.
    corner = max(abs(across + 2 * down), abs(down - across), abs(2 * across + down))
    ways = sorted(
        (along, right * _TO_A_COLUMN + lower, 3 * (right * down - lower * across))
        for right, lower in DIRECTIONS
        if (along := right * (2 * across + down) + lower * (across + 2 * down)) > 0
    )
    steps, here, aside = [], 0, 0
    while here != goal:
        for _, step, swerve in ways:
            if -corner < aside + swerve < corner:
                here, aside = here + step, aside + swerve
                break
        else:
            (_, left, _), (_, right, _) = ways
            steps.append((here + left, here + right))
            here += left + right
        steps.append((here, here))
    return tuple(steps[:-1])
