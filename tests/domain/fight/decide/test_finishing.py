"""The GM's word on who won, and the sides' colours."""

from io import BytesIO

import pytest

from overbear_domain.analysis.audit.auditor import audit
from overbear_domain.analysis.audit.log import log_lines
from overbear_domain.analysis.report.totals import report
from tests.support.fight import GM, SPECTATOR, FightDriver
from tests.support.sample_fight import exported


def fight_of(*sides, hidden=(), **options):
    sheets = [
        {"id": side, "name": side.title(), "side": side, "hp": 5, "hidden": side in hidden} for side in sides
    ]
    return FightDriver("brawl", *sheets, **options)


@pytest.mark.parametrize(
    ("sides", "declared", "victor", "words"),
    [
        (("owls", "rats"), {"result": "win", "side": "RATS"}, "rats", "a win for rats"),
        (("owls", "rats"), {"result": "draw"}, None, "a draw"),
        (
            ("owls", "rats"),
            {"result": "forfeit", "side": "rats"},
            "owls",
            "a forfeit by rats, and a win for owls",
        ),
        (("owls", "rats", "bats"), {"result": "forfeit", "side": "rats"}, None, "a forfeit by rats"),
    ],
)
def test_a_declared_result_is_in_the_view_the_story_the_report_and_the_audit(sides, declared, victor, words):
    fight = fight_of(*sides).do("finish", **declared)
    sentence = f"The GM declares {words}. On the board, nobody has won."
    assert [line["text"] for line in fight.events(None)] == ["The fight is over.", sentence]
    assert (fight.view(None)["victor"], fight.view(None)["declared"]["kind"]) == (victor, declared["result"])
    assert f"The GM declared **{words}**, in round 1." in exported(fight, "md", None).decode()
    for viewer in (GM, SPECTATOR):
        totals = report(fight.timeline, viewer)
        assert (totals.victor, totals.declared.words, totals.round) == (victor, words, 1)
        verdict = audit(BytesIO(b"\n".join(log_lines(fight.timeline, viewer))))
        assert verdict.fault is None
        assert [(each.kind, each.text) for each in verdict.remarks] == [("declared result", sentence)]


def test_a_result_against_the_board_says_what_the_board_showed():
    fight = fight_of("owls", "rats").do("damage", actor="rats", amount=50)
    assert fight.view()["victor"] == "owls"
    fight.do("finish", result="draw")
    assert fight.events(None)[1]["text"] == "The GM declares a draw. On the board, only owls can still fight."
    assert fight.view()["victor"] is None


def test_a_declared_result_gives_no_hidden_side_away():
    fight = fight_of("owls", "rats", "cult", hidden=["cult"])
    assert "would name it" in fight.refuses("finish", result="win", side="cult").message
    assert fight.do("finish", result="forfeit", side="rats").view(None)["victor"] == "owls"


def test_a_side_can_forfeit_before_the_start_but_not_in_a_private_set_up():
    assert (
        fight_of("owls", "rats", start=False).do("finish", result="forfeit", side="rats").view()["victor"]
        == "owls"
    )
    assert fight_of("owls", start=False, prepared=True).refuses("finish", result="draw").code == "illegal"


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"result": "win"}, "Name the side that wins."),
        ({"result": "draw", "side": "owls"}, "A side goes with a win or a forfeit."),
        ({"side": "owls"}, "A side goes with a win or a forfeit."),
        ({"result": "forfeit", "side": "eels"}, "Nobody is on the side"),
    ],
)
def test_an_unclear_result_finishes_nothing(fields, message):
    assert fight_of("owls", "rats").refuses("finish", **fields).message.startswith(message)


def test_a_side_whose_usual_colour_is_picked_for_another_gets_a_free_one():
    fight = fight_of("owls", "rats", "bats")
    assert "colours" not in fight.view()
    fight.do("colours", colours={"Owls": "red"})
    assert fight.view(None)["colours"] == {"owls": "red", "rats": "blue", "bats": "green"}
    assert (
        fight.refuses("colours", colours={"owls": "red", "rats": "red"}).message
        == "Two sides cannot both be red."
    )
    assert fight.refuses("colours", colours={"owls": "#fff"}).code == "invalid"
    assert "colours" not in fight.do("colours", colours={}).view()


def test_colours_outlast_an_undo_and_can_be_picked_after_the_finish():
    fight = (
        fight_of("owls", "rats").do("damage", actor="rats", amount=1).do("colours", colours={"rats": "pink"})
    )
    assert (fight.do("undo")["rats"]["hp"], fight.view()["colours"]["rats"]) == (5, "pink")
    fight.do("finish").do("colours", colours={"rats": "lime"})
    assert report(fight.timeline, SPECTATOR).colours == {"owls": "blue", "rats": "lime"}
