"""The report, on fights whose dice are in plain sight."""

from collections import Counter

import pytest

from overbear_domain.analysis.report.fortune import fortune, tails
from overbear_domain.analysis.report.luck import Attempt, luck, spread
from overbear_domain.analysis.report.totals import POINTS, report
from overbear_domain.dice.roll import Roll
from overbear_domain.rulesets.registry import RULE_SETS
from tests.support.fight import GM, SPECTATOR, FightDriver, as_json
from tests.support.sample_fight import LURKER, SampleFight, finished_fight

ANA = {"name": "Ana", "side": "party", "at": "0505", "hp": 20, "weight": 160, "thac0": 20, "attacks": 3}
ORC = {"name": "Orc", "side": "foes", "at": "0506", "hp": 30, "weight": 160, "ac": 9}


def three_blows():
    """Ana needs 11. She hits for 4 and misses, and a third blow is taken back."""
    table = FightDriver("hex", ANA | {"open": True}, ORC)
    table.do("attack", actor="ana", target="orc", rolls=[15, 4])
    table.do("attack", actor="ana", target="orc", rolls=[3])
    table.do("attack", actor="ana", target="orc", rolls=[16, 5])
    return table.do("say", text="Wait!").do("undo")


def test_it_adds_up_damage_hit_points_and_hits_and_leaves_out_what_was_undone():
    made = report(three_blows().timeline, GM)
    ana, orc = made.combatants
    assert (ana.dealt, ana.taken, orc.dealt, orc.taken, made.undone) == (4, 0, 0, 4, 1)
    assert orc.hit_points == ((2, 30), (4, 26))
    assert ana.luck.words == "1 hit in 2, where the odds predicted 1.0. Too few rolls to read much into."
    assert [(die.sides, sum(die.counts), die.typed) for die in made.dice] == [(20, 0, 2), (6, 0, 1)]


def test_a_closed_sheet_keeps_its_hit_points_and_the_odds_against_it():
    ana, orc = report(three_blows().timeline, SPECTATOR).combatants
    assert (orc.taken, orc.hit_points) == (4, ())
    assert (ana.luck.attempts, ana.luck.rated, ana.luck.expected) == (2, 0, 0)
    assert "The dice averaged 9.0, against 10.5" in ana.luck.words


@pytest.mark.parametrize("rules", RULE_SETS)
def test_the_gms_report_counts_every_die_that_the_server_rolled(rules):
    timeline = finished_fight(rules).timeline
    parts = [step.commit.closed for step in timeline.steps() if not step.commit.closed.typed]
    rolled = Counter((sides, face) for closed in parts for sides, face, _ in closed.dice)
    counts = {
        (die.sides, face): n for die in report(timeline, GM).dice for face, n in enumerate(die.counts, 1)
    }
    assert +Counter(counts) == rolled


def test_the_hidden_are_in_a_spectators_report_only_once_the_fight_is_published():
    sample = SampleFight()
    assert LURKER not in str(as_json(report(sample.timeline, SPECTATOR)))
    assert LURKER in str(as_json(report(sample.do("publish").timeline, SPECTATOR)))


def test_a_long_line_of_hit_points_is_thinned_and_keeps_its_ends():
    table = FightDriver("hex", ANA | {"hp": 5000}, ORC)
    for _ in range(POINTS + 50):
        table.do("damage", actor="ana", amount=1)
    points = report(table.timeline, GM).combatants[0].hit_points
    assert (len(points), points[0][1], points[-1][1]) == (POINTS, 5000, 5000 - POINTS - 50)


def test_victory_is_in_the_round_of_the_last_blow_however_long_play_goes_on():
    table = FightDriver("hex", ORC | {"hp": 1}, ANA | {"attacks": 1}).do("end_turn")
    table.do("attack", actor="ana", target="orc", rolls=[15, 4]).do("end_turn").do("end_turn")
    made = report(table.timeline, GM)
    assert (made.victor, made.round, table.turn[0]) == ("party", 1, 3)


