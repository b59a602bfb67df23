"""Lines of sight, from the centre of one hex to the centre of another (H16)."""

from functools import lru_cache

from overbear_domain.rulesets.hex.map import DIRECTIONS, Map, axial, from_axial

Line = list[tuple[str, ...]]
"""The open hexes between its ends, in order. Where it runs along an edge, a step holds each open side."""

_Offset = tuple[int, int]


def sight_line(map: Map, start: str, goal: str) -> Line | None:
    """None if a wall or a closed door blocks it."""
    (column, slant), (to_column, to_slant) = axial(start), axial(goal)
    line, is_solid = [], map.is_solid
    for step in _steps(to_column - column, to_slant - slant):
        sides = [from_axial(column + across, slant + down) for across, down in step]
        if not (open := tuple([hex for hex in sides if hex and not is_solid(hex)])):
            return None
        line.append(open)
    return line


@lru_cache(maxsize=4096)
def _steps(across: int, down: int) -> tuple[tuple[_Offset, ...], ...]:
    """The hexes that a line from (0, 0) crosses, found in whole numbers, so that no rounding decides one.

    Touching a corner is not crossing. Where it crosses no hex ahead, it runs along the edge between two.
    """
    # How far a hex's corners stand out to either side of the line, in the units of `aside`.
    corner = max(abs(across + 2 * down), abs(down - across), abs(2 * across + down))

    def aside(hex: _Offset) -> int:
        return 3 * abs(hex[0] * down - hex[1] * across)

    def along(hex: _Offset) -> int:
        return hex[0] * (2 * across + down) + hex[1] * (across + 2 * down)

    steps: list[tuple[_Offset, ...]] = []
    here = (0, 0)
    while here != (across, down):
        ahead = [
            (here[0] + right, here[1] + lower) for right, lower in DIRECTIONS if along((right, lower)) > 0
        ]
        if crossed := [hex for hex in ahead if aside(hex) < corner]:
            here = min(crossed, key=along)
        else:
            one, other = ahead
            steps.append((one, other))
            here = (one[0] + other[0] - here[0], one[1] + other[1] - here[1])
        steps.append((here,))
    return tuple(steps[:-1])
