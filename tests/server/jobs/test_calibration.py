"""Of the fights that a forecast gives 70%, about 70% are won.

The forecasts are made as a worker makes them. The fights are then played through a `Timeline`, with the
verifiable dice of a real table, which share nothing with a forecast's.
"""

from functools import cache
from math import sqrt
from random import Random
from typing import NamedTuple

import pytest

from overbear_domain.analysis.bots import bot_command
from overbear_domain.analysis.summary import Tally
from overbear_domain.dice.chain import digest
from overbear_domain.dice.secret import DiceSecret
from overbear_domain.fight.model.apparent_turn import victor
from overbear_domain.fight.model.commit import Step
from overbear_domain.fight.model.corrections import CORRECTIONS
from overbear_domain.fight.model.sight import GM_SIGHT
from overbear_domain.log.envelope import CommandEnvelope, Stamp
from overbear_domain.seats import BOT, GM, SERVER
from overbear_domain.timeline import Timeline
from overbear_server.jobs.play_outs import from_position, position_of

pytestmark = pytest.mark.slow

ENCOUNTERS = 60
PLAY_OUTS = 50
REAL_FIGHTS = 15
BINS = 5
STANDARD_ERRORS = 3


class Trial(NamedTuple):
    """One encounter: the chance that it was given, and how often that came true in its real fights."""

    given: float
    came_true: float


class RealTable:
    def __init__(self, rules, commands, dice):
        self.timeline, self._secret = Timeline(), DiceSecret(dice.encode())
        self.send(SERVER, {"do": "create", "fight": "real", "rules": rules, "corrections": CORRECTIONS})
        for command in commands:
            self.send(GM, command)

    def send(self, seat, command):
        id = str(self.timeline.seq + 1)
        step = self.timeline.propose(CommandEnvelope(seat, id, command), Stamp(0, digest(id)), self._secret)
        assert isinstance(step, Step), step
        self.timeline.accept(step)

    def play(self, party):
        """Whether the party won, and whether any of them was down at any time."""
        self.send(GM, {"do": "start"})
        was_down = False
        while command := bot_command(self.timeline.fight):
            self.send(BOT, command)
            was_down |= any(self.timeline.fight.game.combatants[id].hp <= 0 for id in party)
        return victor(self.timeline.fight.game, GM_SIGHT) == "party", was_down


def encounter(rules, random):
    """One or two against one or two, all wounded, which makes for odds of every size and short fights."""
    sheets = []
    for side, column in (("party", "05"), ("foes", "06")):
        for row in range(random.choice((1, 1, 2))):
            sheet = {"id": f"{side}{row}", "name": f"{side} {row}", "side": side, "max_hp": 12}
            if rules == "shove":
                sheet |= {"hp": random.randint(1, 3), "melee": random.randint(2, 5)}
            else:
                sheet |= {"hp": random.randint(1, 9), "thac0": random.randint(10, 18), "damage": "1d8"}
            sheets.append(sheet | ({"weight": 160, "at": f"{column}0{5 + row}"} if rules == "hex" else {}))
    to_bots = [{"do": "assign", "side": side, "seat": BOT} for side in ("party", "foes")]
    return [{"do": "add", "combatants": sheets}, *to_bots]


@cache
def trials():
    found = {"wins": [], "down": []}
    for number in range(ENCOUNTERS):
        rules = ("hex", "brawl", "shove")[number % 3]
        commands = encounter(rules, Random(number))
        fight = RealTable(rules, commands, "unused").timeline.fight
        party = [each.id for each in fight.game.members("party")]
        tally, play = Tally(fight, number, party), from_position(position_of(fight), number)
        tally.add(result for each in range(PLAY_OUTS) for result in play(each) if result)
        outlook = tally.summary().party
        tables = (RealTable(rules, commands, f"{number}/{each}") for each in range(REAL_FIGHTS))
        won, downed = zip(*(table.play(party) for table in tables), strict=True)
        found["wins"].append(Trial(outlook.wins.share, sum(won) / REAL_FIGHTS))
        found["down"].append(Trial(outlook.down.share, sum(downed) / REAL_FIGHTS))
    return found


def binned(trials):
    return [[each for each in trials if min(int(each.given * BINS), BINS - 1) == bin] for bin in range(BINS)]


def is_calibrated(trials):
    """Whether what came true is as near to what was given as chance allows, in both samples."""
    gap = sum(each.came_true - each.given for each in trials)
    # A share of 0 or 1 in a few play-outs is not a certainty.
    chances = [(each.given * PLAY_OUTS + 1) / (PLAY_OUTS + 2) for each in trials]
    variance = sum(chance * (1 - chance) for chance in chances) * (1 / PLAY_OUTS + 1 / REAL_FIGHTS)
    return abs(gap) <= STANDARD_ERRORS * sqrt(variance)


@pytest.mark.parametrize("figure", ["wins", "down"])
def test_in_every_bin_what_is_forecast_comes_true_that_often(figure):
    for bin in binned(trials()[figure]):
        given, came_true = (sum(column) / len(bin) for column in zip(*bin, strict=True))
        print(f"{len(bin) * REAL_FIGHTS} fights were given {given:.0%}, and {came_true:.0%} came true")
        assert len(bin) >= 4
        assert is_calibrated(bin)
    assert is_calibrated(trials()[figure])


@pytest.mark.parametrize(
    "distort",
    [lambda p: min(p + 0.1, 1), lambda p: p**3 / (p**3 + (1 - p) ** 3), lambda p: 0.25 + p / 2],
    ids=["too hopeful", "too sure", "too timid"],
)
def test_a_forecast_that_was_off_would_be_found_out(distort):
    distorted = [each._replace(given=distort(each.given)) for each in trials()["wins"]]
    assert not all(map(is_calibrated, [distorted, *binned(distorted)]))
