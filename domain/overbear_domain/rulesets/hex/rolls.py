"""The rolls of `hex`, each as one value that serves the dice, the odds and the explanation."""

from fractions import Fraction
from functools import lru_cache

from overbear_domain.dice.notation import Notation
from overbear_domain.dice.roll import Modifier, nonzero
from overbear_domain.rulesets.adnd.rolls import (
    Damage,
    Modifiers,
    ToHit,
    bonuses_without_strength,
    damage_bonuses,
    damage_roll,
    hit_bonuses,
    wards,
    with_gms_say,
)
from overbear_domain.rulesets.adnd.weapons import BANDS, read_routine
from overbear_domain.rulesets.hex.aim import COVER_MODIFIER, RANGE_MODIFIERS, Aim
from overbear_domain.rulesets.hex.options import Options
from overbear_domain.rulesets.hex.state import HexCombatant

_D3 = Notation.of(1, 3)
_COVER = Modifier("Cover", COVER_MODIFIER, "H16", ruling=True)
_FOULED = Modifier("Target is fouled", 2, "H21")


def burden(combatant: HexCombatant) -> Fraction:
    return _pounds(combatant.weight, combatant.gear)


def _pounds(weight: float, gear: float) -> Fraction:
    """Exactly as written: 39.9 is 399/10, not the nearest binary fraction."""
    return Fraction(str(weight)) + Fraction(str(gear))


def weight_percent(actor: HexCombatant, target: HexCombatant, partner: HexCombatant | None = None) -> int:
    """H8, H21. Gear counts on both sides, as does whoever shares the target's hex. It is rounded down."""
    if partner:
        return 100 * burden(actor) // (burden(target) + burden(partner))
    return _percent(actor.weight, actor.gear, target.weight, target.gear)


@lru_cache(maxsize=4096)
def _percent(weight: float, gear: float, other_weight: float, other_gear: float) -> int:
    return 100 * _pounds(weight, gear) // _pounds(other_weight, other_gear)


def overbear_roll(
    options: Options,
    actor: HexCombatant,
    target: HexCombatant,
    partner: HexCombatant | None = None,
    modifier: int = 0,
) -> ToHit:
    """H8, H9. Weight, Strength, the weapon's plus and effects, against DEX and a shield alone."""
    of = (actor.id, target.id, partner.id) if partner else (actor.id, target.id)
    weight = _weight_modifier(options, weight_percent(actor, target, partner), of)
    modifiers = (weight, *hit_bonuses(options, actor, "H9", actor.magic, ruling=True))
    if target.fouled:
        modifiers += (_FOULED,)
    needs = _against_overbear(options, actor.thac0, target.dex, target.shield)
    to_hit = ToHit("Overbear", of, modifiers, needs, options.one_misses, options.twenty_hits)
    return with_gms_say(to_hit, modifier) if modifier else to_hit


@lru_cache(maxsize=4096)
def _weight_modifier(options: Options, percent: int, of: tuple[str, ...]) -> Modifier:
    whose = "their two weights" if len(of) > 2 else "the target's weight"
    return Modifier(f"{percent}% of {whose}", options.weight_modifier(percent) or 0, "H8", of=of)


@lru_cache(maxsize=4096)
def _against_overbear(options: Options, thac0: int, dex: int, shield: bool) -> tuple[Modifier, ...]:
    """H9. Armour does not count; DEX and shield do."""
    defences = nonzero(
        Modifier(f"Target's DEX {dex}", -options.dexterity_adjustment(dex), "H9"),
        Modifier("Target's shield", int(shield), "H9"),
    )
    return (Modifier("THAC0", thac0, "C11"), Modifier("Unarmoured AC 10", -10, "H9"), *defences)


def overbear_damage(options: Options, actor: HexCombatant) -> Damage:
    """H10. 1-3, whatever the weapon."""
    return damage_roll(actor, _D3, damage_bonuses(options, actor, "H10", actor.magic), "H10")


def attack_roll(
    options: Options, actor: HexCombatant, target: HexCombatant, aim: Aim, modifier: int = 0
) -> ToHit | None:
    """H4, H15. Against armour class. There is no roll against one who is helpless (C20)."""
    needs = _against_attack(actor.thac0, target.ac)
    if target.effects:
        if target.helpless:
            return None
        needs += wards(target)
    if aim.band is None:
        modifiers = hit_bonuses(options, actor, "H4", aim.weapon.magic)
    else:
        modifiers = nonzero(
            Modifier(f"DEX {actor.dex}", options.missile_adjustment(actor.dex), "H15"),
            *bonuses_without_strength(aim.weapon.magic, actor.effects, "H4")[0],
            Modifier(f"{BANDS[aim.band]} range", RANGE_MODIFIERS[aim.band], "H15"),
        )
    if aim.cover:
        modifiers += (_COVER,)
    if target.fouled:
        modifiers += (_FOULED,)
    to_hit = ToHit("Attack", (actor.id, target.id), modifiers, needs, options.one_misses, options.twenty_hits)
    return with_gms_say(to_hit, modifier) if modifier else to_hit


@lru_cache(maxsize=4096)
def _against_attack(thac0: int, ac: int) -> Modifiers:
    return Modifier("THAC0", thac0, "C11"), Modifier(f"Target's AC {ac}", -ac, "C11")


def attack_damage(options: Options, actor: HexCombatant, aim: Aim | None = None) -> Damage:
    """H4, H15. Strength adds nothing to a missile. With no aim, it is his own weapon's first blow."""
    aim = aim or Aim(actor.own_weapon, read_routine(actor.damage)[0])
    if aim.band is None:
        return damage_roll(actor, aim.dice, damage_bonuses(options, actor, "H4", aim.weapon.magic), "H4")
    return damage_roll(
        actor, aim.dice, bonuses_without_strength(aim.weapon.magic, actor.effects, "H4")[1], "H4"
    )
