"""Shoving and striking (S5 to S8, S14)."""

from overbear_domain.dice.roll import Modifier, Roll
from overbear_domain.dice.sources import Dice
from overbear_domain.fight.decide.wounds import wounded
from overbear_domain.fight.model.ruleset import Events
from overbear_domain.refusal import illegal
from overbear_domain.rulesets.shove.commands import Shove, Strike
from overbear_domain.rulesets.shove.events import Disengaged, Recovered, Shoved, Struck
from overbear_domain.rulesets.shove.links import link, range_between, step
from overbear_domain.rulesets.shove.pools import (
    Contest,
    damage_bonuses,
    shove_contest,
    strike_contest,
    strike_damage,
)
from overbear_domain.rulesets.shove.state import ShoveCombatant, ShoveGame
from overbear_domain.rulesets.shove.terrain import burn
from overbear_domain.words import counted


def check_shove(game: ShoveGame, actor: ShoveCombatant, target: ShoveCombatant, command: Shove) -> None:
    """S5, S7. A shove takes a target within reach, leverage, and no more helpers than are allowed."""
    distance = range_between(actor, target)
    if distance == "Far":
        raise illegal(f"{target.name} is too far away to shove, in {target.at}.")
    if distance == "Reach" and not (actor.reach_shove or command.allow):
        raise illegal(f"{target.name} is at Reach: that takes a weapon or ability for it, or the GM's leave.")
    if actor.prone and not command.allow:
        raise illegal(f"{actor.name} is prone, and has no leverage to shove without the GM's leave.")
    if len(command.allies) > game.options.helpers:
        raise illegal(f"At most {counted(game.options.helpers, 'ally', 'allies')} can help with a shove.")


def contest_of(game: ShoveGame, command: Shove | Strike) -> Contest:
    """Both pools are counted before any link changes (S6)."""
    actor, target = game.combatants[command.actor], game.combatants[command.target]
    if isinstance(command, Strike):
        return strike_contest(game, actor, target)
    return shove_contest(game, actor, target, [game.combatants[id] for id in command.allies])


def shove(game: ShoveGame, command: Shove, dice: Dice) -> Events:
    actor, target = game.combatants[command.actor], game.combatants[command.target]
    impact, rolls = _impact_and_rolls(game, command, dice)
    involved = (target.id, *_others_linked(target, actor), actor.id)
    yield Shoved(actor.id, target.id, impact, involved, rolls, command.allies, command.allow)
    if rolls:
        yield from _regain_balance(actor, target)
    yield from collide(actor, target)
    yield from burn(game, actor, target.at)


def collide(actor: ShoveCombatant, target: ShoveCombatant) -> Events:
    """S5, S8. Whatever the roll, the actor takes the target's place in every link."""
    others = _others_linked(target, actor)
    yield from step(actor, target.at)
    yield from link(actor, [target.id])
    if others:
        yield Disengaged(target.id, others)
        yield from link(actor, others)


def strike(game: ShoveGame, command: Strike, dice: Dice) -> Events:
    """S14. It links him with the target, and its Impact is damage."""
    actor, target = game.combatants[command.actor], game.combatants[command.target]
    impact, rolls = _impact_and_rolls(game, command, dice)
    yield from link(actor, [target.id])
    yield Struck(actor.id, target.id, impact, rolls)
    if rolls:
        yield from _regain_balance(actor, target)
    if impact and rolls and (bonuses := damage_bonuses(game, actor)):
        amount, terms = strike_damage(impact, bonuses), (Modifier("Impact", impact, "S14"), *bonuses)
        yield wounded(target, amount, actor.id, (Roll("Damage", 1, (), (actor.id,), terms, amount),))
    elif impact:
        yield wounded(target, impact, actor.id)


def _impact_and_rolls(game: ShoveGame, command: Shove | Strike, dice: Dice) -> tuple[int, tuple[Roll, ...]]:
    if command.impact is not None:
        return command.impact, ()
    contest = contest_of(game, command)
    return contest.make(dice.among(*map(game.combatants.__getitem__, contest.attackers + contest.defenders)))


def _others_linked(target: ShoveCombatant, actor: ShoveCombatant) -> tuple[str, ...]:
    return tuple([id for id in target.engaged if id != actor.id])


def _regain_balance(*rollers: ShoveCombatant) -> list[Recovered]:
    """S11. It lasts for one roll."""
    return [Recovered(each.id, "off_balance") for each in rollers if each.off_balance]
