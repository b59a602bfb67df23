"""What an AD&D sheet may not say, beyond the type and range of each field. A refusal names the field."""

from collections.abc import Sequence
from typing import Any

from overbear_domain import limits
from overbear_domain.fight.decide.naming import as_shown
from overbear_domain.fight.model.effects import EffectTerms
from overbear_domain.fight.model.game import Game
from overbear_domain.fight.model.ruleset import Total
from overbear_domain.refusal import invalid, naming
from overbear_domain.rulesets.adnd.sheet import Adventurer, Power
from overbear_domain.rulesets.adnd.weapons import Weapon, read_plain_dice, read_routine
from overbear_domain.values import quoted

ARSENAL = Total[Game[Any, Any, Any]](
    "weapons and powers",
    limits.ALL_WEAPONS_AND_POWERS,
    lambda game: sum([len(each.weapons) + len(each.powers) for each in game.combatants.values()]),
)


def check_sheet(combatant: Adventurer) -> None:
    name = combatant.name
    if combatant.str_percent is not None and combatant.strength != 18:
        raise invalid(f"{name}: STR percentile goes with STR 18 only, not with {combatant.strength}.")
    _check_weapon(combatant.own_weapon, f"{name}: ", "Weapon damage")
    for row, weapon in enumerate(combatant.weapons, 1):
        _check_weapon(weapon, f"{name}: Other weapons, row {row}, ", "Damage")
    for row, power in enumerate(combatant.powers, 1):
        check_power(power, f"{name}: Powers, row {row}, ")
    _check_names(combatant.weapons, f"{name}: Other weapons")
    _check_names(combatant.powers, f"{name}: Powers")


def _check_weapon(weapon: Weapon, place: str, damage_label: str) -> None:
    with naming(place + damage_label):
        read_routine(weapon.damage)
    if weapon.range:
        written = "/".join(map(str, weapon.range))
        if sorted(weapon.range) != list(weapon.range):
            raise invalid(f"{place}Range must rise from short to long, as in 3/6/9, not {written}.")
        if weapon.range[-1] <= (near := weapon.reach or 1):
            raise invalid(f"{place}Range must go beyond {near}, where nothing is shot or thrown.")
    if weapon.on_hit:
        _check_effect(weapon.on_hit.effect, f"{place}On a hit, ")


def check_power(power: Power, place: str) -> None:
    if power.damage is not None and power.heal is not None:
        raise invalid(f"{place}Damage and Healing are both filled in, and a power does only one.")
    for label, dice in (("Damage", power.damage), ("Healing", power.heal)):
        if dice is not None:
            with naming(place + label):
                read_plain_dice(dice)
    if power.half and not (power.damage and power.save):
        raise invalid(f"{place}Half damage on a save needs both Damage and Save against.")
    if power.effect:
        _check_effect(power.effect, place)


def _check_effect(terms: EffectTerms, place: str) -> None:
    if terms.rounds and terms.turns:
        raise invalid(f"{place}Effect lasts for Rounds or for Turns, not both.")


def _check_names(rows: Sequence[Weapon | Power], label: str) -> None:
    names = [as_shown(each.name) for each in rows]
    for row, name in zip(rows, names, strict=True):
        if names.count(name) > 1:
            raise invalid(f"{label} has two called {quoted(row.name)}. Give each its own name.")
