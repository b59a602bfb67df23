"""From each command of `hex` to its rule, and to its odds."""

from collections.abc import Iterable
from typing import assert_never

from overbear_domain.dice.odds import Odds
from overbear_domain.dice.sources import Dice
from overbear_domain.fight.model.events import Event
from overbear_domain.fight.model.sight import Sight
from overbear_domain.rulesets.hex import melee, rolls
from overbear_domain.rulesets.hex.commands import Attack, HexCommand, Overbear, Walk, Walls
from overbear_domain.rulesets.hex.movement import walk
from overbear_domain.rulesets.hex.placement import draw_walls
from overbear_domain.rulesets.hex.state import HexGame


def decide(game: HexGame, command: HexCommand, dice: Dice, sight: Sight) -> Iterable[Event]:
    match command:
        case Overbear():
            actor, target = game.combatants[command.actor], game.combatants[command.target]
            melee.check_overbear(game, actor, target, sight)
            return melee.overbear(game, actor, target, dice)
        case Attack():
            actor, target = game.combatants[command.actor], game.combatants[command.target]
            melee.check_attack(game, actor, target)
            return melee.attack(game, actor, target, dice)
        case Walk():
            return [walk(game, game.combatants[command.actor], command.to, sight)]
        case Walls():
            return [draw_walls(game, command)]
        case _:
            assert_never(command)


def odds(game: HexGame, command: HexCommand, sight: Sight) -> Odds | None:
    if not isinstance(command, Overbear | Attack):
        return None
    options, actor, target = game.options, game.combatants[command.actor], game.combatants[command.target]
    if isinstance(command, Overbear):
        to_hit, damage = rolls.overbear_roll(options, actor, target), rolls.overbear_damage(options, actor)
    else:
        to_hit, damage = rolls.attack_roll(options, actor, target), rolls.attack_damage(options, actor)
    return rolls.odds_of(options, to_hit, damage, target)
