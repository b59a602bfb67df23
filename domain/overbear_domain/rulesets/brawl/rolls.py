"""The rolls to hit and for damage, each as one value that serves the dice, the odds and the explanation."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from msgspec.structs import replace

from overbear_domain.dice.notation import Notation
from overbear_domain.dice.roll import Modifier, Roll, nonzero, sum_of
from overbear_domain.rulesets.adnd.rolls import (
    Damage,
    Modifiers,
    ToHit,
    damage_bonuses,
    damage_roll,
    hit_bonuses,
    wards,
)
from overbear_domain.rulesets.adnd.weapons import Weapon, read_routine
from overbear_domain.rulesets.brawl.options import BlowRow, Options, size_steps
from overbear_domain.rulesets.brawl.state import Brawler
from overbear_domain.words import counted

_FIST, _KNUCKLES, _GRIP = Notation.of(1, 2), Notation.of(1, 3), Notation(())
_BASE = Modifier("Base", 10, "B1", ruling=True)
_WRESTLING = Modifier("Wrestling", 1, "B6")
_BARE_THAC0 = 20
_HELD_DV_PENALTY = 4
_FOR_EACH_SIZE = 4


def offensive_value(combatant: Brawler) -> int:
    """B1. OV, which he adds to his rolls to hit."""
    return _BARE_THAC0 - combatant.thac0


def attack_roll(
    options: Options, actor: Brawler, target: Brawler, label: str = "Attack", weapon: Weapon | None = None
) -> ToHit:
    """B2. Strength, the weapon's plus and effects count to hit. With no weapon named, it is his own."""
    modifiers = attack_modifiers(options, actor, weapon)
    return ToHit(label, (actor.id, target.id), modifiers, needs_to_hit(options, target))


def attack_modifiers(options: Options, actor: Brawler, weapon: Weapon | None) -> Modifiers:
    plus = weapon.magic if weapon else actor.magic
    return _skill(actor.thac0) + _bonuses(hit_bonuses, options, actor, "B2", plus)


def punch_roll(options: Options, actor: Brawler, target: Brawler) -> ToHit:
    return ToHit(
        "Punch", (actor.id, target.id), punch_modifiers(options, actor), needs_to_hit(options, target)
    )


def punch_modifiers(options: Options, actor: Brawler) -> Modifiers:
    """B3. `magic` belongs to the weapon."""
    return _skill(actor.thac0) + _bonuses(hit_bonuses, options, actor, "B3")


def wrestle_roll(options: Options, actor: Brawler, target: Brawler) -> ToHit:
    """B3, B6. As a punch, but his own armour hinders him."""
    name = f"Own armour: {actor.armour.replace('_', ' ')}"
    hindrance = Modifier(name, options.armour_modifier(actor.armour), "B6")
    modifiers = punch_modifiers(options, actor) + nonzero(hindrance)
    return ToHit("Wrestle", (actor.id, target.id), modifiers, needs_to_hit(options, target))


def row_for(options: Options, actor: Brawler, to_hit: ToHit, face: int) -> BlowRow:
    """B3. The modified roll picks the row."""
    left_out = 0 if options.row_counts_ov else offensive_value(actor)
    return options.blow(face + sum_of(to_hit.modifiers) - left_out)


def pile_roll(options: Options, attackers: Sequence[Brawler], victim: Brawler) -> ToHit:
    """B12, and B14 once he is held. STR and effects do not count."""
    ids = tuple([each.id for each in attackers])
    everyone = (*ids, victim.id)
    steps = max([size_steps(each.size, victim.size) for each in attackers])
    size = f"The largest is {counted(abs(steps), 'size')} {'larger' if steps > 0 else 'smaller'} than he is"
    modifiers = nonzero(
        Modifier("Worst OV among them", min(map(offensive_value, attackers)), "B12", of=ids),
        Modifier(counted(len(ids), "attacker"), len(ids) - 1, "B12", of=ids),
        Modifier(size, _FOR_EACH_SIZE * steps, "B12", of=everyone),
    )
    if victim.pile:
        return ToHit("Press", everyone, modifiers, _held_defence(options, victim.ac))
    return ToHit("Overbear", everyone, modifiers, free_defence(victim.ac))


