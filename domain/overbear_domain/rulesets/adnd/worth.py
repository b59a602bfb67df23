"""What blows, effects and powers are worth to a bot, where 1 is putting one foe out of the fight."""

from functools import lru_cache

from overbear_domain.dice.notation import read_notation
from overbear_domain.fight.model.effects import EffectTerms
from overbear_domain.rulesets.adnd.arms import usable_powers
from overbear_domain.rulesets.adnd.rolls import plain_roll
from overbear_domain.rulesets.adnd.saves import chance_to_save
from overbear_domain.rulesets.adnd.sheet import Adventurer, Power
from overbear_domain.rulesets.adnd.weapons import OnHit

_TURNS_AHEAD = 4
"""An effect that lasts longer is worth no more."""
_A_TURN_HELPLESS = 0.22
_A_POINT_FOR_A_TURN = 0.015
_MOST_FOR_POINTS = 0.5
_RAISING = 0.5
"""For healing that gets a friend back on his feet."""
_THRIFT = 0.75
"""A power that runs out must do this much better than a blow, which does not."""


@lru_cache(maxsize=1024)
def average(dice: str) -> float:
    return plain_roll("", (), read_notation(dice), "").average


def share_of(target: Adventurer, damage: float) -> float:
    """Of the hit points that he has left, so that the weakest are finished first."""
    return damage / target.hp if damage < target.hp else 1


def touch_worth(touch: OnHit | None, target: Adventurer) -> float:
    """What a hit is worth beyond its damage."""
    if touch is None:
        return 0
    return -_effect_benefit(touch.effect, target) * float(1 - chance_to_save(target, touch.save))


def is_harmful(power: Power) -> bool:
    return bool(power.damage or (power.effect and (power.effect.helpless or _points(power.effect) < 0)))


def powers_at_hand(actor: Adventurer, round: int) -> list[Power]:
    """One that does no damage and never runs out waits every other round, or bots might do nothing else."""
    return [power for power in usable_powers(actor) if power.damage or power.uses or round % 2]


def power_worth(power: Power, actor: Adventurer, caught: Adventurer) -> float:
    """To the actor's side, of what it does to one whom it catches."""
    if caught.surrendered:
        return 0
    benefit = _benefit(power, caught) * (_THRIFT if power.uses else 1)
    return benefit if caught.side == actor.side else -benefit


def _benefit(power: Power, caught: Adventurer) -> float:
    if caught.down:
        return _RAISING + _healing(power, caught) if power.heal and caught.hp + average(power.heal) > 0 else 0
    saves, benefit = float(chance_to_save(caught, power.save)), _healing(power, caught)
    if power.damage:
        damage = average(power.damage)
        benefit -= (1 - saves) * share_of(caught, damage) + saves * power.half * share_of(caught, damage / 2)
    if power.effect:
        benefit += (1 - saves) * _effect_benefit(power.effect, caught)
    return benefit


def _healing(power: Power, caught: Adventurer) -> float:
    """It is kept for those who have lost half of their hit points."""
    if not power.heal or caught.hp * 2 > caught.max_hp:
        return 0
    restored = min(average(power.heal), caught.max_hp - caught.hp)
    return restored / (max(caught.hp, 0) + restored)


def _effect_benefit(effect: EffectTerms, bearer: Adventurer) -> float:
    if bearer.helpless or any(each.name == effect.name for each in bearer.effects):
        return 0
    turns = min(effect.turns or effect.rounds or _TURNS_AHEAD, _TURNS_AHEAD)
    if effect.helpless:
        return -_A_TURN_HELPLESS * turns
    return max(min(_A_POINT_FOR_A_TURN * _points(effect) * turns, _MOST_FOR_POINTS), -_MOST_FOR_POINTS)


def _points(effect: EffectTerms) -> float:
    """Its bonuses, each in points to hit."""
    return effect.hit + effect.ac + 2 * effect.damage + effect.save / 2
