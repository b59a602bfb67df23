from random import Random

import pytest

from overbear_domain.rulesets.hex.bare_ways import bare_way, within_steps
from overbear_domain.rulesets.hex.map import Map, label


@pytest.mark.parametrize(("columns", "rows"), [(1, 9), (9, 1), (6, 6), (20, 15), (3, 99), (99, 3)])
def test_a_search_by_bits_finds_the_very_ways_that_walking_does(columns, rows):
    random, found = Random(1), 0
    hexes = [label(column + 1, row + 1) for column in range(columns) for row in range(rows)]
    for _ in range(60):
        start, *rest = random.sample(hexes, len(hexes))
        some = random.randint(0, len(hexes) // 5)
        map, filled = Map(columns, rows, frozenset(rest[:some])), {start, *rest[some : 2 * some]}
        goals, ways = random.sample(rest, random.randint(1, 3)), dict(map.walk([start], filled))
        way = bare_way(map, start, goals, filled)
        assert way == next((path for hex, path in ways.items() if hex in goals), None)
        near = [hex for hex in rest if hex in ways and len(ways[hex]) <= 4]
        assert within_steps(map, start, rest, filled, 4) == near
        found += way is not None
    assert found > 20