@pytest.mark.parametrize("closing", [{"open": False}, {"hidden": True}])
def test_a_sheet_that_has_been_closed_has_no_figure(closing):
    table = FightDriver("hex", ANA, ORC | {"open": True}).do("damage", actor="orc", amount=9)
    table.do("edit", actor="orc", set=closing).do("damage", actor="orc", amount=23)
    assert report(table.timeline, SPECTATOR).combatants[1].hit_points == ()


def test_a_sheet_opened_between_a_wound_and_its_undoing_does_not_keep_the_wound():
    table = (
        FightDriver("hex", ANA, ORC).do("damage", actor="orc", amount=9).do("offer", actor="orc").do("undo")
    )
    assert [hp for _, hp in report(table.timeline, SPECTATOR).combatants[1].hit_points] == [30]


def test_whoever_takes_the_name_of_one_removed_has_a_row_of_his_own():
    table = FightDriver("hex", ANA, ORC).do("copy", actor="orc").do("damage", actor="orc-2", amount=9)
    table.do("remove", actor="orc-2").do("copy", actor="orc")
    rows = [(each.name, each.taken, each.removed) for each in report(table.timeline, GM).combatants[2:]]
    assert rows == [("Orc 2", 9, 6), ("Orc 2", 0, None)]


def test_the_same_rolls_get_the_same_verdict_whether_or_not_their_odds_are_known():
    table = FightDriver("hex", ANA | {"attacks": 5, "open": True}, ORC)
    for face in (2, 9, 4, 1, 6):
        table.do("attack", actor="ana", target="orc", rolls=[face])
    for viewer in (GM, SPECTATOR):
        words = report(table.timeline, viewer).combatants[0].luck.words
        assert words.endswith("Unlucky: fair dice fall so badly about once in 120 fights.")


def d20(face, chance="1/2", **fields):
    return Roll("Attack", 20, (face,), hit=face > 10, chance=chance, **fields)


def test_rolls_whose_odds_are_unknown_are_set_apart_from_the_rest():
    mixed = luck([Attempt(d20(11)), Attempt(d20(9, None)), Attempt(d20(9, None))])
    assert (mixed.attempts, mixed.rated, mixed.rated_hits, mixed.expected) == (3, 1, 1, 0.5)
    assert mixed.words.startswith("The odds of 2 rolls rest on a closed sheet. The others: 1 hit in 1, where")


def test_the_chance_of_a_run_is_exact_and_a_low_roll_under_is_a_good_one():
    assert tails([fortune(d20(1)), fortune(d20(2))]) == pytest.approx((3 / 400, 399 / 400))
    assert tails([fortune(d20(1, under=True))] * 2) == pytest.approx((1, 1 / 400))
    six, one = (Roll("Shove", 6, (face,), success=5) for face in (6, 1))
    assert tails([fortune(six, against=one)]) == pytest.approx((1, 2 / 9))


@pytest.mark.parametrize(
    ("faces", "words"),
    [
        ([20], "Too few rolls to read much into."),
        ([5, 9, 10], "Too few rolls to read much into."),
        ([4, 15] * 10, "The dice themselves show ordinary luck."),
        ([1, 1], "Unlucky: fair dice fall so badly about once in 400 fights."),
        ([18] * 40, "Lucky: fair dice fall so well less than once in 10,000 fights."),
    ],
)
def test_luck_is_called_luck_only_when_it_is_rare(faces, words):
    assert luck([Attempt(d20(face)) for face in faces]).words.endswith(words)


@pytest.mark.parametrize(
    ("counts", "words"),
    [
        ([0, 0, 0, 0, 0, 9], "9 rolls: too few to judge a d6 by. It takes 30 or more."),
        ([9, 11, 10, 12, 8, 10], "60 rolls, as even as a fair die's usually are."),
        # Chi-squared is 15.0, which five degrees of freedom pass one time in 96.
        ([5, 5, 10, 10, 10, 20], "60 rolls. A fair die falls this unevenly about once in 95 fights."),
    ],
)
def test_a_die_is_judged_only_on_enough_rolls(counts, words):
    assert spread(6, Counter(dict(enumerate(counts, 1))), 0).words == words
