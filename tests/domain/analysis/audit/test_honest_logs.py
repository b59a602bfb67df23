"""What an honest server writes always passes, and gives away nothing."""

import io
import json
from itertools import product

import msgspec
import pytest
from msgspec.structs import replace

from overbear_domain.analysis.audit.auditor import Auditor, timeline_to_import
from overbear_domain.analysis.report.moments import moments
from overbear_domain.dice.chain import CHAIN_LENGTH
from overbear_domain.dice.secret import DiceSecret
from overbear_domain.fight.model.events import Rolled
from overbear_domain.fight.projection.common_lines import NARRATORS
from overbear_domain.fight.projection.history import past_updates
from overbear_domain.refusal import Refused
from overbear_domain.rulesets.registry import RULE_SETS
from overbear_domain.seats import Viewer
from overbear_domain.timeline import Timeline
from tests.support import forgeries
from tests.support.fight import FightDriver, as_json
from tests.support.random_play import random_fight
from tests.support.rule_sets import EVERY_RULE_SET, toy_registered  # noqa: F401
from tests.support.sample_fight import (
    LURKER,
    WHISPER,
    SampleFight,
    audited,
    exported,
    finished_fight,
    lines_of,
    published_fight,
)


def results(verdict):
    assert verdict.fault is None
    return {check.name: check.result for check in verdict.checks}


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("rules", EVERY_RULE_SET)
def test_every_copy_of_any_fight_passes(rules, seed):
    *_, table = random_fight(rules, seed, 120, secret_ids=["lurker"])
    table.do("finish")
    for lines in (lines_of(table), lines_of(table, "gm", True), lines_of(table, "p1"), lines_of(table, None)):
        verdict = audited(lines)
        assert (verdict.fault, verdict.notes, verdict.head) == (None, (), table.fight.hash)
        assert not any("nothing told of them" in each for each in verdict.worth_a_look)


def test_a_replay_passes_when_a_later_release_words_its_rolls_otherwise(monkeypatch):
    table, narrate = finished_fight(), NARRATORS[Rolled]
    monkeypatch.setitem(
        NARRATORS, Rolled, lambda *told: (line := narrate(*told)) and replace(line, text="Dice!")
    )
    verdict = audited(lines_of(table, "gm", for_replay=True))
    assert (verdict.fault, len(verdict.notes)) == (None, 1)


def test_it_says_which_checks_ran():
    both = dict.fromkeys(["chain", "replay", "sums"], "holds") | {"open dice": "partly"}
    both |= dict.fromkeys(["receipt", "witnesses"], "not checked")
    assert results(audited(lines_of(finished_fight()))) == both | {"secret dice": "holds", "rules": "holds"}
    unchecked = dict.fromkeys(["secret dice", "rules", "sealed"], "not checked")
    assert results(audited(lines_of(finished_fight(), None))) == both | unchecked


def test_secret_dice_wait_for_the_finish():
    assert results(audited(lines_of(SampleFight(finish=False))))["secret dice"] == "not checked"


def test_secret_dice_from_before_an_import_are_said_to_be_unproved():
    sample = SampleFight(finish=False)
    sample.dice_secret = DiceSecret(b"another server's dice")
    sample.do("rechain", seat="server", reason="imported").do("finish")
    assert any(
        "never came, as happens after an import" in each for each in audited(lines_of(sample)).not_proved
    )


def test_the_dice_hold_from_one_chain_to_the_next():
    table = FightDriver("hex")
    for _ in range(2 * CHAIN_LENGTH + 2):
        table.do("roll", dice="1d6", rolls=None)
    assert results(audited(lines_of(table, None)))["open dice"] == "holds"


