"""Most commits hold what the GM was shown only as what it adds to the public's. Both verifiers rebuild it."""

import json
from copy import deepcopy

import pytest

from overbear_domain.rulesets.registry import RULE_SETS
from tests.clients.web.audit.test_verifier import agreed
from tests.golden.recorded import content, log_of
from tests.support.fight import FightDriver
from tests.support.forgeries import other_than, places
from tests.support.hex import caitlyn, dray
from tests.support.random_play import random_fight
from tests.support.sample_fight import lines_of, rehashed


def critical_overbear():
    """A replay for the GM, whose last commit has a chain of d20s, a push and a wound to a closed sheet."""
    table = FightDriver("hex", caitlyn(), dray(hp=90), options={"critical_chain": True})
    table.do("overbear", actor="caitlyn", target="dray", rolls=[20, 5, 1])
    log = lines_of(table, "gm", for_replay=True)
    closed = log[-1]["closed"]
    assert closed.keys() & {"told", "patch", "with_figures", "further_patch"} == {
        "with_figures",
        "further_patch",
    }
    assert "chain" in closed["events"][0]
    return log


@pytest.mark.parametrize("rules", RULE_SETS)
async def test_they_agree_on_honest_play_with_closed_sheets(page, rules):
    *_, table = random_fight(rules, 0, steps=60)
    for for_replay in (False, True):
        log = lines_of(table, "gm", for_replay)
        assert any("with_figures" in line["closed"] for line in log[1:])
        assert (await agreed(page, log))["fault"] is None


async def test_no_part_of_what_he_is_shown_can_be_changed(page):
    honest = critical_overbear()
    assert (await agreed(page, honest))["fault"] is None
    for number, _ in enumerate(places(honest[-1]["shown"])):
        log = deepcopy(honest)
        container, key = list(places(log[-1]["shown"]))[number]
        container[key] = other_than(container[key])[0]
        assert (await agreed(page, rehashed(log)))["fault"]["seq"] == log[-1]["seq"], key


@pytest.mark.parametrize("field", ["with_figures", "further_patch"])
async def test_neither_may_come_before_the_first_whole_view(page, field):
    old = content(log_of("1.0.0-complete", "hex-tour", "gm"))
    log = [json.loads(line) for line in old.splitlines()[:6]]
    log[-1]["closed"][field] = critical_overbear()[-1]["closed"][field]
    assert "no commit has given whole" in (await agreed(page, rehashed(log)))["fault"]["problem"]
