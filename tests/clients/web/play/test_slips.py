"""Every commit is what the pressed control said, once, in the turn in which it was pressed."""

import pytest

from tests.support.slips import walk


def pytest_generate_tests(metafunc):
    seeds = metafunc.config.getoption("--slips")
    metafunc.parametrize(("seed", "steps"), [(seed, 84) for seed in range(1, seeds + 1)] or [(0, 14)])


@pytest.mark.parametrize("rules", ["hex", "brawl", "shove"])
async def test_a_clumsy_walk_makes_no_move_that_was_not_meant(server, chromium, rules, seed, steps):
    made = await walk(server, chromium, rules, seed, steps)
    print(dict(made))
    assert made.total() >= steps / 7