def test_it_lists_every_hand_in_the_fight_with_who_and_when():
    remarks = audited(lines_of(finished_fight())).remarks
    assert [(each.kind, each.who) for each in remarks] == [
        ("extra draw", "Bo"),
        ("extra draw", "GM"),
        ("typed dice", "GM"),
        ("GM edit", "GM"),
        ("undo", "GM"),
        ("GM edit", "GM"),
        ("new chain", "the server"),
    ]
    assert all(each.time == finished_fight().timeline.commit(each.seq).open.time for each in remarks)
    public = audited(lines_of(finished_fight(), None)).remarks
    assert [each.seq for each in public] == [each.seq for each in remarks if "in secret" not in each.text]


@pytest.mark.parametrize("extension", ["jsonl", "html", "md", "csv"])
@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_spectators_export_reveals_no_hidden_combatant_and_no_whisper(rules, extension):
    sample = finished_fight(rules)
    (lurker,) = sample.fight.public.unseen
    text = exported(sample, extension, None).decode()
    assert not any(secret in text for secret in (LURKER, f'"{lurker}"', f"/{lurker}", WHISPER))
    assert not any(sample.timeline.commit(seq).closed.salt in text for seq in range(1, sample.fight.seq + 1))
    if extension != "csv":
        assert LURKER in exported(sample, extension).decode()
    if extension in ("jsonl", "html"):
        assert audited(text).fault is None


def test_a_player_gets_his_own_whispers_and_no_others():
    assert WHISPER in json.dumps(lines_of(finished_fight(), "p1"))
    assert WHISPER not in json.dumps(lines_of(finished_fight(), "p2"))


def test_publishing_opens_the_game_but_not_the_whispers_and_the_log_still_holds():
    sample = published_fight()
    assert lines_of(sample, "p1") == lines_of(sample)
    for seat, extension in product(("p2", None), ("jsonl", "html", "md")):
        export = exported(sample, extension, seat)
        assert (LURKER.encode() in export, WHISPER.encode() in export) == (True, False)
        if extension != "md":
            updates = []
            verdict = Auditor(on_update=updates.append).audit(io.BytesIO(export))
            assert (verdict.copy, results(verdict)) == (
                "published",
                results(audited(lines_of(sample))) | {"sealed": "not checked"},
            )
            assert as_json(updates) == as_json(
                list(past_updates(sample.timeline.steps(), Viewer("gm", seat)))
            )
    assert results(verdict)["rules"] == "holds"


def test_a_published_copy_can_seal_nothing_but_whispers():
    for log, seq in forgeries.sealing_more_than_whispers():
        assert audited(log).fault.seq == seq


@pytest.mark.parametrize("extension", ["jsonl", "html"])
@pytest.mark.parametrize("seat", ["gm", "p1", None])
@pytest.mark.parametrize("rules", RULE_SETS)
def test_the_replayed_view_at_every_seq_is_what_was_seen_live(rules, seat, extension):
    sample, updates = finished_fight(rules), []
    Auditor(on_update=updates.append).audit(io.BytesIO(exported(sample, extension, seat)))
    replayed = [as_json(moment.view) for moment in moments(updates)]
    assert replayed == [view | {"choices": {}} for view in sample.seen[seat]]


@pytest.mark.parametrize("extension", ["jsonl", "html"])
def test_a_gms_copy_turns_back_into_the_same_commits(extension):
    sample, imported = finished_fight(), Timeline()
    for packed in timeline_to_import(io.BytesIO(exported(sample, extension))).packed:
        imported.read(packed)
    unpack = msgspec.msgpack.decode
    assert list(map(unpack, imported.packed)) == list(map(unpack, sample.timeline.packed))
    assert imported.fight == sample.fight


@pytest.mark.parametrize(
    ("seat", "old", "new", "cause"),
    [
        (None, b"", b"", "spectator's copy"),
        ("gm", b"Ana", b"Eve", "fails its audit. .*Commit 3"),
        ("gm", b"{", b"(", "not an Overbear log"),
    ],
)
def test_nothing_else_can_be_imported(seat, old, new, cause):
    with pytest.raises(Refused, match=cause):
        timeline_to_import(io.BytesIO(exported(finished_fight(), "jsonl", seat).replace(old, new)))
