"""A combatant's conditions: his rule set's own, and those of every fight (C9, C14, C15, C20)."""

from typing import Any

from msgspec.structs import replace

from overbear_domain.fight.model.combatant import Combatant
from overbear_domain.fight.model.ruleset import Rules
from overbear_domain.refusal import invalid
from overbear_domain.values import quoted
from overbear_domain.words import listed, titled


def all_conditions(own: tuple[str, ...], combatant: Combatant) -> tuple[str, ...]:
    """His rule set's and the rest, sorted. Being down hides all else, and so does having fallen."""
    if combatant.down:
        return own
    if combatant.gone == "fallen":
        return ("fallen",)
    common = {
        "fled": combatant.gone == "fled",
        "helpless": combatant.helpless,
        "routed": combatant.routed,
        "surrendered": combatant.surrendered,
    }
    return tuple(sorted([*own, *(name for name, holds in common.items() if holds)]))


def with_conditions(rules: Rules, options: Any, combatant: Combatant, wanted: frozenset[str]) -> Combatant:
    """The combatant as the GM would have him."""
    name, settable = combatant.name, rules.settable_conditions
    derived = {*combatant.conditions, *all_conditions(rules.conditions_of(options, combatant), combatant)}
    if unknown := wanted - set(settable) - derived:
        raise invalid(
            f"{name}: {quoted(min(unknown))} cannot be set here. The conditions to choose from are"
            f" {listed(map(titled, settable))}. Down and Dead follow from hit points."
        )
    if "helpless" in combatant.conditions and "helpless" not in wanted:
        effect = next(each for each in combatant.effects if each.helpless)
        raise invalid(f"{name} is helpless until {effect.name} ends or is dispelled.")
    imposed: Combatant = rules.impose(combatant, wanted & frozenset(rules.conditions))
    if combatant.down and imposed.down and not {"down", "dead"} & wanted:
        raise invalid(f"{name} is down until healed above 0 hit points.")
    return _with_common(imposed, wanted | _out_of_sight(combatant))


def _out_of_sight(combatant: Combatant) -> set[str]:
    """What goes on underneath being down or fallen. The GM is not shown it, so he has not taken it off."""
    if not {"down", "dead", "fallen"} & set(combatant.conditions):
        return set()
    held = {"routed": combatant.routed, "surrendered": combatant.surrendered}
    if combatant.gone and "fallen" not in combatant.conditions:
        held[combatant.gone] = True
    return {name for name, holds in held.items() if holds}


def _with_common(combatant: Combatant, wanted: frozenset[str]) -> Combatant:
    gone = next((way for way in ("fallen", "fled") if way in wanted), None)
    return replace(combatant, gone=gone, routed="routed" in wanted, surrendered="surrendered" in wanted)
