"""Whether the bots gain by what they know, and how long they think."""

from random import Random
from time import process_time

from overbear_domain.analysis.bots import next_move
from overbear_domain.dice.sources import Dice
from overbear_domain.fight.decide.dispatch import decide
from overbear_domain.fight.model.commands import Start
from overbear_domain.seats import GM
from tests.benchmarks.figures import Figures
from tests.benchmarks.sizes import GROWTH, Sizes
from tests.support.tactics import armed_crowd, share_won, trials, wins_over_the_naive

_MAPS = {"bridge": 30, "crypt": 99, "cliff": 26, "armed brawl": 0}
"""For each row's crowd, in hexes or zones a side."""


def measure(sizes: Sizes) -> Figures:
    figures = {}
    for name, fight in trials().items():
        first = fight.game.manned_sides()[0]
        figures[name] = {
            "first side's wins, %": 100 * share_won(fight, first, [], sizes.repeats),
            "wins over the naive bot, %": 100 * wins_over_the_naive(fight, sizes.repeats),
            "slowest choice, ms": _slowest_choice(fight.rules.name, _MAPS[name], sizes),
        }
    return figures


def _slowest_choice(rules: str, size: int, sizes: Sizes) -> float:
    random, slowest = Random(1), 0.0
    fight, command = armed_crowd(rules, sizes.combatants * GROWTH, size, seed=1), Start()
    for _ in range(3 * sizes.repeats):
        fight = decide(fight, GM, command, Dice(lambda sides, secret: random.randint(1, sides))).state()
        began = process_time()
        command = next_move(fight, fight.game.combatants)
        slowest = max(slowest, process_time() - began)
        if command is None:
            break
    return slowest * 1e3
