"""The odds name the face that the die must show, and the roll bears it out."""

import pytest

from tests.support.hex import duel

ATTACK = {"actor": "caitlyn", "target": "dray"}


def blessed(bonus):
    return duel().do("effect", actor="caitlyn", name="Bless", hit=bonus)


@pytest.mark.parametrize(
    ("bonus", "face", "note"),
    [
        (4, 6, None),
        (-3, 13, None),
        (12, 2, "A natural 1 always misses."),
        (-10, 20, None),
    ],
)
def test_the_face_named_hits_and_the_one_below_it_misses(bonus, face, note):
    assert blessed(bonus).odds("attack", **ATTACK)["die"] == {
        "sides": 20,
        "face": face,
        "under": False,
        "note": note,
    }
    assert blessed(bonus).do("attack", rolls=[face, 1], **ATTACK).events()[0]["rolls"][0]["hit"]
    assert not blessed(bonus).do("attack", rolls=[face - 1], **ATTACK).events()[0]["rolls"][0]["hit"]


def test_a_closed_sheet_keeps_the_face_to_itself():
    fight = duel()
    assert "die" not in fight.odds("attack", seat=fight.seat("Ann", "caitlyn"), **ATTACK)
