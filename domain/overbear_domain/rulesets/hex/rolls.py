"""The rolls of `hex`, each as one value that serves the dice, the odds and the explanation."""

from fractions import Fraction
from functools import lru_cache

from overbear_domain.dice.notation import Notation
from overbear_domain.dice.odds import Odds, Outcomes, certain, mapped, mixed
from overbear_domain.dice.roll import Modifier, Roll, nonzero
from overbear_domain.rulesets.adnd.rolls import Damage, ToHit, damage_bonuses, damage_roll, hit_bonuses
from overbear_domain.rulesets.adnd.weapons import read_routine
from overbear_domain.rulesets.hex.options import Options
from overbear_domain.rulesets.hex.state import HexCombatant

_D3 = Notation.of(1, 3)


def burden(combatant: HexCombatant) -> Fraction:
    return _pounds(combatant.weight, combatant.gear)


def _pounds(weight: float, gear: float) -> Fraction:
    """Exactly as written: 39.9 is 399/10, not the nearest binary fraction."""
    return Fraction(str(weight)) + Fraction(str(gear))


def weight_percent(actor: HexCombatant, target: HexCombatant) -> int:
    """H8. Gear counts on both sides, and the percentage is rounded down."""
    return _percent(actor.weight, actor.gear, target.weight, target.gear)


@lru_cache(maxsize=4096)
def _percent(weight: float, gear: float, other_weight: float, other_gear: float) -> int:
    return 100 * _pounds(weight, gear) // _pounds(other_weight, other_gear)


def overbear_roll(options: Options, actor: HexCombatant, target: HexCombatant) -> ToHit:
    """H8, H9. Weight, Strength, the weapon's plus and effects, against DEX and a shield alone."""
    both = (actor.id, target.id)
    weight = _weight_modifier(options, weight_percent(actor, target), both)
    modifiers = (weight, *hit_bonuses(options, actor, "H9", ruling=True))
    needs = _against_overbear(options, actor.thac0, target.dex, target.shield)
    return ToHit("Overbear", both, modifiers, needs, options.one_misses, options.twenty_hits)


@lru_cache(maxsize=4096)
def _weight_modifier(options: Options, percent: int, both: tuple[str, str]) -> Modifier:
    return Modifier(
        f"{percent}% of the target's weight", options.weight_modifier(percent) or 0, "H8", of=both
    )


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
    return damage_roll(actor, _D3, damage_bonuses(options, actor, "H10"), "H10")


def attack_roll(options: Options, actor: HexCombatant, target: HexCombatant) -> ToHit:
    """H4. Strength, the weapon's plus and effects, against armour class."""
    needs = (Modifier("THAC0", actor.thac0, "C11"), Modifier(f"Target's AC {target.ac}", -target.ac, "C11"))
    modifiers = hit_bonuses(options, actor, "H4")
    return ToHit("Attack", (actor.id, target.id), modifiers, needs, options.one_misses, options.twenty_hits)


def attack_damage(options: Options, actor: HexCombatant) -> Damage:
    return damage_roll(actor, read_routine(actor.damage)[0], damage_bonuses(options, actor, "H4"), "H4")


def multiplier(options: Options, hit: Roll) -> int:
    """H5. A natural 20 that hits multiplies the damage."""
    return options.critical if hit.faces[0] == 20 else 1


def stuns(damage: int, hp_before: int) -> bool:
    """H6. A quarter of what he had, unless it puts him down."""
    return damage < hp_before <= damage * 4


def odds_of(options: Options, to_hit: ToHit, damage: Damage, target: HexCombatant) -> Odds:
    def outcomes() -> Outcomes:
        critical = min(to_hit.chance, Fraction(1, 20))
        dealt = mixed(
            (1 - to_hit.chance, certain(0)),
            (to_hit.chance - critical, damage.distribution()),
            (critical, damage.distribution(options.critical)),
        )
        return [
            ("Damage", dealt),
            ("Turns lost to a stun", mapped(dealt, lambda hit: int(stuns(hit, target.hp)))),
        ]

    return to_hit.odds(outcomes)
