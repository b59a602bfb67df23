"""From each command of `hex` to its rule, to its odds and to its preview."""

from collections.abc import Iterable
from typing import assert_never

from overbear_domain.dice.odds import Odds
from overbear_domain.dice.sources import Dice
from overbear_domain.fight.model.commands import CommonAction, Flee, Improvise, Surrender
from overbear_domain.fight.model.events import Event
from overbear_domain.fight.model.sight import Sight
from overbear_domain.refusal import illegal
from overbear_domain.rulesets.adnd.arms import weapon_for
from overbear_domain.rulesets.adnd.commands import CallForSaves, check_modifier
from overbear_domain.rulesets.adnd.saves import call_for_saves
from overbear_domain.rulesets.hex import melee, movement, powers, previews
from overbear_domain.rulesets.hex.aim import take_aim
from overbear_domain.rulesets.hex.commands import (
    Attack,
    HexCommand,
    Overbear,
    Paint,
    Use,
    Walk,
    Walls,
    WorkDoor,
)
from overbear_domain.rulesets.hex.events import PointsSpent
from overbear_domain.rulesets.hex.hazards import hazard_at
from overbear_domain.rulesets.hex.odds import attack_odds, overbear_odds, walk_odds
from overbear_domain.rulesets.hex.placement import draw_walls, paint
from overbear_domain.rulesets.hex.state import HexCombatant, HexGame, awaits, threatened
from overbear_domain.values import Message
from overbear_domain.words import counted


def decide(game: HexGame, command: HexCommand, dice: Dice, sight: Sight) -> Iterable[Event]:
    match command:
        case Attack():
            actor, target = game.combatants[command.actor], game.combatants[command.target]
            check_modifier(command.modifier, sight)
            aim = melee.aim_attack(game, actor, target, command.weapon)
            return melee.attack(game, actor, target, aim, command.modifier, dice)
        case Walk():
            return movement.walk(game, game.combatants[command.actor], command.to, dice, sight)
        case Overbear():
            actor, target = game.combatants[command.actor], game.combatants[command.target]
            check_modifier(command.modifier, sight)
            melee.check_overbear(game, actor, target, sight)
            return melee.overbear(game, actor, target, command.modifier, dice)
        case Use():
            powers.check_use(game, command, sight)
            return powers.use(game, command, dice)
        case WorkDoor():
            return movement.work_door(game, command, sight)
        case Walls():
            return [draw_walls(game, command)]
        case Paint():
            return [paint(game, command)]
        case CallForSaves():
            return [call_for_saves(game, command, dice)]
        case _:
            assert_never(command)


def afford(game: HexGame, actor: HexCombatant, action: CommonAction, sight: Sight) -> list[Event]:
    """C14, C16. Fleeing costs a point, and improvising as much as attacking."""
    match action:
        case Flee():
            if foe := threatened(game, actor):
                raise illegal(f"{actor.name} must get clear of {foe.name} to flee.")
            return [_pay(actor, 1, "flee")]
        case Improvise():
            return [_pay(actor, game.options.attack_cost, "improvise")]
        case Surrender():
            if not awaits(game, actor):
                raise illegal(f"{actor.name} has nothing left to do this turn.")
            return []
        case _:
            assert_never(action)


def _pay(actor: HexCombatant, cost: int, verb: str) -> PointsSpent:
    if actor.ap < cost:
        raise illegal(f"{actor.name} needs {counted(cost, 'action point')} to {verb}, and has {actor.ap}.")
    return PointsSpent(actor.id, actor.ap - cost)


def odds(game: HexGame, command: HexCommand, sight: Sight) -> Odds | None:
    combatants = game.combatants
    match command:
        case Walk():
            fire = hazard_at(game, command.to) if game.board.terrain else None
            return walk_odds(game, combatants[command.actor], fire) if fire else None
        case Overbear():
            return overbear_odds(
                game, combatants[command.actor], combatants[command.target], command.modifier, sight
            )
        case Attack():
            actor, target = combatants[command.actor], combatants[command.target]
            aim = take_aim(game, actor, target, weapon_for(actor, command.weapon))
            return attack_odds(game, actor, target, aim, command.modifier, sight)
        case Use():
            return powers.use_odds(game, command, sight)
    return None


def preview(game: HexGame, command: HexCommand, sight: Sight) -> Message | None:
    combatants = game.combatants
    match command:
        case Walk():
            path, cost = movement.plan(game, combatants[command.actor], command.to, sight)
            return previews.of_walk(game, combatants[command.actor], path, cost)
        case Overbear():
            return previews.of_overbear(game, combatants[command.actor], combatants[command.target], sight)
        case Attack():
            actor, target = combatants[command.actor], combatants[command.target]
            return previews.of_attack(game, actor, target, weapon_for(actor, command.weapon), sight)
        case Use():
            return powers.use_preview(game, command, sight)
        case WorkDoor():
            return previews.of_door(command)
    return None
