"""The rolls of `hex`, each as one value that serves the dice, the odds and the explanation."""

from fractions import Fraction
from functools import lru_cache

from overbear_domain.adnd.rolls import Damage, ToHit, damage_bonuses, damage_roll, hit_bonuses
from overbear_domain.dice.notation import Notation, read_notation
from overbear_domain.dice.odds import Odds, Outcomes, certain, mapped, mixed
from overbear_domain.dice.roll import Modifier, Roll, counting
from overbear_domain.hex.options import Options
from overbear_domain.hex.state import Fighter

_D3 = Notation(1, 3)
_BARE = Modifier("AC 10, since armour does not count", -10, "H9")


@lru_cache(maxsize=4096)
def _pounds(weight: float, gear: float) -> Fraction:
    """Exactly as written: 39.9 is 399/10, not the nearest binary fraction."""
    return Fraction(str(weight)) + Fraction(str(gear))


def burden(fighter: Fighter) -> Fraction:
    return _pounds(fighter.weight, fighter.gear)


def weight_percent(actor: Fighter, target: Fighter) -> int:
    """H8. Gear counts on both sides, and the percentage is rounded down."""
    own, other = burden(actor), burden(target)
    return 100 * own.numerator * other.denominator // (own.denominator * other.numerator)


def overbear_roll(options: Options, actor: Fighter, target: Fighter) -> ToHit:
    """H8, H9."""
    both, percent = (actor.id, target.id), weight_percent(actor, target)
    weight = Modifier(
        f"{percent}% of the target's weight", options.weight_modifier(percent) or 0, "H8", of=both
    )
    defences = counting(
        Modifier(f"Target's DEX {target.dex}", -options.dexterity_adjustment(target.dex), "H9"),
        Modifier("Target's shield", int(target.shield), "H9"),
    )
    modifiers = (weight, *hit_bonuses(options, actor, "H9", ruling=True))
    needs = (Modifier("THAC0", actor.thac0, "C11"), _BARE, *defences)
    return ToHit("Overbear", both, modifiers, needs, options.one_misses, options.twenty_hits)


def overbear_damage(options: Options, actor: Fighter) -> Damage:
    """H10. 1-3, whatever the weapon."""
    return damage_roll(actor, _D3, damage_bonuses(options, actor, "H10"), "H10")


def attack_roll(options: Options, actor: Fighter, target: Fighter) -> ToHit:
    """H4."""
    needs = (Modifier("THAC0", actor.thac0, "C11"), Modifier(f"Target's AC {target.ac}", -target.ac, "C11"))
    modifiers = hit_bonuses(options, actor, "H4")
    return ToHit("Attack", (actor.id, target.id), modifiers, needs, options.one_misses, options.twenty_hits)


def attack_damage(options: Options, actor: Fighter) -> Damage:
    return damage_roll(actor, read_notation(actor.damage), damage_bonuses(options, actor, "H4"), "H4")


def multiplier(options: Options, hit: Roll) -> int:
    """H5."""
    return options.critical if hit.faces[0] == 20 else 1


def stuns(damage: int, hp_before: int) -> bool:
    """H6. A quarter of what he had, unless it puts him down."""
    return damage < hp_before <= damage * 4


def odds_of(options: Options, to_hit: ToHit, damage: Damage, target: Fighter) -> Odds:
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

    return Odds(
        to_hit.label, to_hit.chance, to_hit.of, to_hit.modifiers, to_hit.needed, to_hit.needs, outcomes
    )