@lru_cache(maxsize=256)
def _skill(thac0: int) -> Modifiers:
    return nonzero(Modifier(f"OV, from THAC0 {thac0}", _BARE_THAC0 - thac0, "B1", ruling=True))


def needs_to_hit(options: Options, target: Brawler) -> Modifiers:
    """What one attacker's roll must reach."""
    defence = _held_defence(options, target.ac) if target.pile else free_defence(target.ac)
    return defence + wards(target) if target.effects else defence


def _held_defence(options: Options, ac: int) -> Modifiers:
    """B14. Being held lowers DV."""
    own = 10 - ac
    lowered = own - _HELD_DV_PENALTY
    if options.held_dv == "zero" or (options.held_dv == "lower" and lowered >= 0):
        return (_BASE, Modifier("DV while held", 0, "B14"))
    return (_BASE, Modifier(f"DV {own}, less 4 while held", lowered, "B14", ruling=True))


@lru_cache(maxsize=256)
def free_defence(ac: int) -> Modifiers:
    """B1. A roll must reach 10 + DV."""
    return (_BASE, Modifier(f"DV, from AC {ac}", 10 - ac, "B1", ruling=True))


def weapon_damage(
    options: Options, actor: Brawler, weapon: Weapon | None = None, dice: Notation | None = None
) -> Damage:
    """B2. These dice of the weapon, with Strength, its plus and effects. By default, his own first blow."""
    bonuses = _bonuses(damage_bonuses, options, actor, "B2", weapon.magic if weapon else actor.magic)
    return damage_roll(actor, dice or read_routine(actor.damage)[0], bonuses, "B2")


def highest_damage(options: Options, actor: Brawler, weapon: Weapon, dice: Notation) -> Roll:
    """B16. No dice are rolled."""
    damage = weapon_damage(options, actor, weapon, dice)
    bonuses = _bonuses(damage_bonuses, options, actor, "B16", weapon.magic)
    modifiers = (
        Modifier(f"The most that {dice} can do", dice.highest, "B16"),
        *[replace(each, ruling=True) for each in bonuses],
    )
    return Roll("Damage", 1, (), damage.of, modifiers, damage.highest)


def punch_damage(options: Options, actor: Brawler) -> Damage:
    """B5. A d2, or a d3 with knuckles, plus Strength and effects."""
    die = _KNUCKLES if actor.knuckles else _FIST
    return Damage((actor.id,), die, _bonuses(damage_bonuses, options, actor, "B5"))


def wrestle_damage(options: Options, actor: Brawler) -> Damage:
    """B6. One point, plus Strength and effects. No die is rolled."""
    return Damage((actor.id,), _GRIP, (_WRESTLING, *_bonuses(damage_bonuses, options, actor, "B6")))


def _bonuses(
    look_up: Callable[[Options, Brawler, str, int], Modifiers],
    options: Options,
    actor: Brawler,
    rule: str,
    plus: int = 0,
) -> Modifiers:
    """B17. Ropes lower his STR for all his rolls, and cost him its percentile."""
    if not actor.bound_limbs:
        return look_up(options, actor, rule, plus)
    weakened = replace(actor, strength=actor.usable_strength, str_percent=None)
    of_strength = look_up(options, replace(weakened, effects=()), rule, 0)
    others = look_up(options, weakened, rule, plus)[len(of_strength) :]
    return (*[usable_strength(actor, each.value, rule) for each in of_strength], *others)


def usable_strength(combatant: Brawler, value: int, rule: str) -> Modifier:
    """A term that comes from his STR without its percentile, saying so when ropes have lowered it."""
    name = f"STR {combatant.usable_strength}"
    if combatant.bound_limbs:
        ropes = f"with {counted(combatant.bound_limbs, 'limb')} bound"
        return Modifier(f"{name}, {ropes}", value, "B17", ruling=True)
    return Modifier(name, value, rule, ruling=combatant.str_percent is not None)
