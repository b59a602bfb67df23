"""A timeline that is resumed from a snapshot does just what one that was replayed whole does."""

from random import Random

import pytest
from msgspec.structs import replace

from overbear_domain import limits
from overbear_domain.fight.stream.snapshot import pack_snapshot, unpack_snapshot
from overbear_domain.log.envelope import CommandEnvelope, Repeat, Stamp
from overbear_domain.log.past import PastNotLoaded
from overbear_domain.rulesets.registry import RULE_SETS
from overbear_domain.timeline import Timeline, WrongSnapshot
from tests.domain.test_timeline import BLOW, loaded
from tests.support.fight import FightDriver
from tests.support.hex import duel
from tests.support.random_play import random_fight
from tests.support.rule_sets import EVERY_RULE_SET, toy_registered  # noqa: F401


def resumed(timeline):
    return Timeline.resumed(unpack_snapshot(pack_snapshot(timeline.snapshot()), RULE_SETS))


def proposed_again(timeline, commit, secret):
    closed = commit.closed
    rolls = [face for _, face, _ in closed.typed_dice] if closed.typed else None
    envelope = CommandEnvelope(closed.seat, closed.id, closed.command, rolls)
    return timeline.propose(envelope, Stamp(commit.open.time, closed.salt), secret)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("rules", EVERY_RULE_SET)
def test_a_snapshot_and_its_tail_equal_a_full_replay(rules, seed):
    *_, table = random_fight(
        rules, seed, 150, secret_ids=["lurker"], whole=rules in ("hex", "brawl", "shove")
    )
    whole, random = table.timeline, Random(seed)
    for cut in random.sample(range(1, whole.seq), 4):
        past = loaded(whole.packed[:cut])
        timeline = resumed(past)
        assert timeline.snapshot() == past.snapshot()
        for packed in whole.packed[cut:]:
            commit = whole.commit(timeline.seq + 1)
            try:
                step = proposed_again(timeline, commit, table.dice_secret)
            except PastNotLoaded:
                assert commit.closed.command["do"] == "undo"
                timeline.prepend(past)
                step = proposed_again(timeline, commit, table.dice_secret)
            assert step.commit.hash == commit.hash
            timeline.read(packed)
        assert timeline.snapshot() == whole.snapshot()
        if timeline.base:
            timeline.prepend(past)
        assert timeline.packed == whole.packed
        assert all(timeline.at(seq) == whole.at(seq) for seq in (1, cut, cut + 1, whole.seq))


def test_someone_removed_from_a_prepared_fight_keeps_his_whole_sheet():
    table = FightDriver(
        "hex", {"name": "Imp", "side": "foes", "hp": 3, "weight": 20}, start=False, prepared=True
    )
    table.do("remove", actor="imp")
    assert resumed(table.timeline).fight == table.fight


def test_nothing_is_guessed_of_the_commits_before_a_snapshot():
    table = duel().do("overbear", **BLOW, rolls=[15, 1], id="once")
    past, table.timeline = table.timeline, resumed(table.timeline)
    timeline = table.timeline
    for needs_the_past in (
        lambda: table.attempt("overbear", **BLOW, rolls=[15, 1], id="once"),
        lambda: table.attempt("undo"),
        lambda: timeline.at(3),
        lambda: timeline.commit(4),
        lambda: next(timeline.steps()),
        lambda: timeline.packed,
    ):
        with pytest.raises(PastNotLoaded):
            needs_the_past()
    table.do("say", text="New.", id="new")
    timeline.prepend(past)
    assert table.attempt("overbear", **BLOW, rolls=[15, 1], id="once") == Repeat(4)
    assert table.attempt("say", text="New.", id="new") == Repeat(5)
    assert table.do("undo").fight.game == timeline.at(3).game


def test_a_players_talk_is_counted_across_a_snapshot(monkeypatch):
    monkeypatch.setattr(limits, "SAFE_TALK_KIB", 0)
    monkeypatch.setattr(limits, "SEAT_TALK_MIB", 3_000 / 2**20)
    table = duel()
    seat = table.seat("Ann")
    table.do("say", text="a" * 600, seat=seat)
    table.timeline = resumed(table.timeline)
    assert table.refuses("say", text="a" * 600, seat=seat).code == "limit"


def test_a_snapshot_that_the_log_does_not_lead_to_is_found_out():
    past = duel().timeline
    snapshot = past.snapshot()
    healed = replace(snapshot.fight, game=snapshot.fight.game.changing("dray", hp=99))
    with pytest.raises(WrongSnapshot):
        Timeline.resumed(replace(snapshot, fight=healed)).prepend(past)


def test_a_snapshot_that_cannot_be_read_is_none():
    packed = pack_snapshot(duel().timeline.snapshot())
    for unreadable in (b"", packed[:-9], packed.replace(b"hex", b"xeh"), packed.replace(b"draws", b"drows")):
        assert unpack_snapshot(unreadable, RULE_SETS) is None
