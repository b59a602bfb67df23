"""A prepared fight's set-up is the GM's alone, until he opens it."""

import pytest

from overbear_domain.analysis.report.totals import report
from overbear_domain.fight.decide.creation import fork_command
from tests.support.fight import SPECTATOR, FightDriver, as_json
from tests.support.hex import caitlyn, combatant, dray
from tests.support.sample_fight import audited, exported


def ambush():
    """Ann has come early. The assassin was added in the open, and only then hidden."""
    fight = FightDriver("hex", prepared=True)
    fight.seat("Ann")
    fight.do("add", combatants=[caitlyn(), dray(), combatant("assassin", "cult", "0101", open=True)])
    return fight.do("edit", actor="assassin", set={"hidden": True})


def test_an_early_guest_gets_nothing_of_what_the_gm_does_or_says():
    fight = ambush()
    waiting = fight.view("p1")
    assert (waiting["preparing"], waiting["combatants"], waiting["sides"]) == (True, {}, [])
    for command in [
        {"do": "configure", "name": "The assassin waits", "open_sheets": True, "player_dice": True},
        {"do": "walls", "add": ["0909"]},
        {"do": "assign", "actor": "dray", "seat": "bot"},
        {"do": "offer", "actor": "dray", "offered": False},
        {"do": "rule", "text": "The assassin strikes first."},
        {"do": "say", "text": "A note to myself."},
        {"do": "roll", "dice": "1d20"},
        {"do": "reissue", "link": "spectator"},
        {"do": "undo"},
    ]:
        opened = fight.send(command, rolls=None).commit.open
        assert as_json(opened).keys() == {"time"}, command
        assert (fight.updates.of("p1").patch, fight.view("p1")) == ([], waiting)
        assert all(event["secret"] for event in fight.events())
    assert audited(exported(fight, "jsonl")).fault is None


def test_guests_can_talk_while_they_wait_and_the_gm_can_whisper_to_one():
    fight = ambush()
    assert fight.do("say", text="Hello?", seat="p1").told(None) == ["Said"]
    assert fight.do("say", text="A minute.", to="p1").told("p1") == ["Said"]


@pytest.mark.parametrize(
    "opening",
    [
        {"do": "invite"},
        {"do": "start", "order": ["party", "foes", "cult"]},
        {"do": "offer", "side": "party"},
        {"do": "assign", "actor": "caitlyn", "seat": "p1"},
    ],
    ids=lambda command: command["do"],
)
def test_opening_tells_what_is_in_view_at_that_moment_and_no_more(opening):
    fight = ambush()
    fight.send(opening)
    assert fight.events(None)[0]["text"] == "The GM opens the table. In view: Caitlyn and Dray."
    assert (fight.view(None)["preparing"], list(fight.view(None)["combatants"])) == (
        False,
        ["caitlyn", "dray"],
    )
    for extension in ("jsonl", "md", "csv"):
        assert b"assassin" not in exported(fight, extension, seat=None).lower()
    assert audited(exported(fight, "jsonl")).fault is None
    assert fight.refuses("invite").code == "illegal"


def test_undoing_the_start_leaves_the_table_open_and_undoing_the_set_up_is_told_only_if_it_shows():
    fight = ambush().do("damage", actor="dray", amount=1).do("damage", actor="assassin", amount=1)
    fight.do("start", rolls=None).do("undo")
    assert (fight.view(None)["status"], fight.view(None)["preparing"]) == ("setup", False)
    assert fight.do("undo").told(None) == []
    assert fight.do("undo").told(None) == ["Undone"]
    fight.do("start", rolls=None)
    assert [each.name for each in report(fight.timeline, SPECTATOR).combatants] == ["Caitlyn", "Dray"]


def test_a_side_hidden_during_the_set_up_does_not_make_the_others_its_victors():
    fight = ambush().do("remove", actor="dray").do("start", order=["party", "cult"])
    assert fight.view(None)["victor"] is None


def test_hiding_someone_says_that_he_has_been_seen_only_if_he_has():
    fight = ambush()
    assert "already seen" not in fight.events()[0]["text"]
    fight.do("invite").do("edit", actor="dray", set={"hidden": True})
    assert "Players and spectators have already seen" in fight.events()[0]["text"]
    assert "already seen" not in fight.do("edit", actor="dray", set={"hp": 3}).events()[0]["text"]


def test_a_fork_of_the_set_up_is_private_even_after_the_invitation():
    fight = ambush()
    assert fork_command(fight.fight, "fork")["prepared"]
    assert fork_command(fight.do("invite").fight, "fork")["prepared"]
    assert not fork_command(fight.do("start", rolls=None).fight, "fork")["prepared"]


def test_publishing_opens_the_set_up():
    fight = ambush()
    fight.do("finish")
    assert (fight.told(None), fight.view(None)["combatants"]) == (["Finished"], {})
    assert b"Assassin" in exported(fight.do("publish"), "md", seat=None)
