"""What a bot strikes with, and at whom: a weapon, a fist or a power."""

from math import inf

from overbear_domain.fight.model.sight import Sight
from overbear_domain.rulesets.adnd.arms import usable_weapons
from overbear_domain.rulesets.adnd.weapons import OnHit, Weapon
from overbear_domain.rulesets.adnd.worth import is_harmful, power_worth, powers_at_hand, share_of, touch_worth
from overbear_domain.rulesets.brawl import commands as c
from overbear_domain.rulesets.brawl import rolls
from overbear_domain.rulesets.brawl.bot.prowess import chance_against, chance_to_hit, prowess
from overbear_domain.rulesets.brawl.options import Options
from overbear_domain.rulesets.brawl.state import Brawler, BrawlGame, Rush, still_coming
from overbear_domain.rulesets.brawl.strokes import cannot_miss

_KNOCK_OUT = 0.6
"""What a punch's chance to knock out is worth, in hit points."""
_FEW = 12
"""How many foes, or friends, he weighs each power on."""


def best_blow(
    game: BrawlGame, combatant: Brawler, foes: list[Brawler], has_opening: bool
) -> tuple[float, c.Blow | None]:
    """With weapon or fist, whichever hurts more. `has_opening` says that a foe is at his mercy."""
    if not foes:
        return 0, None
    options, made = game.options, combatant.blows_made
    weapon = _best_weapon(game, combatant, foes) if combatant.weapons else None
    own, touch = prowess(options, combatant, weapon, made), (weapon or combatant).on_hit
    fist = own.fist
    # One who is felled by fists soon gets up again, so a knock-out is only worth trying for early on.
    if fist + _KNOCK_OUT >= own.damage and all(foe.hp * 2 > foe.max_hp for foe in foes):
        fist += _KNOCK_OUT
    if fist >= own.damage and not (has_opening or touch):
        worth, foe = _best_target(options, combatant, foes, own.fist_bonus, fist, is_armed=False)
        return worth, c.Punch(combatant.id, foe.id)
    if weapon and made >= len(combatant.blows_with(weapon, game.turn.round)):
        return 0, None
    damage = own.most_damage if has_opening else own.damage
    worth, foe = _best_target(options, combatant, foes, own.bonus, damage, touch)
    return worth, c.Attack(combatant.id, foe.id, weapon.name or None if weapon else None)


def _best_target(
    options: Options,
    combatant: Brawler,
    foes: list[Brawler],
    bonus: int,
    damage: float,
    touch: OnHit | None = None,
    is_armed: bool = True,
) -> tuple[float, Brawler]:
    """The foe whom the blow should bring nearest to falling. Those who are awake come first."""
    most, best = -inf, foes[0]
    for foe in foes:
        worth = share_of(foe, damage) + touch_worth(touch, foe) if touch else share_of(foe, damage)
        if worth <= most:
            continue
        if not (foe.pile or foe.effects):
            worth *= chance_against(foe.ac, bonus)
        elif not (is_armed and cannot_miss(combatant, foe)):
            worth *= chance_to_hit(options, bonus, foe)
        if worth > most:
            most, best = worth, foe
    if best.conditions and not best.awake and (awake := [foe for foe in foes if foe.awake]):
        return _best_target(options, combatant, awake, bonus, damage, touch, is_armed)
    return most, best


def _best_weapon(game: BrawlGame, combatant: Brawler, foes: list[Brawler]) -> Weapon:
    """For a whole turn's attacks, on the strongest foe."""
    foe = max(foes, key=lambda each: each.hp)

    def worth(weapon: Weapon) -> float:
        blows = combatant.blows_with(weapon, game.turn.round)
        damage = sum(rolls.weapon_damage(game.options, combatant, weapon, dice).average for dice in blows)
        chance = rolls.attack_roll(game.options, combatant, foe, weapon=weapon).likelihood
        return chance * (damage / foe.hp + len(blows) * touch_worth(weapon.on_hit, foe))

    return max(usable_weapons(combatant), key=worth)


def best_swipe(game: BrawlGame, victim: Brawler, rush: Rush, sight: Sight) -> c.Swipe:
    """At the easiest to hit of those still coming."""
    bonus = prowess(game.options, victim).bonus
    easiest = max(
        [each for each in still_coming(game, rush) if each.id not in sight.unseen],
        key=lambda foe: chance_to_hit(game.options, bonus, foe),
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
