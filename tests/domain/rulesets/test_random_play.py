"""What must hold in every rule set, whatever is thrown at it."""

from contextlib import suppress

import jsonpatch
import pytest

from overbear_domain.fight.decide.odds import odds
from overbear_domain.fight.projection.history import past_updates
from overbear_domain.fight.projection.view import view
from overbear_domain.refusal import Refused
from overbear_domain.timeline import Timeline
from tests.support.fight import as_json, viewer_of
from tests.support.random_play import random_fight
from tests.support.rule_sets import EVERY_RULE_SET, toy_registered  # noqa: F401
from tests.support.sample_fight import audited, exported

SEATS = ("gm", "p1", None)

pytestmark = [
    pytest.mark.parametrize("rules", EVERY_RULE_SET),
    pytest.mark.parametrize("seed", range(5)),
    pytest.mark.parametrize("whole", [False, True], ids=["plain", "whole"]),
]


def test_every_viewers_patches_lead_to_a_fresh_view(rules, seed, whole):
    views, seq = {}, 0
    for table in random_fight(rules, seed, steps=150, whole=whole):
        for seat in SEATS:
            if seat in views and table.timeline.seq > seq:
                patch = as_json(table.updates.of(seat).patch)
                assert jsonpatch.apply_patch(views[seat], patch, in_place=True) == table.view(seat)
            elif seat in views:
                assert views[seat] == table.view(seat), "a refusal changed something"
            else:
                views[seat] = table.view(seat)
        seq = table.timeline.seq


def test_replaying_the_log_gives_what_was_seen_live(rules, seed, whole):
    live = {}
    for table in random_fight(rules, seed, steps=150, whole=whole):
        live[table.timeline.seq] = table.fight, {seat: table.events(seat) for seat in SEATS}
    loaded = Timeline()
    for packed in table.timeline.packed:
        loaded.read(packed)
    for seq, (fight, _) in live.items():
        assert loaded.at(seq) == fight
    for seat in SEATS:
        replayed = {}
        for update in past_updates(loaded.steps(), viewer_of(seat)):
            jsonpatch.apply_patch(replayed, as_json(update.patch), in_place=True)
            if update.seq in live:
                fight, told = live[update.seq]
                assert replayed == as_json(view(fight, viewer_of(seat), live=False))
                assert as_json(update.events) == told[seat]


def test_there_is_always_something_to_do_and_each_choice_has_a_move(rules, seed, whole):
    for table in random_fight(rules, seed, steps=120, whole=whole):
        seen = table.view()
        assert seen["choices"] or seen["stalled"] or seen["status"] == "setup"
        for actor, verbs in list(seen["choices"].items())[:2]:
            assert {move["command"]["do"] for move in table.moves(actor) if can_make(table, move)} - {
                "flee",
                "surrender",
            } == {*verbs}


def can_make(table, move):
    """As it is listed, or once the GM names a player's character to help."""
    if "refused" not in move:
        return True
    for ally in move.get("allies", ()):
        with suppress(Refused):
            return bool(odds(table.fight, viewer_of("gm"), move["command"] | {"with": [ally]}))
    return False


def test_undoing_everything_restores_each_earlier_game_in_turn(rules, seed, whole):
    *_, table = random_fight(rules, seed, steps=120, whole=whole)
    undone = 0
    while seq := table.fight.latest.undoable:
        assert table.do("undo").fight.game == table.timeline.at(seq - 1).game
        undone += 1
    assert undone > 10
    assert (table.view()["combatants"], len(table.view()["seats"])) == ({}, 2)


def test_every_copy_of_the_log_passes_the_audit(rules, seed, whole):
    *_, table = random_fight(rules, seed, steps=120, secret_ids=("lurker",), whole=whole)
    for seat in ("gm", None):
        assert audited(exported(table, "jsonl", seat)).fault is None
