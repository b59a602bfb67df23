import pytest

from overbear_domain.analysis.bots import bot_command
from overbear_domain.analysis.simulation import muster, play_out, simulate, summarise
from overbear_domain.analysis.summary import Result
from overbear_domain.fight.model.commit import Step
from overbear_domain.refusal import Refused
from overbear_domain.rulesets.registry import RULE_SETS, rule_set, samples
from tests.support.fight import FightDriver
from tests.support.hex import caitlyn, combatant, dray, duel
from tests.support.random_play import random_fight
from tests.support.rule_sets import EVERY_RULE_SET, toy_registered  # noqa: F401


def mustered(sample):
    return muster(rule_set(sample.rules), sample.combatants, sample.options)


@pytest.mark.parametrize("id", samples())
def test_bots_play_each_sample_to_the_last_blow_and_then_leave_off(id):
    sample = samples()[id]
    fight = FightDriver(sample.rules, options=sample.options)
    for command in sample.commands():
        assert isinstance(fight.send(command), Step)
    for side in fight.view()["sides"]:
        fight.send({"do": "assign", "side": side, "seat": "bot"})
    fight.do("start", rolls=None)
    while command := bot_command(fight.fight):
        assert isinstance(fight.send(command, seat="bot"), Step)
        assert fight.turn[0] < 100
    assert fight.view(None)["victor"] in fight.view()["sides"]


@pytest.mark.slow
@pytest.mark.parametrize("rules", RULE_SETS)
def test_bots_finish_a_thousand_fights(rules):
    smallest = min(RULE_SETS[rules].samples, key=lambda sample: len(sample.combatants))
    summary = simulate(mustered(smallest), 1000, seed=1)
    assert summary.undecided == 0
    assert all(side.wins > 0 for side in summary.sides.values())


@pytest.mark.parametrize("rules", EVERY_RULE_SET)
def test_bots_can_take_over_from_any_moment(rules):
    played = 0
    for number, table in enumerate(random_fight(rules, seed=3, steps=100)):
        if number % 20 == 0 and len(table.view()["sides"]) > 1:
            played += len(list(play_out(table.fight, range(1), seed=number)))
    assert played >= 3


def test_a_bot_plays_only_its_own_and_does_not_see_through_an_ambush():
    fight = duel(caitlyn(), dray(at="0101"), combatant("spy", "foes", "0418", hidden=True))
    assert bot_command(fight.fight) is None
    fight.send({"do": "assign", "actor": "caitlyn", "seat": "bot"})
    assert bot_command(fight.fight)["do"] == "move"
    assert fight.refuses("say", text="Beep.", seat="bot").code == "forbidden"


def test_the_same_seed_gives_the_same_fights_however_the_work_is_split():
    fight = mustered(samples()["duel"])
    whole = list(play_out(fight, range(20), seed=7))
    assert whole == [*play_out(fight, range(8), seed=7), *play_out(fight, range(8, 20), seed=7)]
    assert whole != list(play_out(fight, range(20), seed=8))


def test_the_interval_is_wilsons():
    results = [Result("party", 3)] * 81 + [Result("foes", 5)] * 182
    party = summarise(mustered(samples()["duel"]), results, seed=0).sides["party"]
    assert (party.wins, party.low, party.high) == (81, 0.2553, 0.3662)


def test_one_side_alone_is_no_fight():
    with pytest.raises(Refused, match="two sides"):
        simulate(muster(rule_set("hex"), [caitlyn()]), 1, seed=0)
