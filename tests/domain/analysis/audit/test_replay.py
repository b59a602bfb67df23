"""Nobody can change what a replay shows, and the verdict says how far an old log is covered."""

import json

import pytest

from overbear_domain.fight.projection import view
from overbear_domain.fight.stream import proposal
from overbear_domain.log.hash_chain import pack
from overbear_domain.timeline import Timeline
from tests.golden.recorded import content, lines, log_of
from tests.support.fight import FightDriver
from tests.support.forgeries import other_than, places
from tests.support.hex import caitlyn, dray, duel
from tests.support.sample_fight import WHISPER, audited, finished_fight, lines_of, rehashed


def result_of(verdict):
    assert verdict.fault is None
    return {check.name: check.result for check in verdict.checks}["replay"]


@pytest.mark.parametrize("seat", ["gm", "p1", None])
def test_no_value_that_a_copy_displays_can_be_changed(seat):
    table = duel()
    table.seat("Ana", "caitlyn")
    table.do("roll", seat="p1", dice="d20", secret=True)
    table.do("overbear", actor="caitlyn", target="dray", rolls=[19, 3])
    log = lines_of(table, seat, for_replay=True)
    tried = 0
    for line in log[-2:]:
        for container, key in list(places(line["shown"])):
            true, container[key] = container[key], other_than(container[key])[0]
            assert audited(rehashed(log)).fault.seq == line["seq"]
            container[key], tried = true, tried + 1
    assert tried > 20 and audited(rehashed(log)).fault is None


def test_a_secret_line_cannot_be_added_to_a_players_copy_nor_his_whisper_changed():
    log = lines_of(finished_fight(), "p1")
    log[9]["shown"]["events"] = [
        *log[9]["open"].get("told", ()),
        {"type": "Said", "text": "!", "secret": True},
    ]
    assert audited(rehashed(log)).fault.seq == 9

    forged = json.loads(json.dumps(lines_of(finished_fight(), "p1")).replace(WHISPER, "I cheated"))
    assert "replayed otherwise" in audited(rehashed(forged)).fault.problem


def test_a_gms_copy_cannot_show_the_table_another_fight_even_with_every_hash_redone():
    log = lines_of(finished_fight())
    log[9]["closed"].setdefault("patch", list(log[9]["open"].get("patch", ())))
    log[9]["open"].setdefault("patch", []).append({"op": "replace", "path": "/victor", "value": "foes"})
    assert "shows a picture" in audited(rehashed(log)).fault.problem


def test_a_log_still_holds_and_plays_on_when_a_later_release_adds_to_the_view(monkeypatch):
    table, show_turn = duel(), view.show_turn
    monkeypatch.setattr(view, "show_turn", lambda *both: show_turn(*both) | {"weather": "rain"})
    monkeypatch.setattr(proposal, "VIEW_EDITION", 2)
    table.do("end_turn")
    for seat in ("gm", None):
        log = lines_of(table, seat, for_replay=True)
        assert result_of(audited(log)) == "holds"
        assert ["weather" in str(line) for line in log[-2:]] == [False, True]


def test_a_public_log_of_the_first_release_is_sound_and_its_board_is_said_to_be_unproved():
    verdict = audited(content(log_of("1.0.0-complete", "hex-bots", "spectator")))
    assert result_of(verdict) == "not checked"
    assert any("first release did not put it under" in each for each in verdict.not_proved)


def test_its_fight_is_covered_from_the_first_commit_that_is_made_now():
    table = FightDriver("hex")
    table.timeline = Timeline()
    for commit in lines(log_of("1.0.0-complete", "hex-sample", "gm"))[1:]:
        table.timeline.read(pack({part: commit[part] for part in ("seq", "prev", "hash", "open", "closed")}))
    table.do("say", text=WHISPER, to="p1")
    table.do("rechain", seat="server", reason="restore")
    covered_from = table.fight.seq
    table.do("start", rolls=None).do("say", text=WHISPER, to="p1").do("finish")

    for seat in ("p1", None):
        verdict = audited(lines_of(table, seat))
        assert result_of(verdict) == "partly"
        assert any(each.startswith(f"From commit {covered_from} on") for each in verdict.proved)
    table.do("publish")
    assert {result_of(audited(lines_of(table, seat, for_replay=True))) for seat in ("gm", None)} == {"holds"}


def test_the_proof_of_a_players_secret_roll_never_holds_the_gms_view(monkeypatch):
    table = duel(caitlyn(), dray(name="Xyzzy", hidden=True))
    table.seat("Ana", "caitlyn")
    monkeypatch.setattr(proposal, "VIEW_EDITION", 2)
    table.do("roll", seat="p1", dice="d20", secret=True)
    log = lines_of(table, "p1")
    assert "proof" in log[-1]["shown"] and "Xyzzy" not in json.dumps(log)
