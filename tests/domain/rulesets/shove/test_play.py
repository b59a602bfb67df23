"""Whole fights: bots, and what must hold however the game is played."""

import pytest

from overbear_domain.analysis.bots import bot_command
from overbear_domain.analysis.simulation import muster, simulate
from overbear_domain.rulesets.shove import SHOVE
from overbear_domain.rulesets.shove.samples import SHIELD_WALL
from overbear_domain.rulesets.shove.state import linked
from tests.support.random_play import random_fight
from tests.support.shove import field, holding


@pytest.mark.rule("S2", "S9", "C5")
@pytest.mark.parametrize("seed", range(100, 106))
def test_links_impact_and_pressure_stay_sound_under_random_play(seed):
    for table in random_fight("shove", seed, steps=150, secret_ids=("lurker",)):
        game = table.fight.game
        for combatant in game.combatants.values():
            assert combatant.engaged == tuple(sorted(set(combatant.engaged) - {combatant.id}))
            for other in linked(game, combatant):
                assert combatant.id in other.engaged and other.at == combatant.at and not other.down
            assert {*combatant.pressure, *combatant.pressure_next} <= game.combatants.keys()
            assert combatant.displaced or not combatant.recovering
        holders = [combatant for combatant in game.combatants.values() if combatant.impact]
        if (spending := game.board.spending) is None:
            assert not holders
        else:
            (actor,) = holders
            assert actor.id == spending.actor and actor.awake and actor.side == game.turn.side
            assert set(spending.involved) <= game.combatants.keys()


def bots_move(table):
    table.send({"do": "assign", "side": "party", "seat": "bot"})
    return bot_command(table.fight)


def test_a_bot_enlists_a_weak_ally_against_a_shield_wall():
    shield = {"shield": True, "engaged": ["guard"]}
    table = field(ana={"athletics": 4}, bo={}, guard={"hp": 5}, pike=shield, archer=shield)
    assert bots_move(table) == {"do": "shove", "actor": "ana", "target": "guard", "with": ("bo",)}


def test_a_bot_with_a_sword_strikes_and_one_out_of_range_closes_in():
    assert bots_move(field(ana={"melee": 6}, guard={"hp": 3}))["do"] == "strike"
    assert bots_move(field(ana={}, guard={"at": "E3"})) == {"do": "move", "actor": "ana", "to": "D3"}


def test_a_bot_spends_impact_on_a_finishing_blow_and_never_on_its_friends():
    assert bots_move(holding(1, guard={"hp": 1}))["effect"] == "damage"
    only_friends_involved = holding(1, bo={"engaged": ["guard"]}, pike={}).do("remove", actor="guard")
    assert bots_move(only_friends_involved) == {"do": "end_turn", "actor": "ana"}


def test_bots_finish_the_sample():
    assert simulate(muster(SHOVE, SHIELD_WALL.combatants, SHIELD_WALL.options), 15, seed=1).undecided == 0
