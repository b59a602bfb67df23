"""The start of a pile-on: the rush, the victim's swipes, and the one roll to drag him down (B10 to B12)."""

from overbear_domain.dice.sources import Dice
from overbear_domain.fight.model.ruleset import Events
from overbear_domain.rulesets.adnd.rolls import with_gms_say
from overbear_domain.rulesets.brawl import rolls
from overbear_domain.rulesets.brawl.commands import Overbear
from overbear_domain.rulesets.brawl.events import (
    Engaged,
    OverbearAttempted,
    Rushed,
    RushEnded,
    RushThinned,
    Spent,
    Swiped,
)
from overbear_domain.rulesets.brawl.state import Brawler, BrawlGame, Rush, still_coming
from overbear_domain.rulesets.brawl.strokes import Stroke


def overbear(game: BrawlGame, command: Overbear) -> Events:
    attackers = (command.actor, *command.allies)
    yield Rushed(command.target, game.combatants[command.actor].side, attackers, command.modifier)
    yield Spent(attackers)


def swipe(stroke: Stroke, dice: Dice) -> Events:
    """B11. It is free: he keeps his own turn's action."""
    roll = stroke.roll(dice)
    yield Swiped(stroke.actor.id, stroke.target.id, roll)
    if roll is None or roll.hit:
        yield from stroke.land(dice)


def meet(game: BrawlGame, rush: Rush, dice: Dice) -> Events:
    """B12. No pile forms on one who is down, knocked out or bound (B10)."""
    victim, attackers = game.combatants[rush.victim], still_coming(game, rush)
    yield RushEnded(victim.id, "met" if attackers else "beaten_off")
    if attackers:
        ids = tuple([each.id for each in attackers])
        to_hit = with_gms_say(rolls.pile_roll(game.options, attackers, victim), rush.modifier)
        roll = to_hit.make(dice.among(victim, *attackers))
        yield OverbearAttempted(ids, victim.id, roll)
        if roll.hit and victim.can_be_held:
            yield Engaged(ids, victim.id, rush.side)


def swipe_targets(game: BrawlGame, rush: Rush) -> list[Brawler]:
    attackers = [game.combatants[id] for id in rush.attackers]
    return [each for each in attackers if not each.gone and not each.is_dead(game.options, each.temporary)]


def swipes_left(game: BrawlGame, rush: Rush) -> int:
    victim = game.combatants[rush.victim]
    return len(victim.blows_with(victim.own_weapon, game.turn.round)) - rush.swipes_made


def settle_rush(game: BrawlGame, rush: Rush, dice: Dice) -> Events:
    """B11. The roll follows the last swipe, in the same commit. Swipes that lapse count as declined (C5)."""
    combatants, victim = game.combatants, game.combatants.get(rush.victim)
    attackers = tuple([id for id in rush.attackers if id in combatants and combatants[id].side == rush.side])
    if victim is None or victim.gone or victim.side == rush.side:
        yield RushEnded(rush.victim, "lapsed")
    elif attackers != rush.attackers:
        yield RushThinned(attackers)
    elif not victim.awake or swipes_left(game, rush) <= 0 or not swipe_targets(game, rush):
        yield from meet(game, rush, dice)
