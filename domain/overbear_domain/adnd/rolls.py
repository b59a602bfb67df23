"""The attack roll and the damage roll. One value serves the roll, its odds and its explanation."""

from fractions import Fraction

from overbear_domain.adnd.sheet import Adventurer
from overbear_domain.adnd.tables import AdndOptions
from overbear_domain.dice.cup import Dice
from overbear_domain.dice.notation import Notation
from overbear_domain.dice.odds import Distribution, mapped, totals, written
from overbear_domain.dice.roll import Modifier, Roll, counting, sum_of
from overbear_domain.values import Value

_TWENTIETHS = [written(Fraction(faces, 20)) for faces in range(21)]


class ToHit(Value):
    """C11: it hits when d20 + modifiers reaches the sum of `needs`."""

    label: str
    of: tuple[str, ...]
    modifiers: tuple[Modifier, ...]
    needs: tuple[Modifier, ...]
    one_misses: bool = True
    twenty_hits: bool = True

    @property
    def needed(self) -> int:
        return sum_of(self.needs)

    @property
    def lowest_hit(self) -> int:
        """The lowest face that hits; 21 if none does."""
        lowest = self.needed - sum_of(self.modifiers)
        return min(max(lowest, 2 if self.one_misses else 1), 20 if self.twenty_hits else 21)

    @property
    def chance(self) -> Fraction:
        return Fraction(21 - self.lowest_hit, 20)

    def make(self, dice: Dice) -> Roll:
        face, lowest = dice.roll(20), self.lowest_hit
        note = None
        if face == 1 and self.one_misses:
            note = "A natural 1 always misses."
        elif face == 20 and self.twenty_hits:
            note = "A natural 20 always hits."
        total = face + sum_of(self.modifiers)
        chance = _TWENTIETHS[21 - lowest]
        return Roll(
            self.label,
            20,
            (face,),
            self.of,
            self.modifiers,
            total,
            self.needed,
            self.needs,
            face >= lowest,
            chance,
            note,
        )


class Damage(Value):
    of: tuple[str, ...]
    dice: Notation
    modifiers: tuple[Modifier, ...]

    def amount(self, on_the_dice: int, times: int = 1) -> int:
        """C12: a hit does at least 1, before a critical hit multiplies it."""
        return max(1, on_the_dice + sum_of(self.modifiers)) * times

    @property
    def highest(self) -> int:
        return self.amount(self.dice.count * self.dice.sides)

    def make(self, dice: Dice, times: int = 1) -> Roll:
        faces = dice.pool(self.dice.count, self.dice.sides)
        note = f"A critical hit: damage ×{times}, a ruling (H5)." if times > 1 else None
        return Roll(
            "Damage",
            self.dice.sides,
            faces,
            self.of,
            self.modifiers,
            self.amount(sum(faces), times),
            note=note,
        )

    def distribution(self, times: int = 1) -> Distribution:
        return mapped(totals(self.dice.count, self.dice.sides), lambda total: self.amount(total, times))


def damage_roll(fighter: Adventurer, dice: Notation, bonuses: tuple[Modifier, ...], rule: str) -> Damage:
    return Damage((fighter.id,), dice, (*counting(Modifier("Weapon", dice.plus, rule)), *bonuses))


def hit_bonuses(
    options: AdndOptions, fighter: Adventurer, rule: str, weapon: bool = True, ruling: bool = False
) -> tuple[Modifier, ...]:
    """Strength, the weapon's plus where a weapon counts, and effects. `ruling` marks them as ours."""
    strength = options.strength_row(fighter.strength, fighter.str_percent)
    return counting(
        Modifier(_strength(fighter), strength.hit, rule, ruling),
        Modifier("Magic weapon", fighter.magic if weapon else 0, rule, ruling),
        *[Modifier(effect.name, effect.hit, "C13") for effect in fighter.effects],
    )


def damage_bonuses(
    options: AdndOptions, fighter: Adventurer, rule: str, weapon: bool = True
) -> tuple[Modifier, ...]:
    return counting(
        Modifier(
            _strength(fighter), options.strength_row(fighter.strength, fighter.str_percent).damage, rule
        ),
        Modifier("Magic weapon", fighter.magic if weapon else 0, rule),
        *[Modifier(effect.name, effect.damage, "C13") for effect in fighter.effects],
    )


def _strength(fighter: Adventurer) -> str:
    percentile = "" if fighter.str_percent is None else f"/{fighter.str_percent % 100:02}"
    return f"STR {fighter.strength}{percentile}"
