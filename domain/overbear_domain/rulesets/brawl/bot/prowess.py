"""The figures of a brawler's blows, as plain numbers. A play-out asks for the same few at every turn."""

from functools import lru_cache

from msgspec.structs import replace

from overbear_domain.dice.roll import sum_of
from overbear_domain.fight.model.effects import Effect
from overbear_domain.rulesets.adnd.rolls import likelihood
from overbear_domain.rulesets.adnd.weapons import Weapon, read_routine
from overbear_domain.rulesets.brawl import rolls
from overbear_domain.rulesets.brawl.options import Options
from overbear_domain.rulesets.brawl.state import Brawler
from overbear_domain.values import Value

_ANYONE = Brawler(id="anyone", name="Anyone", side="any", hp=1, max_hp=1)


class Prowess(Value):
    """What one of his blows comes to, whoever it is aimed at."""

    damage: float
    """On average."""
    most_damage: int
    bonus: int
    """To hit."""
    fist: float
    fist_bonus: int


def prowess(options: Options, combatant: Brawler, weapon: Weapon | None = None, blow: int = 0) -> Prowess:
    """With that blow of the weapon's routine. With no weapon named, it is his own."""
    return _prowess(
        options,
        weapon,
        blow,
        combatant.thac0,
        combatant.strength,
        combatant.str_percent,
        combatant.damage,
        combatant.magic,
        combatant.knuckles,
        combatant.bound_limbs,
        combatant.effects,
    )


@lru_cache(maxsize=1024)
def _prowess(
    options: Options,
    weapon: Weapon | None,
    blow: int,
    thac0: int,
    strength: int,
    str_percent: int | None,
    dice: str,
    magic: int,
    knuckles: bool,
    bound_limbs: int,
    effects: tuple[Effect, ...],
) -> Prowess:
    """From all of a brawler that his rolls to hit and for damage rest on."""
    anyone = replace(_ANYONE, thac0=thac0, strength=strength, str_percent=str_percent, damage=dice)
    anyone = replace(anyone, magic=magic, knuckles=knuckles, bound_limbs=bound_limbs, effects=effects)
    routine = read_routine((weapon or anyone).damage)
    damage = rolls.weapon_damage(options, anyone, weapon, routine[blow % len(routine)])
    return Prowess(
        damage.average,
        damage.highest,
        sum_of(rolls.attack_modifiers(options, anyone, weapon)),
        rolls.punch_damage(options, anyone).average,
        sum_of(rolls.punch_modifiers(options, anyone)),
    )


def chance_to_hit(options: Options, bonus: int, foe: Brawler) -> float:
    if foe.pile or foe.effects:
        return likelihood(sum_of(rolls.needs_to_hit(options, foe)) - bonus)
    return chance_against(foe.ac, bonus)


@lru_cache(maxsize=1024)
def chance_against(ac: int, bonus: int) -> float:
    """For a foe who is not held, and has no effect on him."""
    return likelihood(sum_of(rolls.free_defence(ac)) - bonus)
