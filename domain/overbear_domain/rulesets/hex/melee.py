"""Overbearing and attacking (H4 to H15)."""

from fractions import Fraction
from math import ceil

from overbear_domain.dice.roll import Roll
from overbear_domain.dice.sources import Dice
from overbear_domain.fight.decide.wounds import wounded
from overbear_domain.fight.model.ruleset import Events
from overbear_domain.fight.model.sight import Sight
from overbear_domain.refusal import illegal
from overbear_domain.rulesets.adnd.arms import weapon_for, wielded
from overbear_domain.rulesets.adnd.rolls import ToHit, total_of
from overbear_domain.rulesets.adnd.saves import touch
from overbear_domain.rulesets.hex import rolls
from overbear_domain.rulesets.hex.aim import Aim, take_aim
from overbear_domain.rulesets.hex.criticals import Critical
from overbear_domain.rulesets.hex.events import Attacked, Blocked, Moved, OverbearAttempted, Pushed
from overbear_domain.rulesets.hex.options import Options
from overbear_domain.rulesets.hex.pushes import push_of
from overbear_domain.rulesets.hex.state import (
    HexCombatant,
    HexGame,
    adjacent,
    being_overborne,
    can_attack,
    fouled_with,
    has_whole_turn,
)
from overbear_domain.rulesets.hex.wounds import after_a_blow, stuns
from overbear_domain.words import counted


def overbear(game: HexGame, actor: HexCombatant, target: HexCombatant, modifier: int, dice: Dice) -> Events:
    options, partner = game.options, fouled_with(game, target)
    to_hit = rolls.overbear_roll(options, actor, target, partner, modifier)
    roll, times, chain = _roll_to_hit(options, to_hit, target, dice)
    yield OverbearAttempted(actor.id, target.id, roll, _overbears_left(game, actor, roll), chain)
    if not roll.hit:
        return
    damage = rolls.overbear_damage(options, actor).make(dice, times)
    if (push := push_of(game, target, actor)) is None:
        yield Blocked(target.id)
    else:
        assert actor.at and target.at
        yield Pushed(target.id, target.at, push.to, actor.id)
        if push.carries:
            yield Pushed(push.carries.id, target.at, push.to, actor.id)
        yield Moved(actor.id, actor.at, (target.at,), ap=0)
    yield (wound := wounded(target, total_of(damage), actor.id, damage))
    # H12: a stunned combatant normally falls back a hex; the push already was that hex.
    yield from after_a_blow(game, target, wound.amount)
    if push and (push.hazard or push.follows_into):
        yield from push.aftermath(actor, target, wound.hp, dice)


def _roll_to_hit(
    options: Options, to_hit: ToHit, target: HexCombatant, dice: Dice
) -> tuple[Roll, int, Roll | None]:
    """The roll, what it multiplies the damage by, and any chain of further d20s."""
    roll = to_hit.make(dice)
    return (roll, *Critical(options, to_hit, target).make(dice)) if roll.faces[0] == 20 else (roll, 1, None)


def _overbears_left(game: HexGame, actor: HexCombatant, roll: Roll) -> int:
    """H13. Each hit earns the next of his attacks, and a miss forfeits them."""
    first = being_overborne(game, actor) is None
    left = actor.attacks_in(game.turn.round) if first else actor.overbears_left
    return left - 1 if roll.hit or (first and game.options.retry_first_miss) else 0


def attack(
    game: HexGame, actor: HexCombatant, target: HexCombatant, aim: Aim, modifier: int, dice: Dice
) -> Events:
    options = game.options
    to_hit = rolls.attack_roll(options, actor, target, aim, modifier)
    roll, times, chain = _roll_to_hit(options, to_hit, target, dice) if to_hit else (None, 1, None)
    ap = actor.ap - (0 if actor.attacks_made else options.attack_cost)
    yield Attacked(actor.id, target.id, roll, ap, actor.attacks_made + 1, wielded(actor, aim.weapon), chain)
    if roll and not roll.hit:
        return
    damage = rolls.attack_damage(options, actor, aim).make(dice, times)
    yield (wound := wounded(target, total_of(damage), actor.id, damage))
    yield from after_a_blow(game, target, wound.amount)
    if aim.weapon.on_hit:
        yield from touch(actor, target, aim.weapon.on_hit, game.turn.round, dice)
    # H6, H14, H15: only a blow from the next hex drives back one whom it stuns.
    is_driven = aim.distance == 1 and stuns(game, target, wound.amount)
    if is_driven and (push := push_of(game, target, actor, overbear=False)):
        assert target.at
        yield Pushed(target.id, target.at, push.to, by_degrees=options.stun_by_degrees)
        yield from push.aftermath(actor, target, wound.hp, dice)


def heavy_enough(
    options: Options, actor: HexCombatant, target: HexCombatant, partner: HexCombatant | None
) -> bool:
    """H8. Below the weight table's first row, an overbear cannot even be tried."""
    return rolls.weight_percent(actor, target, partner) >= options.weight[0].percent


def check_overbear(game: HexGame, actor: HexCombatant, target: HexCombatant, sight: Sight) -> None:
    if (current := being_overborne(game, actor)) is not None:
        if current is not target:
            raise illegal(f"{actor.name} can only go on overbearing the same target.")
    elif not has_whole_turn(game.options, actor):
        raise illegal(f"An overbear takes the whole turn, and {actor.name} has already acted.")
    if not adjacent(actor, target):
        raise illegal(f"{target.name} is not next to {actor.name}.")
    if not heavy_enough(game.options, actor, target, partner := fouled_with(game, target)):
        raise illegal(_too_light(game.options, actor, [target, partner] if partner else [target], sight))


def _too_light(options: Options, actor: HexCombatant, targets: list[HexCombatant], sight: Sight) -> str:
    name = targets[0].name
    if not sight.knows(actor.id, *[each.id for each in targets]):
        return f"{name} is far too heavy for {actor.name} to overbear."
    weight = sum(map(rolls.burden, targets), Fraction(0))
    needed = weight * options.weight[0].percent / 100
    whose = f"{name}, who weighs" if len(targets) == 1 else f"{name} and {targets[1].name}, who weigh"
    return (
        f"{actor.name} weighs {_lb(rolls.burden(actor))} and needs at least"
        f" {_lb(Fraction(ceil(needed * 10_000), 10_000))} to overbear {whose} {_lb(weight)}."
    )


def _lb(pounds: Fraction) -> str:
    return f"{float(pounds):,.4f}".rstrip("0").rstrip(".") + " lb"


def why_no_attack(game: HexGame, actor: HexCombatant) -> str | None:
    if can_attack(game, actor):
        return None
    if actor.attacks_made:
        return "has no attack left this turn"
    if actor.overbearing is not None:
        return "cannot attack in the same turn as an overbear"
    return f"needs {counted(game.options.attack_cost, 'action point')} to attack, and has {actor.ap}"


def aim_attack(game: HexGame, actor: HexCombatant, target: HexCombatant, weapon: str | None) -> Aim:
    """Raises `Refused` if the attack cannot be made."""
    if not can_attack(game, actor):
        raise illegal(f"{actor.name} {why_no_attack(game, actor)}.")
    return take_aim(game, actor, target, weapon_for(actor, weapon))
