from statistics import mean, median

from hypothesis import given
from hypothesis import strategies as st

from overbear_domain.analysis.simulation import muster, play_out
from overbear_domain.analysis.summary import Result, Tally
from overbear_domain.rulesets.registry import rule_set
from tests.support.hex import caitlyn, combatant, dray

DUEL = muster(rule_set("hex"), [caitlyn(), dray()])


def summary_of(results):
    tally = Tally(DUEL, seed=0, party=["caitlyn"])
    tally.add(results)
    return tally.summary()


@given(st.lists(st.integers(1, 100), min_size=1))
def test_the_rounds_are_those_of_the_whole_list(lengths):
    rounds = summary_of(Result("party", each) for each in lengths).rounds
    assert (rounds.median, rounds.least, rounds.most) == (median(lengths), min(lengths), max(lengths))
    assert abs(rounds.mean - mean(lengths)) < 0.0051
    assert sum(rounds.low <= each <= rounds.high for each in lengths) >= 0.8 * len(lengths)


def test_only_the_partys_own_losses_count():
    hers, his = frozenset({"caitlyn"}), frozenset({"dray"})
    results = [Result("party", 1, his, his), Result("party", 1, hers | his), Result("foes", 1, hers, hers)]
    party = summary_of([*results, Result(None, 100)]).party
    assert (party.wins.fights, party.down.fights, party.dead.fights) == (2, 2, 1)


def test_one_who_is_down_already_does_not_go_down_again():
    fallen = combatant("old", "party", "0101", hp=0, max_hp=9)
    fight = muster(rule_set("hex"), [caitlyn(), fallen, dray()])
    for result in play_out(fight, range(10), seed=1):
        assert result.downed == {"dray" if result.victor == "party" else "caitlyn"}
