"""A fork or an import, held against the log that it comes from."""

import io
from copy import deepcopy

import pytest

from overbear_domain.analysis.audit.auditor import Auditor
from overbear_domain.analysis.audit.evidence import Evidence
from overbear_domain.analysis.audit.verdict import Receipt, Unreadable
from overbear_domain.fight.decide.creation import fork_command
from overbear_domain.rulesets.registry import RULE_SETS
from overbear_domain.timeline import Timeline
from tests.support.fight import FightDriver
from tests.support.hex import duel
from tests.support.sample_fight import exported, finished_fight


def fork_of(table, seq, change=lambda command: None):
    fork = FightDriver("hex")
    fork.timeline = Timeline()
    change(command := deepcopy(fork_command(table.timeline.at(seq), "fork")))
    fork.send(command, None, "server")
    return fork


def import_of(table, seq):
    copy = FightDriver("hex", secret=b"another server's")
    copy.timeline = Timeline()
    for packed in table.timeline.packed[:seq]:
        copy.timeline.read(packed)
    return copy.do("rechain", seat="server", id="import", reason="import", fight="imported")


def file_of(table, seat=None):
    return io.BytesIO(exported(table, "jsonl", seat))


def together(table, origin, seat=None, origins_seat=None):
    return Auditor().audit(file_of(table, seat), file_of(origin, origins_seat))


@pytest.mark.parametrize("rules", RULE_SETS)
def test_an_honest_fork_of_any_moment_holds_between_any_two_copies(rules):
    origin = finished_fight(rules)
    for seq in range(6, origin.fight.seq, 9):
        for seats in ((None, "p1"), ("gm", "gm"), (None, "gm"), ("gm", None)):
            verdict = together(fork_of(origin, seq), origin, *seats)
            assert verdict.fault is None
            assert "Everyone whom these copies show starts as he stood there." in verdict.proved
    assert f"went on for {origin.fight.seq - seq} commit" in verdict.worth_a_look[-1]


def test_a_fork_that_starts_elsewhere_or_from_a_moment_that_never_was_fails():
    origin = duel()
    moved = fork_of(origin, 3, lambda command: command["position"]["fighters"][1].update(at="0101"))
    assert "another position" in together(moved, origin).fault.problem

    stronger = fork_of(origin, 3, lambda command: command["position"]["fighters"][1].update(thac0=1))
    assert together(stronger, origin).fault is None, "his sheet is closed"
    assert "another position" in together(stronger, origin, "gm", "gm").fault.problem

    invented = fork_of(origin, 3, lambda command: command["origin"].update(hash="0" * 64))
    assert "a moment that its origin never had" in together(invented, origin).fault.problem


def test_an_import_says_so_and_shows_what_it_left_behind():
    origin = duel().do("attack", actor="caitlyn", target="dray", rolls=[2])
    imported = import_of(origin, 3)
    assert "This fight was imported" in exported(imported, "md", None).decode()
    assert any("this import" in each for each in Auditor().audit(file_of(imported)).not_proved)

    said = " ".join(together(imported, origin).worth_a_look)
    assert "In the origin, round 1: GM typed the dice (d20: 2)" in said
    assert "went on for 1 commit more" in said


def test_evidence_of_the_origin_counts_only_up_to_the_import():
    origin = duel().do("end_turn")
    receipts = tuple(Receipt(origin.timeline.commit(seq).hash, seq) for seq in (3, 4))
    evidence = Evidence(evidence="overbear", fight="fight", receipts=receipts)
    verdict = Auditor(evidence=[evidence], is_current=True).audit(file_of(import_of(origin, 3)))
    assert verdict.fault is None
    assert "saw the fight go on to commit 4" in verdict.worth_a_look[-1]


def test_the_wrong_second_file_is_no_fault_of_the_first():
    origin = duel().do("end_turn")
    fork = fork_of(origin, 4)
    for first, second, cause in [
        (origin, fork, "neither a fork nor an import"),
        (fork, fork, "not of the fight that this one comes from"),
        (fork, duel(), "stops short"),
    ]:
        with pytest.raises(Unreadable, match=cause):
            together(first, second)
    with pytest.raises(Unreadable, match="evidence is of another fight"):
        Auditor(evidence=[Evidence(evidence="overbear", fight="other")]).audit(file_of(origin))


def test_a_receipt_taken_just_now_can_fail_a_log_and_proves_nothing():
    table = duel()

    def receipt_check(hash, age):
        evidence = Evidence(evidence="overbear", fight="fight", receipts=(Receipt(hash, 3, time=0),))
        verdict = Auditor(evidence=[evidence], now=age).audit(file_of(table))
        return {check.name: check.result for check in verdict.checks}.get("receipt", "fault")

    assert receipt_check(table.fight.hash, age=1_000) == "not checked"
    assert receipt_check(table.fight.hash, age=3_600_000) == "holds"
    assert receipt_check("0" * 64, age=1_000) == "fault"
