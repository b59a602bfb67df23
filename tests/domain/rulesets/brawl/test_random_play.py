"""What must hold of piles and wounds after anything that players and the GM can do; and the bot."""

from collections import Counter
from random import Random

import pytest

from overbear_domain.analysis.bots import bot_command
from overbear_domain.fight.model.commit import Step
from overbear_domain.refusal import Refusal
from overbear_domain.rulesets.brawl import BRAWL
from overbear_domain.rulesets.brawl.samples import TAPROOM
from overbear_domain.rulesets.brawl.state import STAGES
from tests.support.fight import FightDriver, playing_on

EAGERNESS = {"overbear": 12, "wrestle": 3, "press": 20, "bind": 20, "join_pile": 6, "break_free": 6}


def random_sheet(random, side):
    return {
        "name": f"Fighter {random.randrange(10**6)}",
        "side": side,
        "hp": random.randint(3, 30),
        "str": random.randint(3, 19),
        "dex": 16,
        "size": random.choice(["S", "M", "M", "L"]),
        "weapon_size": random.choice("SM"),
        "attacks": random.choice([1, 1, 2, "3/2"]),
        "hidden": random.random() < 0.15,
    }


def meddling(random, view):
    tangled = [id for id, each in view["combatants"].items() if each["pile"] or each["holding"]]
    rush = view["board"]["rush"]
    actor = random.choice(
        [rush["target"], *rush["attackers"]] if rush else tangled or list(view["combatants"])
    )
    edits = [
        {"side": random.choice("abc")},
        {"size": random.choice(["S", "VL"])},
        {"hp": random.randint(-12, 30)},
        {"temporary": random.randint(0, 5)},
        {"bound_limbs": random.randint(0, 4)},
        {"attacks": random.randint(1, 3)},
        {"hidden": random.random() < 0.5},
        {"conditions": random.sample(BRAWL.conditions, random.randint(0, 2))},
    ]
    return random.choice(
        [
            *[{"do": "edit", "actor": actor, "set": edit} for edit in edits],
            {"do": random.choice(["heal", "damage"]), "actor": actor, "amount": random.randint(1, 15)},
            {"do": "remove" if len(view["combatants"]) > 4 else "copy", "actor": actor},
            {"do": "reorder", "order": random.sample(view["sides"], len(view["sides"]))},
            {"do": random.choice(["undo", "end_turn"])},
        ]
    )


def check_invariants(view):
    everyone = view["combatants"]
    for id, each in everyone.items():
        assert 0 <= each["temporary"] <= each["max_hp"] - each["hp"]
        assert [stage for stage in STAGES if stage in each["conditions"]] == (
            [each["pile"]["stage"]] if each["pile"] else []
        )
        if each["holding"]:
            assert everyone[each["holding"]]["pile"]["members"].count(id) == 1
            assert each["conditions"] == [] and each["pile"] is None
        if each["pile"]:
            members = [everyone[member] for member in each["pile"]["members"]]
            assert {member["holding"] for member in members} == {id}
            assert len({member["side"] for member in members} - {each["side"]}) == 1
            assert len(each["conditions"]) == 1
    assert view["choices"] or view["stalled"], "a dead end"


@pytest.mark.rule("B10", "B17", "B18", "C3")
@pytest.mark.parametrize("seed", range(12))
def test_piles_stay_sound_and_every_choice_has_a_move_that_is_accepted(seed):
    random = Random(seed)
    table = FightDriver("brawl", *[random_sheet(random, side) for side in "aaaabbc"], secret=bytes([seed]))
    for _ in range(200):
        view = table.view()
        check_invariants(view)
        if not view["choices"] or random.random() < 0.2:
            table.send(meddling(random, view), rolls=None)
            continue
        actor = random.choice(list(view["choices"]))
        legal = [move["command"] for move in playing_on(table.moves(actor))]
        assert {command["do"] for command in legal} == set(view["choices"][actor])
        (command,) = random.choices(legal, [EAGERNESS.get(command["do"], 1) for command in legal])
        assert isinstance(table.send(command, rolls=None), Step)


def test_bots_finish_the_sample_and_use_every_step_of_the_pile_on():
    verbs = Counter()
    for seed in range(12):
        table = FightDriver("brawl", *TAPROOM.combatants, secret=bytes([seed]))
        for side in table.view()["sides"]:
            table.send({"do": "assign", "side": side, "seat": "bot"})
        while command := bot_command(table.fight):
            assert not isinstance(table.send(command, seat="bot"), Refusal)
            assert table.turn[0] < 100
            verbs[command["do"]] += 1
        assert table.view()["victor"]
    assert verbs.keys() >= {
        "overbear",
        "swipe",
        "break_free",
        "press",
        "bind",
        "join_pile",
        "punch",
        "attack",
    }
