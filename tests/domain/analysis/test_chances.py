"""The graph of chances, and its turning points."""

from fractions import Fraction
from random import Random

import pytest
from msgspec.structs import replace

from overbear_domain.analysis.chances import moments
from overbear_domain.analysis.chances.graph import Estimate
from overbear_domain.analysis.chances.moments import Course, course_of
from overbear_domain.analysis.chances.public import why_withheld
from overbear_domain.analysis.chances.survey import Survey
from overbear_domain.fight.decide.creation import fork_command
from overbear_domain.rulesets.registry import RULE_SETS
from overbear_domain.timeline import Timeline
from tests.support.fight import FightDriver
from tests.support.five_against_nine import roster
from tests.support.graphs import graph_of
from tests.support.hex import caitlyn, combatant, dray, duel

FRAIL = {"hp": 1, "damage": "1d6"}


def sudden_death(**caitlyns):
    """Whoever hits first wins."""
    return duel(caitlyn(**FRAIL | caitlyns), dray(**FRAIL))


def strike(fight, *rolls):
    return fight.do("attack", actor="caitlyn", target="dray", rolls=rolls)


def seqs(fight, is_public=False):
    return [moment.seq for moment in course_of(fight.timeline, is_public=is_public).moments]


def test_a_lucky_blow_is_put_down_to_the_dice():
    fight = sudden_death()
    hit = float(Fraction(fight.odds("attack", actor="caitlyn", target="dray")["chance"]))
    graph = graph_of(strike(fight, 20, 6))
    (turn,) = graph.turning_points
    assert (turn.seq, turn.side, turn.after, turn.cause) == (4, "party", 1, "move")
    # She strikes first, and each hits as often as the other.
    assert turn.chosen == pytest.approx(1 / (2 - hit), abs=0.07)
    assert turn.words.startswith("Round 1: Caitlyn hits Dray")
    assert turn.words.endswith(f", {int(100 * turn.before + 0.5)}% to 100% for party.")
    assert turn.why.startswith("It was the dice")
    assert [(point.chances["party"], point.margin > 0) for point in graph.points] == [
        (turn.before, True),
        (1, False),
    ]


def test_giving_up_is_put_down_to_the_choice():
    (turn,) = graph_of(sudden_death().do("surrender", actor="caitlyn")).turning_points
    assert (turn.side, turn.chosen, turn.after, turn.cause) == ("foes", 1, 1, "choice")


def test_a_poor_choice_is_told_apart_from_its_dice():
    weakling = combatant("rat", "foes", "0418", hp=5, thac0=30, damage="1d2")
    killer = dray(hp=1, thac0=1, damage="1d6")
    fight = duel(caitlyn(**FRAIL, thac0=1), killer, weakling)
    (turn,) = graph_of(fight.do("attack", actor="caitlyn", target="rat", rolls=[20, 6])).turning_points
    assert turn.side == "foes" and turn.before < 0.3 and turn.chosen > 0.8
    assert turn.why.startswith("It was the choice")


def test_reinforcements_are_the_gms_doing_and_may_be_a_third_side():
    ogre = combatant("ogre", "ogres", "0420", hp=40, thac0=5, damage="2d6")
    graph = graph_of(sudden_death().do("add", combatants=[ogre]))
    assert [list(point.chances) for point in graph.points] == [["party", "foes"], ["party", "foes", "ogres"]]
    (turn,) = graph.turning_points
    assert (turn.side, turn.before, turn.chosen, turn.why) == ("ogres", 0, None, "It was the GM's doing.")


def test_undone_moves_and_talk_are_no_part_of_it():
    fight = strike(sudden_death(), 20, 6).do("say", text="Oops").do("undo")
    assert seqs(strike(fight, 2)) == [3, 7]
    assert "hits" not in "".join(each.words for each in graph_of(fight).turning_points)
    assert seqs(sudden_death().do("undo")) == []


def test_a_declared_result_does_not_bend_the_line():
    fight = sudden_death()
    graph = graph_of(fight)
    assert graph_of(fight.do("finish", result="win", side="foes")) == graph


def test_a_forks_graph_begins_at_its_first_commit():
    original = sudden_death()
    fork = FightDriver("hex")
    fork.timeline = Timeline()
    fork.send(fork_command(original.fight, "fork"), rolls=None, seat="server")
    (point,), (same,) = graph_of(fork).points, graph_of(original).points
    assert (point.seq, point.round, point.chances) == (1, 1, same.chances)


