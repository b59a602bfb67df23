"""What a seat is told of its moves, and of the dice that they take."""

import pytest

from overbear_domain.fight.decide.choices import moves, verbs_of
from tests.support.brawl import brawl, overborne, struggling
from tests.support.fight import viewer_of
from tests.support.hex import caitlyn, dray, duel


def verbs(table, actor):
    return verbs_of(table.fight, actor, moves(table.fight, viewer_of("gm"), actor))


def move(table, actor, label, seat="gm"):
    return next(each for each in table.moves(actor, seat) if each["label"] == label)


@pytest.mark.rule("H3", "H7")
def test_a_step_says_what_it_forfeits_and_a_verb_with_no_move_says_why():
    table = duel(caitlyn(at="0419"), dray(at="0410"))
    assert verbs(table, "caitlyn")["attack"].refused == "Nobody is next to Caitlyn. Move next to a foe first."
    assert move(table, "caitlyn", "Move to 0416")["warning"].endswith(
        "no overbear this turn, but enough to attack."
    )
    assert move(table, "caitlyn", "Move to 0415")["warning"].endswith(
        "too few to attack or overbear this turn."
    )

    table.do("move", actor="caitlyn", to="0418")
    assert "already acted" in verbs(table, "caitlyn")["overbear"].refused
    assert "warning" not in move(table, "caitlyn", "Move to 0416")
    assert (
        move(table, "caitlyn", "Move to 0415")["warning"] == "This leaves 1 AP: too few to attack this turn."
    )
    assert verbs(table, "dray") == {}


@pytest.mark.rule("C6")
def test_anothers_combatant_is_in_a_joint_move_only_once_he_supports_it():
    table = brawl(ana={}, bo={}, cy={}, brute={})
    seat = table.seat("Bob", "bo")
    overbear = move(table, "ana", "Overbear Brute")
    assert (overbear["command"]["with"], overbear["allies"]) == (["cy"], ["bo", "cy"])

    table.do("support", actor="bo", target="ana", seat=seat)
    assert move(table, "ana", "Overbear Brute")["command"]["with"] == ["bo", "cy"]
    assert "without Bo" in move(table, "bo", "Withdraw support and end turn", seat)["warning"]
    table.do("end_turn", actor="ana")
    assert "warning" not in move(table, "bo", "End turn", seat)


@pytest.mark.rule("B18")
def test_a_member_with_nothing_due_holds_on_and_can_let_go_though_the_turn_passed_him_by():
    waited_for = overborne(cy={}).do("break_free", actor="brute", rolls=[1, 20, 20])
    assert [each["label"] for each in waited_for.moves("ana") if "refused" not in each] == [
        "Let go",
        "Surrender",
        "Hold on",
    ]
    assert verbs(waited_for, "ana")["release"].last_resort

    table = overborne().do("break_free", actor="brute", rolls=[1, 20, 20])
    assert (table.turn, list(table.view()["choices"])) == ((3, "foes"), ["brute"])
    assert [each["label"] for each in table.moves("ana")] == ["Let go"]
    table.do("release", actor="ana").do("release", actor="bo")
    assert (table["brute"]["conditions"], table.turn) == ([], (3, "foes"))
    assert table.refuses("punch", actor="ana", target="brute").code == "illegal"


@pytest.mark.rule("B18")
def test_a_member_who_used_his_action_cannot_let_go_until_his_next_turn():
    table = struggling()
    assert (table.turn[1], table.moves("ana")) == ("foes", [])
    assert table.refuses("release", actor="ana").code == "illegal"


def test_typed_dice_are_asked_for_by_owner_and_purpose_but_name_nobody_hidden():
    table = struggling().do("configure", player_dice=True).do("edit", actor="bo", set={"hidden": True})
    seat = table.seat("Ann", "brute")
    asked = [table.refuses("break_free", actor="brute", seat=seat, rolls=[1] * n).message for n in range(2)]
    assert asked == [f"Roll a d20 for {name}'s Strength." for name in ("Brute", "Ana")]
    table.do("break_free", actor="brute", seat=seat, rolls=[1, 1])  # The server rolls for Bo.

    table = duel(caitlyn(damage="3d4"), dray())
    wanted = table.refuses("attack", actor="caitlyn", target="dray", rolls=[19, 2])
    assert (wanted.message, wanted.sides, wanted.count) == ("Roll 2d4 for Caitlyn's damage.", 4, 2)
