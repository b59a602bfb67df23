"""Dice by player raise an alarm as seldom as they say, and do raise one."""

from random import Random

import pytest

from overbear_domain.analysis.report.players import Tally, against_chance
from overbear_domain.analysis.report.totals import report
from overbear_domain.dice.roll import Roll
from overbear_domain.seats import SPECTATOR
from tests.support.hex import caitlyn, dray, duel

TABLES = 1500


def tally(name, *throws, typed=False, undone=False):
    made = Tally("player", name)
    for sides, faces in throws:
        made.count(Roll("", sides, tuple(faces)), typed=typed, undone=undone)
    return made


@pytest.mark.parametrize("players", [1, 8])
def test_one_fair_table_in_twenty_has_anyone_called_out_however_many_sit_at_it(players):
    random = Random(players)

    def fair(name):
        kinds = ((20, random.randint(12, 40)), (6, random.randint(8, 20)), (3, 2))
        return tally(name, *((sides, random.choices(range(1, sides + 1), k=count)) for sides, count in kinds))

    tables = [against_chance(fair(f"p{each}") for each in range(players)) for _ in range(TABLES)]
    alarms = sum(any(row.verdict != "ordinary" for row in rows) for rows in tables)
    assert 0.03 < alarms / TABLES < 0.065


def test_a_loaded_die_stands_out_and_a_handful_of_twenties_does_not():
    random = Random(1)
    best_of_two = [max(random.randint(1, 20), random.randint(1, 20)) for _ in range(60)]
    rows = against_chance(
        [
            tally("Ana", (20, best_of_two)),
            tally("Bo", (20, [20] * 19)),
            tally("Cy", (6, [1] * 20)),
            tally("Di", (20, [20] * 40), typed=True),
        ]
    )
    assert [row.verdict for row in rows] == ["high", "too few", "low", "too few"]
    assert rows[3].words == "The server rolled none. Not counted: 40 typed dice, averaging 20.0."


def test_undone_dice_count_and_are_told_apart():
    (row,) = against_chance(
        [tally("Ana", (20, range(11, 21))), tally("Ana", (20, range(1, 11)), undone=True)]
    )
    assert (row.dice, row.mean, row.verdict) == (20, 10.5, "ordinary")
    assert row.words.endswith("Counted: 10 undone dice, averaging 5.5.")


def test_a_die_belongs_to_whoever_was_playing_its_combatant():
    table = duel(caitlyn(hp=90), dray(hp=90))
    table.seat("Bots", "caitlyn")
    table.send({"do": "assign", "actor": "dray", "seat": "bot"})
    table.do("attack", actor="caitlyn", target="dray", rolls=[2]).do("end_turn")
    table.do("attack", actor="dray", target="caitlyn", rolls=[2]).do("end_turn")
    table.send({"do": "assign", "actor": "caitlyn", "seat": "gm"})
    table.do("attack", actor="caitlyn", target="dray", rolls=[2])
    rows = [(row.kind, row.name, row.typed) for row in report(table.timeline, SPECTATOR).players]
    assert rows == [("player", "Bots", 1), ("gm", "GM", 1), ("bot", "Bots", 1)]