def test_a_longer_fight_uses_what_was_done_and_gets_the_same_graph():
    fight, estimates = strike(sudden_death(), 2), {}
    graph_of(fight, estimates=estimates)
    done = estimates.copy()
    extended = graph_of(fight.do("damage", actor="dray", amount=5), estimates=estimates)
    assert all(estimates[key] is done[key] for key in done)
    assert extended == graph_of(fight)


def test_noise_is_not_named_as_a_turning_point():
    """The worst case: an even fight whose neighbouring estimates have nothing in common."""
    moment = course_of(sudden_death().timeline, is_public=False).moments[0]
    course = Course([replace(moment, seq=n, key=str(n), is_next=True) for n in range(100)], 2)
    random, named = Random(1), 0
    for _ in range(40):
        estimates = {}
        while (survey := Survey(course, estimates)).wanted:
            for sample in survey.wanted:
                so_far = estimates.get(sample.key, Estimate())
                more = random.choices(["party", "foes"], k=sample.fights - so_far.fights)
                estimates[sample.key] = so_far.adding(more)
        assert any(key.endswith("check") for key in estimates)
        named += len(survey.graph().turning_points)
    assert named == 0


def test_a_long_fight_is_thinned_but_keeps_its_key_moments(monkeypatch):
    monkeypatch.setattr(moments, "MOST_MOMENTS", 16)
    fight = sudden_death()
    for _ in range(41):
        fight.do("end_turn")
    fight.do("damage", actor="dray", amount=2)
    blow = fight.timeline.seq
    for _ in range(41):
        fight.do("end_turn", rolls=None)
    assert len(seqs(fight)) <= 16 and seqs(fight)[-1] == fight.timeline.seq
    assert blow in [each.seq for each in graph_of(fight).turning_points]


def test_the_public_is_told_why_it_has_no_graph():
    fight = sudden_death()
    fight.seat("Ann", "caitlyn")
    assert why_withheld(fight.fight) == ("under_way", "closed_sheets")
    assert why_withheld(fight.do("show_chances").fight) == ("closed_sheets",)
    assert why_withheld(fight.do("edit", actor="dray", set={"open": True}).fight) == ()
    fight.do("add", combatants=[combatant("spy", "foes", "0101", hidden=True)])
    assert why_withheld(fight.fight) == ()
    assert why_withheld(fight.do("show_chances", shown=False).fight) == ("under_way",)
    assert why_withheld(fight.do("finish").fight) == ()


def test_the_publics_graph_begins_when_the_sheets_are_opened_and_meets_an_ambush_when_it_does():
    fight = sudden_death().do("configure", open_sheets=True)
    fight.do("add", combatants=[combatant("ogre", "foes", "0420", hp=40, thac0=5, hidden=True)])
    *_, ogre = fight.view()["combatants"]
    fight.do("edit", actor=ogre, set={"hidden": False})
    assert (seqs(fight), seqs(fight, is_public=True)) == ([3, 4, 5, 6], [4, 6])
    assert [each.seq for each in graph_of(fight).turning_points] == [5]
    (ambush,) = graph_of(fight, is_public=True).turning_points
    assert ambush.words.startswith("Round 1: Ogre appears!")


@pytest.mark.parametrize("rules", RULE_SETS)
@pytest.mark.parametrize("place", range(3))
def test_the_publics_positions_are_the_same_with_a_hidden_side_as_with_none(rules, place):
    def public_course(has_spy):
        sheets, order = roster(rules), ["party", "orcs"]
        fight = FightDriver(rules, sheets[0], sheets[-1], start=False).do("configure", open_sheets=True)
        if has_spy:
            far = {"at": {"hex": "0120", "shove": "E7"}[rules]} if rules != "brawl" else {}
            fight.do("add", combatants=[sheets[6] | {"side": "spies", "hidden": True, **far}])
            order.insert(place, "spies")
        fight.do("start", order=order)
        for _ in range(5):
            while fight.fight.game.turn.side == "spies":
                fight.do("end_turn")
            fight.do("end_turn", actor={"party": "fighter", "orcs": "chief"}[fight.fight.game.turn.side])
        while fight.fight.game.turn.side == "spies":
            fight.do("end_turn")
        return [(each.round, each.key) for each in course_of(fight.timeline, is_public=True).moments]

    assert public_course(has_spy=True) == public_course(has_spy=False)
