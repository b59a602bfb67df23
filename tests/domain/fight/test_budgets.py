"""The limits on a fight as a whole, none of which touches a fight that is already stored."""

from fractions import Fraction

import pytest

from overbear_domain import limits
from overbear_domain.fight.decide.odds import odds
from overbear_domain.fight.model.commit import Step
from overbear_domain.timeline import CHECKPOINT_BYTES, Timeline
from tests.support.fight import GM, FightDriver
from tests.support.hex import duel
from tests.support.sample_fight import audited, exported

SPAM = "🎲" * limits.TEXT_LENGTH


def lines_taken(fight, seat, text=SPAM):
    return sum(isinstance(fight.attempt("say", seat=seat, text=text), Step) for _ in range(40))


def test_a_player_who_has_used_up_his_talk_silences_nobody_else_and_can_still_play(monkeypatch):
    monkeypatch.setattr(limits, "SEAT_TALK_MIB", 1)
    fight = duel()
    loud, quiet = fight.seat("Loud", "caitlyn"), fight.seat("Quiet")
    assert lines_taken(fight, loud) == 32

    stored, fight.timeline = fight.timeline.packed, Timeline()
    for packed in stored:
        fight.timeline.read(packed)
    assert fight.refuses("say", seat=loud, text=SPAM).code == "limit"
    fight.do("say", seat=quiet, text=SPAM).do("say", text=SPAM).do("end_turn", seat=loud, actor="caitlyn")


def test_many_seats_share_a_budget_that_leaves_each_a_little_and_comes_back_with_unseating(monkeypatch):
    monkeypatch.setattr(limits, "PLAYERS_TALK_MIB", 1)
    fight = duel()
    stranger, friend = fight.seat("Stranger"), fight.seat("Friend")
    assert (lines_taken(fight, stranger), lines_taken(fight, friend)) == (33, 2)
    fight.send({"do": "unseat", "seat": stranger})
    fight.do("say", seat=friend, text=SPAM)


@pytest.mark.parametrize("limit", ["COMMITS", "LOG_MIB"])
def test_the_gm_can_shut_people_out_of_a_full_fight(monkeypatch, limit):
    fight = duel()
    seat = fight.seat("Stranger")
    monkeypatch.setattr(limits, limit, 0)
    assert fight.refuses("say", text="Hello?").code == "limit"
    assert isinstance(fight.send({"do": "unseat", "seat": seat}), Step)
    fight.do("reissue", link="player")


def crowd(count, **fields):
    return [
        {"id": f"c{n}", "name": f"C{n}", "side": "a", "hp": 5, "at": "A1", **fields} for n in range(count)
    ]


def test_a_fight_has_only_so_many_sides_and_a_stored_one_with_more_plays_on(monkeypatch):
    sheets = [each | {"side": each["id"]} for each in crowd(limits.SIDES + 2)]
    assert FightDriver("shove").refuses("add", combatants=sheets).code == "limit"
    with monkeypatch.context() as earlier:
        earlier.setattr(limits, "SIDES", 500)
        fight = FightDriver("shove", *sheets)
    assert fight.refuses("edit", actor="c0", set={"side": "another"}).code == "limit"
    fight.do("edit", actor="c0", set={"side": "c1"})
    assert audited(exported(fight, "jsonl")).fault is None


def test_links_have_a_total():
    fight = FightDriver("shove", *crowd(120), start=False)
    for n in range(120):
        outcome = fight.attempt(
            "edit", actor=f"c{n}", set={"engaged": [f"c{m}" for m in range(120) if m != n]}
        )
        if not isinstance(outcome, Step):
            break
    assert outcome.message == "A fight holds 5,000 links at most, on everyone together."
    fight.do("edit", actor="c0", set={"engaged": []})


def test_effects_have_a_total():
    fight = FightDriver("shove", *crowd(41), start=False)
    for n in range(limits.ALL_EFFECTS):
        fight.do("effect", actor=f"c{n % 40}", name=f"Spell {n}")
    assert fight.refuses("effect", actor="c40", name="One more").code == "limit"


def test_only_so_many_players_have_a_hidden_combatant_whether_by_assigning_hiding_or_undoing():
    most = limits.HIDDEN_PLAYERS
    fight = FightDriver("shove", *crowd(most + 1, hidden=True), start=False)
    for n in range(most):
        fight.seat(f"Player {n}", f"c{n}")
    last, seat = f"c{most}", fight.seat("One more")
    assert fight.send({"do": "assign", "actor": last, "seat": seat}).code == "limit"
    fight.do("edit", actor=last, set={"hidden": False}).send({"do": "assign", "actor": last, "seat": seat})
    assert fight.refuses("edit", actor=last, set={"hidden": True}).code == "limit"
    assert fight.refuses("undo").code == "limit"
    fight.do("edit", actor="c0", set={"hidden": False}).do("edit", actor=last, set={"hidden": True})


def test_reaching_a_moment_replays_only_so_many_bytes(monkeypatch):
    fight = duel()
    for _ in range(20):
        fight.do("say", text=SPAM)
    replayed, replay = [], fight.timeline._replay
    monkeypatch.setattr(fight.timeline, "_replay", lambda *step: replayed.append(step[1]) or replay(*step))
    fight.timeline.at(fight.timeline.seq - 1)
    assert sum(map(len, replayed)) <= CHECKPOINT_BYTES


@pytest.mark.parametrize("rules", ["hex", "brawl"])
def test_the_odds_of_a_vast_weapon_give_its_range_and_no_chart(rules):
    def odds_with(damage):
        ana, bo = ({"name": name, "side": name, "hp": 9} for name in ("Ana", "Bo"))
        if rules == "hex":
            ana, bo = ana | {"at": "0101", "weight": 99}, bo | {"at": "0102", "weight": 99}
        fight = FightDriver(rules, ana | {"damage": damage}, bo).fight
        return odds(fight, GM, {"do": "attack", "actor": "ana", "target": "bo"})

    vast = odds_with("100d1000+5")
    assert (vast["chance"], vast["outcomes"]) == ("11/20", [])
    assert vast["note"].startswith("A hit does from 105 to 100,005 damage")
    assert sum(Fraction(chance) for _, chance in odds_with("100d6")["outcomes"][0]["chances"]) == 1
