"""Ranges, and the making and ending of links (S2, S3)."""

from collections.abc import Iterable
from typing import Literal

from overbear_domain.fight.model.ruleset import Events
from overbear_domain.refusal import illegal
from overbear_domain.rulesets.shove.events import Disengaged, Engaged, Moved
from overbear_domain.rulesets.shove.state import ShoveCombatant
from overbear_domain.rulesets.shove.zones import steps_between

Range = Literal["Engaged", "Close", "Reach", "Far"]


def range_between(one: ShoveCombatant, other: ShoveCombatant) -> Range:
    if one.at == other.at:
        return "Engaged" if other.id in one.engaged else "Close"
    return "Reach" if steps_between(one.at, other.at) == 1 else "Far"


def link(combatant: ShoveCombatant, ids: Iterable[str]) -> list[Engaged]:
    """Only the links that are new."""
    already = set(combatant.engaged)
    return [Engaged(combatant.id, id) for id in ids if id not in already]


def unlink(combatant: ShoveCombatant) -> Events:
    if combatant.engaged:
        yield Disengaged(combatant.id, combatant.engaged)


def step(combatant: ShoveCombatant, to: str) -> Events:
    """Of his own accord, so he collides with nobody. Leaving a zone ends all his links."""
    if to != combatant.at:
        yield from unlink(combatant)
        yield Moved(combatant.id, combatant.at, to)


def check_in_zone(actor: ShoveCombatant, target: ShoveCombatant, verb: str) -> None:
    if actor.at != target.at:
        raise illegal(f"{target.name} is in {target.at}: {actor.name} must be in that zone to {verb}.")


def check_engage(actor: ShoveCombatant, target: ShoveCombatant) -> None:
    check_in_zone(actor, target, "engage")
    if target.id in actor.engaged:
        raise illegal(f"{actor.name} and {target.name} are already Engaged.")
