"""A bot's way across the map over several turns. Unlike a walk, it may go through doors and fire."""

from collections import defaultdict
from collections.abc import Callable, Container
from math import inf

from overbear_domain.rulesets.hex.map import Map, Terrain, neighbours
from overbear_domain.rulesets.hex.movement import DOOR_COST

Way = tuple[str, ...]

_FIRE = 12
"""How many hexes he would go round to avoid one of fire."""


def route(
    map: Map, start: str, is_goal: Callable[[str], bool], blocked: Container[str], longest: float = inf
) -> Way | None:
    """The hexes after the start, up to the nearest goal. None if there is no way to any, or none so short."""
    terrain = map.terrain
    came_from = {start: start}
    by_length: defaultdict[int, list[str]] = defaultdict(list, {0: [start]})
    while by_length and (length := min(by_length)) <= longest:
        for hex in by_length.pop(length):
            if is_goal(hex):
                return _traced(came_from, start, hex)
            # A hex costs the same from every side, so the first way into it is a shortest.
            for each in neighbours(hex):
                if (
                    each not in came_from
                    and each not in blocked
                    and (each in terrain or not map.is_solid(each))
                ):
                    came_from[each] = hex
                    if (ground := terrain.get(each)) is None:
                        by_length[length + 1].append(each)
                    elif ground.kind != "drop":
                        by_length[length + _length(ground)].append(each)
    return None


def _length(ground: Terrain) -> int:
    return ground.length + _FIRE * (ground.kind == "fire") + DOOR_COST * ground.is_shut


def _traced(came_from: dict[str, str], start: str, end: str) -> Way:
    """A search's path, from the hex by which it entered each. The start is left out."""
    backwards = []
    while end != start:
        backwards.append(end)
        end = came_from[end]
    return tuple(backwards[::-1])
