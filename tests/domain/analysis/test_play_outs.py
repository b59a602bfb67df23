"""A play-out takes short cuts round the log and the lists of moves. None of them may change what happens."""

import dataclasses
from random import Random

import pytest
from msgspec import to_builtins
from msgspec.structs import replace

from overbear_domain.analysis import simulation
from overbear_domain.analysis.bots import bot_command, next_move
from overbear_domain.analysis.simulation import dice_source, play_out
from overbear_domain.dice.sources import Dice
from overbear_domain.fight.decide.choices import moves
from overbear_domain.fight.decide.dispatch import decide
from overbear_domain.fight.decide.trial import refusal_of
from overbear_domain.fight.model.commands import Action, Joint
from overbear_domain.fight.model.commit import Step
from overbear_domain.rulesets.adnd.commands import Use
from overbear_domain.rulesets.registry import RULE_SETS, samples
from overbear_domain.seats import BOT
from tests.support.fight import GM, FightDriver
from tests.support.five_against_nine import roster
from tests.support.random_play import random_fight

LINE_UPS = {
    **{rules: (rules, roster(rules), None) for rules in RULE_SETS},
    **{f"{rules} apart": (rules, roster(rules, apart=True), None) for rules in ("hex", "shove")},
    **{id: (each.rules, each.combatants, each.options) for id, each in samples().items()},
}


def set_up(name):
    rules, sheets, options = LINE_UPS[name]
    table = FightDriver(rules, *[sheet | {"hidden": False} for sheet in sheets], options=options, start=False)
    for side in table.view()["sides"]:
        table.send({"do": "assign", "side": side, "seat": BOT})
    return table


def send(table, command, seat, random):
    """Rolls each die as the table asks for it."""
    faces = []
    while not isinstance(outcome := table.send(command, faces, seat), Step):
        assert outcome.code == "needs_roll", outcome
        faces += [random.randint(1, outcome.sides) for _ in range(outcome.count)]


def is_listed(fight, command):
    """A list leaves the choice of helpers to the player, and has a power only as aimed at someone."""
    if not isinstance(command, Action) or (isinstance(command, Use) and command.target is None):
        return True
    for move in moves(fight, GM, command.actor):
        if type(move.command) is type(command) and isinstance(command, Joint):
            if move.command.target == command.target and set(command.allies) <= set(move.allies):
                return True
        elif move.command == command and not move.refused:
            return True
    return False


@pytest.mark.parametrize("name", LINE_UPS)
def test_a_play_out_is_the_fight_that_a_table_has_with_the_same_dice(name, monkeypatch):
    executions = []

    def watched(*arguments):
        executions.append(decide(*arguments))
        return executions[-1]

    monkeypatch.setattr(simulation, "decide", watched)
    # Of three, the last begins as an earlier one did or as none did, and either must do.
    *_, result = play_out(set_up(name).fight, range(3), seed=5)

    table, random = set_up(name), Random("5/2")
    send(table, {"do": "start"}, "gm", random)
    while not table.view().get("victor"):
        last_round = table.turn[0]
        assert is_listed(table.fight, next_move(table.fight, table.fight.game.combatants))
        send(table, bot_command(table.fight), "gm", random)
    assert table.fight.game == executions[-1].game
    assert (result.victor, result.rounds) == (table.view()["victor"], last_round)


@pytest.mark.parametrize("rules", ["hex", "shove"])
def test_the_sides_close_in_once_for_all_the_play_outs_that_begin_alike(rules, monkeypatch):
    fight, decided = set_up(f"{rules} apart").fight, []
    monkeypatch.setattr(simulation, "decide", lambda *arguments: decided.append(1) or decide(*arguments))
    one_by_one = [next(play_out(fight, range(number, number + 1), seed=1)) for number in range(6)]
    commands, decided[:] = len(decided), []
    assert list(play_out(fight, range(6), seed=1)) == one_by_one
    assert len(decided) <= commands - 4 * len(fight.game.combatants)


def moments(rules, seed, whole):
    """Of a fight that the GM meddles in, with some hidden, and the bots given all but one player's own."""
    for table in random_fight(rules, seed, steps=120, secret_ids=["spy"], whole=whole):
        fight = table.fight
        owners = dict.fromkeys(fight.game.combatants, BOT) | {"c2": "p1"}
        fight = replace(fight, membership=replace(fight.membership, owners=owners))
        if command := next_move(fight, fight.membership.played_by_bots()):
            yield fight, command


@pytest.mark.parametrize("whole", [False, True])
@pytest.mark.parametrize("rules", RULE_SETS)
def test_whatever_the_gm_has_done_a_bots_move_is_legal_and_no_check_is_spared_that_matters(rules, whole):
    thorough, verbs = dataclasses.replace(RULE_SETS[rules], inert=lambda _: ()), set()
    for seed in range(3):
        for number, (fight, command) in enumerate(moments(rules, seed, whole)):
            assert refusal_of(fight, BOT, command) is None, command
            quick, slow = (
                decide(each, BOT, command, Dice(dice_source(Random(number))))
                for each in (fight, replace(fight, rules=thorough))
            )
            assert quick.events == slow.events
            verbs.add(to_builtins(command)["do"])
    assert len(verbs) >= 3


def test_a_play_outs_dice_are_those_of_the_standard_library():
    face, random = dice_source(Random(1)), Random(1)
    dice = [1, 2, 3, 4, 6, 8, 10, 12, 20, 100] * 50
    assert [face(sides, False) for sides in dice] == [random.randint(1, sides) for sides in dice]
