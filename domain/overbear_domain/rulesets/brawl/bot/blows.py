"""What a bot strikes with, and at whom: a weapon, a fist or a power."""

from functools import lru_cache
from math import inf

from msgspec.structs import replace

from overbear_domain.dice.notation import Notation
from overbear_domain.dice.roll import sum_of
from overbear_domain.fight.model.sight import Sight
from overbear_domain.rulesets.adnd.arms import usable_weapons
from overbear_domain.rulesets.adnd.rolls import likelihood
from overbear_domain.rulesets.adnd.weapons import Weapon
from overbear_domain.rulesets.adnd.worth import is_harmful, power_worth, powers_at_hand, share_of, touch_worth
from overbear_domain.rulesets.brawl import commands as c
from overbear_domain.rulesets.brawl import rolls
from overbear_domain.rulesets.brawl.options import Options
from overbear_domain.rulesets.brawl.state import Brawler, BrawlGame, Rush, still_coming
from overbear_domain.rulesets.brawl.strokes import cannot_miss
from overbear_domain.values import Value

_KNOCK_OUT = 0.6
"""What a punch's chance to knock out is worth, in hit points."""
_FEW = 12
"""How many foes, or friends, he weighs each power on."""


class _Prowess(Value):
    """What one of his blows comes to, whoever it is aimed at."""

    damage: float
    """On average."""
    most_damage: int
    bonus: int
    """To hit."""
    fist: float
    fist_bonus: int


def _prowess_of(options: Options, combatant: Brawler, weapon: Weapon, dice: Notation) -> _Prowess:
    # With his wounds left out, he has the same key in every round and every play-out.
    return _prowess(
        options, replace(combatant, hp=1, max_hp=1, temporary=0, tally=0, hit_in_round=0), weapon, dice
    )


@lru_cache(maxsize=1024)
def _prowess(options: Options, combatant: Brawler, weapon: Weapon, dice: Notation) -> _Prowess:
    damage = rolls.weapon_damage(options, combatant, weapon, dice)
    return _Prowess(
        damage.average,
        damage.highest,
        sum_of(rolls.attack_modifiers(options, combatant, weapon)),
        rolls.punch_damage(options, combatant).average,
        sum_of(rolls.punch_modifiers(options, combatant)),
    )


def best_blow(
    game: BrawlGame, combatant: Brawler, foes: list[Brawler], has_opening: bool
) -> tuple[float, c.Blow | None]:
    """With weapon or fist, whichever hurts more. `has_opening` says that a foe is at his mercy."""
    if not foes:
        return 0, None
    options = game.options
    weapon = _best_weapon(game, combatant, foes) if combatant.weapons else combatant.own_weapon
    blows = combatant.blows_with(weapon, game.turn.round)
    has_a_blow_left = combatant.blows_made < len(blows)
    own = _prowess_of(options, combatant, weapon, blows[combatant.blows_made if has_a_blow_left else -1])
    fist = own.fist
    # One who is felled by fists soon gets up again, so a knock-out is only worth trying for early on.
    if fist + _KNOCK_OUT >= own.damage and all(foe.hp * 2 > foe.max_hp for foe in foes):
        fist += _KNOCK_OUT
    if fist >= own.damage and not (has_opening or weapon.on_hit):
        worth, foe = _best_target(options, combatant, foes, None, own.fist_bonus, fist)
        return worth, c.Punch(combatant.id, foe.id)
    if not has_a_blow_left:
        return 0, None
    damage = own.most_damage if has_opening else own.damage
    worth, foe = _best_target(options, combatant, foes, weapon, own.bonus, damage)
    return worth, c.Attack(combatant.id, foe.id, weapon.name or None)


def _best_target(
    options: Options,
    combatant: Brawler,
    foes: list[Brawler],
    weapon: Weapon | None,
    bonus: int,
    damage: float,
) -> tuple[float, Brawler]:
    """The foe whom the weapon, or else a fist, should bring nearest to falling. Those awake come first."""
    most, best = -inf, foes[0]
    for foe in [each for each in foes if not each.conditions or each.awake] or foes:
        worth = share_of(foe, damage)
        if weapon and weapon.on_hit:
            worth += touch_worth(weapon, foe)
        if not (foe.pile or foe.effects):
            worth *= _chance_against(foe.ac, bonus)
        elif not (weapon and cannot_miss(combatant, foe)):
            worth *= likelihood(sum_of(rolls.needs_to_hit(options, foe)) - bonus)
        if worth > most:
            most, best = worth, foe
    return most, best


@lru_cache(maxsize=1024)
def _chance_against(ac: int, bonus: int) -> float:
    return likelihood(sum_of(rolls.free_defence(ac)) - bonus)


def _best_weapon(game: BrawlGame, combatant: Brawler, foes: list[Brawler]) -> Weapon:
    """For a whole turn's attacks, on the strongest foe."""
    foe = max(foes, key=lambda each: each.hp)

    def worth(weapon: Weapon) -> float:
        blows = combatant.blows_with(weapon, game.turn.round)
        damage = sum(rolls.weapon_damage(game.options, combatant, weapon, dice).average for dice in blows)
        chance = rolls.attack_roll(game.options, combatant, foe, weapon=weapon).likelihood
        return chance * (damage / foe.hp + len(blows) * touch_worth(weapon, foe))

    return max(usable_weapons(combatant), key=worth)


def best_swipe(game: BrawlGame, victim: Brawler, rush: Rush, sight: Sight) -> c.Swipe:
    """At the easiest to hit of those still coming."""
    bonus = sum_of(rolls.attack_modifiers(game.options, victim, None))
    easiest = max(
        [each for each in still_coming(game, rush) if each.id not in sight.unseen],
        key=lambda foe: likelihood(sum_of(rolls.needs_to_hit(game.options, foe)) - bonus),
        default=None,
    )
    return c.Swipe(victim.id, easiest.id if easiest else None)


def best_power(game: BrawlGame, combatant: Brawler, foes: list[Brawler]) -> c.Use | None:
    """If it is worth more than a turn of blows. Helping one who is hidden would show that he is there."""
    living = [
        each for each in game.members(combatant.side) if "dead" not in each.conditions and not each.gone
    ]
    friends = [each for each in living if combatant.hidden or not each.hidden]
    neediest = sorted(friends, key=lambda each: each.hp / each.max_hp)[:_FEW]
    strongest = sorted(foes, key=lambda each: -each.hp)[:_FEW]
    worth = {
        c.Use(combatant.id, power.name, each.id): power_worth(power, combatant, each)
        for power in powers_at_hand(combatant, game.turn.round)
        for each in (strongest if is_harmful(power) else neediest)
    }
    blows = best_blow(game, combatant, foes, has_opening=False)[0] * combatant.attacks_in(game.turn.round)
    return max((use for use in worth if worth[use] > blows), key=worth.__getitem__, default=None)
