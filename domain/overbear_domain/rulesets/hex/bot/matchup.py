"""The figures of one combatant's blows at a neighbour. A play-out asks for the same few at every turn."""

from functools import lru_cache
from operator import attrgetter
from typing import Any

from msgspec.structs import replace

from overbear_domain.rulesets.hex import rolls
from overbear_domain.rulesets.hex.aim import Aim
from overbear_domain.rulesets.hex.melee import heavy_enough
from overbear_domain.rulesets.hex.options import Options
from overbear_domain.rulesets.hex.state import HexCombatant
from overbear_domain.values import Value

# All of each that the rolls rest on.
_ACTOR = ("weight", "gear", "effects", "thac0", "strength", "str_percent", "damage", "magic", "attacks_lost")
_TARGET = ("weight", "gear", "effects", "ac", "dex", "shield", "fouled")
_as_actor, _as_target = attrgetter(*_ACTOR), attrgetter(*_TARGET)
_ANYONE = HexCombatant(id="anyone", name="Anyone", side="any", hp=1, max_hp=1, weight=1)

Build = tuple[Any, ...]


class Matchup(Value):
    attack_chance: float | None
    """With his own weapon, from the hand. None if it cannot miss."""
    attack_damage: float
    """On average, over the blows of a routine too."""
    overbear_chance: float
    """0 if he is too light to try."""
    overbear_damage: float


def matchup(
    options: Options, actor: HexCombatant, target: HexCombatant, partner: HexCombatant | None = None
) -> Matchup:
    """`partner` is whoever the target is fouled with."""
    return _matchup(options, _as_actor(actor), _as_target(target), _as_target(partner) if partner else None)


@lru_cache(maxsize=4096)
def _matchup(options: Options, of_actor: Build, of_target: Build, of_partner: Build | None) -> Matchup:
    actor, target = _anyone_with(_ACTOR, of_actor), _anyone_with(_TARGET, of_target)
    partner = _anyone_with(_TARGET, of_partner) if of_partner else None
    aims = [Aim(actor.own_weapon, dice) for dice in actor.blows_with(actor.own_weapon, round=1)]
    attack, overbear = (
        rolls.attack_roll(options, actor, target, aims[0]),
        rolls.overbear_roll(options, actor, target, partner),
    )
    return Matchup(
        attack.likelihood if attack else None,
        sum(rolls.attack_damage(options, actor, aim).average for aim in aims) / len(aims),
        overbear.likelihood if heavy_enough(options, actor, target, partner) else 0,
        rolls.overbear_damage(options, actor).average,
    )


def _anyone_with(fields: tuple[str, ...], build: Build) -> HexCombatant:
    return replace(_ANYONE, **dict(zip(fields, build, strict=True)))
