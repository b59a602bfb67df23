"""Overbearing and attacking (H4 to H13)."""

from fractions import Fraction
from math import ceil

from overbear_domain.dice.roll import Roll
from overbear_domain.dice.sources import Dice
from overbear_domain.fight.decide.turns import lose_turns
from overbear_domain.fight.decide.wounds import wounded
from overbear_domain.fight.model.ruleset import Events
from overbear_domain.fight.model.sight import Sight
from overbear_domain.refusal import illegal
from overbear_domain.rulesets.hex import rolls
from overbear_domain.rulesets.hex.events import Attacked, Blocked, Moved, OverbearAttempted, Pushed
from overbear_domain.rulesets.hex.options import Options
from overbear_domain.rulesets.hex.state import (
    HexCombatant,
    HexGame,
    adjacent,
    being_overborne,
    free_hex_behind,
    paid_attack_left,
)
from overbear_domain.words import counted


def overbear(game: HexGame, actor: HexCombatant, target: HexCombatant, dice: Dice) -> Events:
    options = game.options
    roll = rolls.overbear_roll(options, actor, target).make(dice)
    yield OverbearAttempted(actor.id, target.id, roll, _overbears_left(game, actor, roll))
    if not roll.hit:
        return
    damage = rolls.overbear_damage(options, actor).make(dice, rolls.multiplier(options, roll))
    if (behind := free_hex_behind(game, target, actor)) is None:
        yield Blocked(target.id)
    else:
        assert actor.at and target.at
        yield Pushed(target.id, target.at, behind, actor.id)
        yield Moved(actor.id, actor.at, (target.at,), ap=0)
    # H12: a stunned combatant normally falls back a hex; the push already was that hex.
    yield from _wound(game, target, actor, damage, falls_back=False)


def _overbears_left(game: HexGame, actor: HexCombatant, roll: Roll) -> int:
    """H13. Each hit earns the next of his attacks, and a miss forfeits them."""
    first = being_overborne(game, actor) is None
    left = actor.attacks_in(game.turn.round) if first else actor.overbears_left
    return left - 1 if roll.hit or (first and game.options.retry_first_miss) else 0


def attack(game: HexGame, actor: HexCombatant, target: HexCombatant, dice: Dice) -> Events:
    options = game.options
    roll = rolls.attack_roll(options, actor, target).make(dice)
    cost = 0 if actor.attacks_made else options.attack_cost
    yield Attacked(actor.id, target.id, roll, actor.ap - cost, actor.attacks_made + 1)
    if roll.hit:
        damage = rolls.attack_damage(options, actor).make(dice, rolls.multiplier(options, roll))
        yield from _wound(game, target, actor, damage, falls_back=True)


def _wound(
    game: HexGame, target: HexCombatant, actor: HexCombatant, damage: tuple[Roll, ...], falls_back: bool
) -> Events:
    """H6. A heavy blow stuns, and with `falls_back` also staggers him a hex straight back."""
    amount = damage[0].total
    assert amount is not None and target.at
    yield wounded(target, amount, actor.id, damage)
    if rolls.stuns(amount, target.hp):
        yield lose_turns(target, 1)
        if falls_back and (behind := free_hex_behind(game, target, actor)):
            yield Pushed(target.id, target.at, behind)


def has_whole_turn(options: Options, actor: HexCombatant) -> bool:
    """H7. An overbear costs every action point, so he must have spent none."""
    return actor.ap >= options.action_points and not actor.attacks_made


def heavy_enough(options: Options, actor: HexCombatant, target: HexCombatant) -> bool:
    """H8. Below the weight table's first row, an overbear cannot even be tried."""
    return rolls.weight_percent(actor, target) >= options.weight[0].percent


def check_overbear(game: HexGame, actor: HexCombatant, target: HexCombatant, sight: Sight) -> None:
    if (current := being_overborne(game, actor)) is not None:
        if current is not target:
            raise illegal(f"{actor.name} can only go on overbearing the same target.")
    elif not has_whole_turn(game.options, actor):
        raise illegal(f"An overbear takes the whole turn, and {actor.name} has already acted.")
    _check_adjacent(actor, target)
    if not heavy_enough(game.options, actor, target):
        raise illegal(_too_light(game.options, actor, target, sight))


def _too_light(options: Options, actor: HexCombatant, target: HexCombatant, sight: Sight) -> str:
    if not sight.knows(actor.id, target.id):
        return f"{target.name} is far too heavy for {actor.name} to overbear."
    needed = rolls.burden(target) * options.weight[0].percent / 100
    return (
        f"{actor.name} weighs {_lb(rolls.burden(actor))} and needs at least"
        f" {_lb(Fraction(ceil(needed * 10_000), 10_000))} to overbear {target.name}, who weighs"
        f" {_lb(rolls.burden(target))}."
    )


def _lb(pounds: Fraction) -> str:
    return f"{float(pounds):,.4f}".rstrip("0").rstrip(".") + " lb"


def why_no_attack(game: HexGame, actor: HexCombatant) -> str | None:
    """H3, H7. The first attack pays for the rest, and an overbear leaves nothing to pay with."""
    if actor.attacks_made:
        return None if paid_attack_left(game, actor) else "has no attack left this turn"
    if actor.ap >= game.options.attack_cost:
        return None
    if actor.overbearing is not None:
        return "cannot attack in the same turn as an overbear"
    return f"needs {counted(game.options.attack_cost, 'action point')} to attack, and has {actor.ap}"


def check_attack(game: HexGame, actor: HexCombatant, target: HexCombatant) -> None:
    if reason := why_no_attack(game, actor):
        raise illegal(f"{actor.name} {reason}.")
    _check_adjacent(actor, target)


def _check_adjacent(actor: HexCombatant, target: HexCombatant) -> None:
    if not adjacent(actor, target):
        raise illegal(f"{target.name} is not next to {actor.name}.")
