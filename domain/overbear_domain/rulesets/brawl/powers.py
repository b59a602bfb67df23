"""Powers with no map: each takes its one target (C22)."""

from collections.abc import Iterator

from overbear_domain.dice.odds import Odds, Result
from overbear_domain.dice.sources import Dice
from overbear_domain.fight.model.ruleset import Events
from overbear_domain.fight.model.sight import GM_SIGHT, Sight
from overbear_domain.rulesets.adnd.arms import power_aim, power_for, weapon_aim
from overbear_domain.rulesets.adnd.commands import Use
from overbear_domain.rulesets.adnd.powers import AtLeast, Casting, ruin
from overbear_domain.rulesets.brawl.checks import why_not_free
from overbear_domain.rulesets.brawl.commands import BrawlAction
from overbear_domain.rulesets.brawl.events import Spent
from overbear_domain.rulesets.brawl.state import Brawler, BrawlGame
from overbear_domain.rulesets.brawl.wounds import fatal_hp
from overbear_domain.values import Message


def _casting(game: BrawlGame, command: Use) -> Casting:
    assert command.target is not None
    actor = game.combatants[command.actor]
    return Casting(command, actor, power_for(actor, command, GM_SIGHT), [game.combatants[command.target]])


def use(game: BrawlGame, command: Use, dice: Dice) -> Events:
    """All of its damage is real."""
    yield Spent((command.actor,))
    yield from _casting(game, command).make(game.turn.round, dice, lambda id, amount: ())


def use_odds(game: BrawlGame, command: Use) -> Odds:
    def harm(id: str, at_least: AtLeast) -> Iterator[Result]:
        return ruin(game.combatants[id], fatal_hp(game, game.combatants[id]), at_least)

    return _casting(game, command).odds(harm)


def preview(game: BrawlGame, command: BrawlAction, sight: Sight) -> Message | None:
    return _casting(game, command).preview if isinstance(command, Use) else None


def aims(game: BrawlGame, actor: Brawler, sight: Sight) -> Message:
    if not (actor.weapons or actor.powers):
        return {}
    in_a_pile = why_not_free(actor) if actor.in_a_pile else None
    weapons = [weapon_aim(actor, each, in_a_pile) for each in (actor.own_weapon, *actor.weapons)]
    return {"aims": [*weapons, *(power_aim(actor, each, why_not_free(actor)) for each in actor.powers)]}
