"""A failed audit says where the fault is, in a player's words."""

import re

import pytest

from tests.support import forgeries
from tests.support.hex import duel
from tests.support.jargon import jargon_in
from tests.support.sample_fight import audited, finished_fight, lines_of, rehashed, text_of


def blow_in_round_two():
    """An undo has taken the fight back from round 3."""
    fight = duel().do("edit", actor="caitlyn", set={"name": "Cait", "thac0": -20, "damage": "1d4"})
    for _ in range(4):
        fight.do("end_turn")
    return fight.do("undo").do("undo").do("attack", actor="caitlyn", target="dray", rolls=None)


@pytest.mark.parametrize("seat", ["gm", None])
def test_a_false_die_is_named_by_its_round_its_combatant_and_its_roll(seat):
    lines = lines_of(blow_in_round_two(), seat)
    opened = lines[-1]["open"]
    honest = opened["dice"][1][1]
    false = opened["dice"][1][1] = opened["told"][1]["rolls"][0]["faces"][0] = honest % 4 + 1
    assert audited(lines).fault.where.startswith("The fault is in round 2, at Cait's Attack and Damage rolls")
    assert str(audited(rehashed(lines)).fault) == (
        "The fault is in round 2, at Cait's Damage roll: “Cait hits Dray.” "
        f"Commit {len(lines) - 1} records {false} on a d4, where the dice fixed beforehand give {honest}."
    )


def test_a_line_that_cannot_be_read_is_placed_by_the_one_before():
    text = text_of(lines_of(blow_in_round_two().do("say", text="Ow."), None))
    assert audited(text[:-9]).fault.where == "The fault is in round 2, just after “Cait hits Dray.”"


def test_a_false_secret_die_is_placed_where_it_was_rolled_and_not_at_the_finish():
    fight = finished_fight()
    line = forgeries.a_better_secret_die(lines := lines_of(fight))
    round = fight.timeline.at(line["seq"]).game.turn.round
    assert re.fullmatch(
        rf"The fault is in round {round}, at the .*3d20.* roll\.", audited(rehashed(lines)).fault.where
    )


def test_no_forgery_of_the_dice_is_told_in_the_machinerys_words():
    for forge in forgeries.OF_THE_DICE:
        forge(lines := lines_of(finished_fight(), None))
        for log in (text_of(lines), rehashed(lines)):
            fault = audited(log).fault
            assert fault.where.startswith("The fault is in ")
            assert jargon_in(fault.problem) + re.findall("chain|veil|pledge|link|hash", fault.problem) == []
