"""Picking a weapon or a power from a sheet (C18, C22)."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from overbear_domain import limits
from overbear_domain.fight.decide.naming import as_shown
from overbear_domain.fight.model.sight import Sight
from overbear_domain.refusal import Refused, illegal
from overbear_domain.rulesets.adnd.commands import Use
from overbear_domain.rulesets.adnd.sheet import Adventurer, Power
from overbear_domain.rulesets.adnd.sheet_checks import check_power
from overbear_domain.rulesets.adnd.weapons import Weapon
from overbear_domain.values import Message, quoted
from overbear_domain.words import counted

Row = TypeVar("Row", Weapon, Power)


def weapon_for(actor: Adventurer, name: str | None) -> Weapon:
    """The one that an attack names. Raises `Refused` if he has none such, or may not change to it."""
    weapon = actor.own_weapon if name is None else _named(actor, actor.weapons, name, "weapon")
    if actor.wielding is not None and (reason := why_not_wield(actor, weapon)):
        raise illegal(reason)
    return weapon


def why_not_wield(actor: Adventurer, weapon: Weapon) -> str | None:
    if actor.wielding is None or actor.weapon_in_hand.name == weapon.name:
        return None
    return f"All of a turn's attacks use one weapon, and {actor.name} has begun with another."


def usable_weapons(actor: Adventurer) -> list[Weapon]:
    return [actor.own_weapon, *actor.weapons] if actor.wielding is None else [actor.weapon_in_hand]


def targets_listed(arms: Sequence[object]) -> int:
    """For each of so many weapons, or powers, in a list of moves. Any other target can still be named."""
    return min(limits.TARGETS_LISTED, limits.AIMS_LISTED // len(arms))


def wielded(actor: Adventurer, weapon: Weapon) -> str | None:
    """What an attack records of its weapon: nothing, where there was no choice."""
    return weapon.name if actor.weapons else None


def power_for(actor: Adventurer, command: Use, sight: Sight) -> Power:
    """The one that the command names or spells out. Raises `Refused`."""
    if isinstance(command.power, Power):
        if not sight.gm:
            raise Refused("forbidden", "Only the GM can use a power that is not on the sheet.")
        check_power(command.power, "Power, ")
        return command.power
    power = _named(actor, actor.powers, command.power, "power")
    if reason := why_not_use(actor, power):
        raise illegal(reason)
    return power


def why_not_use(actor: Adventurer, power: Power) -> str | None:
    return f"{actor.name} has no use of {power.name} left." if power.uses == 0 else None


def usable_powers(actor: Adventurer) -> list[Power]:
    return [power for power in actor.powers if power.uses != 0]


def is_kindly(power: Power) -> bool:
    """Whether it is likelier meant for a friend than for a foe."""
    if power.damage or power.save:
        return False
    effect = power.effect
    return effect is None or (
        not effect.helpless and effect.hit + effect.damage + effect.ac + effect.save >= 0
    )


def _named(actor: Adventurer, rows: Sequence[Row], name: str, noun: str) -> Row:
    found = [row for row in rows if row.name == name] or [
        row for row in rows if as_shown(row.name) == as_shown(name)
    ]
    if not found:
        raise Refused("not_found", f"{actor.name} has no {noun} called {quoted(name)}.")
    return found[0]


def attack_label(weapon: Weapon, target: Adventurer) -> str:
    return f"Attack {target.name} with {weapon.name}" if weapon.name else f"Attack {target.name}"


def weapon_aim(actor: Adventurer, weapon: Weapon, refused: str | None, *details: str) -> Message:
    """A weapon as it is offered for picking."""
    command = {"do": "attack", "actor": actor.id} | ({"weapon": weapon.name} if weapon.name else {})
    terms = [weapon.damage, *[f"magic {weapon.magic:+}"] * bool(weapon.magic), *details]
    terms += [weapon.on_hit.effect.name] if weapon.on_hit else []
    return _aim(command, weapon.name or "Main weapon", terms, refused or why_not_wield(actor, weapon))


def power_aim(actor: Adventurer, power: Power, refused: str | None, *details: str) -> Message:
    command = {"do": "use", "actor": actor.id, "power": power.name}
    return _aim(command, power.name, [*_terms(power), *details], why_not_use(actor, power) or refused)


def _terms(power: Power) -> Iterator[str]:
    if power.damage or power.heal:
        yield f"{power.damage} damage" if power.damage else f"heals {power.heal}"
    if power.effect:
        yield power.effect.name
    if power.save:
        yield f"save against {power.save}{' for half' * power.half}"
    if power.uses is not None:
        yield f"{counted(power.uses, 'use')} left"


def _aim(command: Message, label: str, terms: Sequence[str], refused: str | None) -> Message:
    aim = {"command": command, "label": label, "detail": ", ".join(terms)}
    return aim | {"refused": refused} if refused else aim
