"""The attack roll and the damage roll. One value serves the roll, its odds and its explanation."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import lru_cache

from msgspec.structs import replace

from overbear_domain import limits
from overbear_domain.dice.notation import Notation
from overbear_domain.dice.odds import (
    Distribution,
    FaceNeeded,
    Odds,
    Outcomes,
    Result,
    TooManyOutcomes,
    mapped,
    written,
)
from overbear_domain.dice.roll import Modifier, Roll, nonzero, sum_of
from overbear_domain.dice.sources import Dice
from overbear_domain.dice.sums import mean_sum, sums
from overbear_domain.dice.throw import throw
from overbear_domain.fight.model.effects import Effect
from overbear_domain.rulesets.adnd.sheet import Adventurer
from overbear_domain.rulesets.adnd.tables import AdndOptions
from overbear_domain.values import Value

Modifiers = tuple[Modifier, ...]

_NATURAL = {1: "A natural 1 always misses.", 20: "A natural 20 always hits."}
_CHANCES = [Fraction(faces, 20) for faces in range(21)]
_TWENTIETHS = [written(chance) for chance in _CHANCES]


def _lowest_hit(shortfall: int, one_misses: bool, twenty_hits: bool) -> int:
    if shortfall <= 1:
        return 2 if one_misses else 1
    if shortfall > 20:
        return 20 if twenty_hits else 21
    return shortfall


@lru_cache(maxsize=1024)
def likelihood(shortfall: int, one_misses: bool = True, twenty_hits: bool = True) -> float:
    """For a bot, the chance of a roll whose needs are so much above its modifiers."""
    return (21 - _lowest_hit(shortfall, one_misses, twenty_hits)) / 20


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
        return _lowest_hit(sum_of(self.needs) - sum_of(self.modifiers), self.one_misses, self.twenty_hits)

    @property
    def chance(self) -> Fraction:
        return _CHANCES[21 - self.lowest_hit]

    @property
    def likelihood(self) -> float:
        """The same for a bot, to whom a fraction is slow and no better."""
        return likelihood(sum_of(self.needs) - sum_of(self.modifiers), self.one_misses, self.twenty_hits)

    def odds(
        self, outcomes: Callable[[], Outcomes] = tuple, results: Callable[[], Iterable[Result]] = tuple
    ) -> Odds:
        needed = self.needed
        shortfall = needed - sum_of(self.modifiers)
        face = _lowest_hit(shortfall, self.one_misses, self.twenty_hits)
        note = None if face == shortfall else {2: _NATURAL[1], 20: _NATURAL[20]}.get(face)
        chance, die = _CHANCES[21 - face], FaceNeeded(20, face, note=note)
        return Odds(
            self.label,
            chance,
            self.of,
            self.modifiers,
            needed,
            self.needs,
            outcomes,
            die=die,
            results=results,
        )

    def make(self, dice: Dice) -> Roll:
        face = dice.roll_for(self.label.lower(), self.of[0], 20)
        bonus, needed = sum_of(self.modifiers), sum_of(self.needs)
        lowest = _lowest_hit(needed - bonus, self.one_misses, self.twenty_hits)
        total, hit, chance = face + bonus, face >= lowest, _TWENTIETHS[21 - lowest]
        # Said of every such face: to say it only where it mattered would tell the target number.
        is_natural = (face == 1 and self.one_misses) or (face == 20 and self.twenty_hits)
        note = _NATURAL[face] if is_natural else None
        return Roll(
            self.label, 20, (face,), self.of, self.modifiers, total, needed, self.needs, hit, chance, note
        )


class Damage(Value):
    of: tuple[str, ...]
    dice: Notation
    modifiers: tuple[Modifier, ...]
    label: str = "Damage"

    def amount(self, on_the_dice: int, times: int = 1) -> int:
        """C12: a hit does at least 1, before a critical hit multiplies it."""
        return max(1, on_the_dice + sum_of(self.modifiers)) * times

    @property
    def highest(self) -> int:
        return self.amount(self.dice.highest - self.dice.plus)

    @property
    def average(self) -> float:
        """Near enough for a bot: the minimum of 1 is applied to the mean, not to each roll."""
        mean = mean_sum(self.dice) + sum_of(self.modifiers)
        return mean if mean > 1 else 1

    def make(self, dice: Dice, times: int = 1) -> tuple[Roll, ...]:
        """The roll with the total, and then any further dice that count in it."""
        thrown = throw(self.dice, dice.rolled_for(self.label.lower(), self.of[0]), self.of)
        note = f"A critical hit: damage ×{times}, a ruling (H5)." if times > 1 else None
        modifiers, total = thrown.modifiers + self.modifiers, self.amount(thrown.total, times)
        roll = Roll(self.label, thrown.sides, thrown.faces, self.of, modifiers, total, note=note)
        return roll, *thrown.further

    def distribution(self, times: int = 1) -> Distribution:
        least, most = self.dice.lowest - self.dice.plus, self.dice.highest - self.dice.plus
        if most - least > limits.SUMS_CHARTED:
            extent = f"{self.amount(least):,} to {self.amount(most):,}"
            raise TooManyOutcomes(f"A hit does from {extent} damage, which is too wide a spread to chart.")
        return mapped(sums(self.dice), lambda total: self.amount(total, times))


def plain_roll(label: str, of: tuple[str, ...], dice: Notation, rule: str) -> Damage:
    """Of a power or a hazard, to which nothing on a sheet adds."""
    return Damage(of, dice, nonzero(Modifier("Added", dice.plus, rule)), label)


def total_of(rolls: tuple[Roll, ...]) -> int:
    """Of the rolls that `Damage.make` gives."""
    assert rolls[0].total is not None
    return rolls[0].total


def damage_roll(combatant: Adventurer, dice: Notation, bonuses: Modifiers, rule: str) -> Damage:
    return Damage(
        (combatant.id,), dice, (Modifier("Weapon", dice.plus, rule), *bonuses) if dice.plus else bonuses
    )


def hit_bonuses(
    options: AdndOptions, combatant: Adventurer, rule: str, plus: int = 0, ruling: bool = False
) -> Modifiers:
    """Strength, the `plus` of a weapon that counts, and effects. `ruling` marks them as ours."""
    return _bonuses(
        options, combatant.strength, combatant.str_percent, plus, combatant.effects, rule, ruling
    )[0]


def damage_bonuses(
    options: AdndOptions, combatant: Adventurer, rule: str, plus: int = 0, ruling: bool = False
) -> Modifiers:
    return _bonuses(
        options, combatant.strength, combatant.str_percent, plus, combatant.effects, rule, ruling
    )[1]


@lru_cache(maxsize=4096)
def _bonuses(
    options: AdndOptions,
    score: int,
    percent: int | None,
    plus: int,
    effects: tuple[Effect, ...],
    rule: str,
    ruling: bool,
) -> tuple[Modifiers, Modifiers]:
    """To hit, and to damage."""
    row = options.strength_row(score, percent)
    strength = f"STR {score}" if percent is None else f"STR {score}/{percent % 100:02}"
    to_hit, to_damage = bonuses_without_strength(plus, effects, rule, ruling)
    return (
        nonzero(Modifier(strength, row.hit, rule, ruling), *to_hit),
        nonzero(Modifier(strength, row.damage, rule, ruling), *to_damage),
    )


@lru_cache(maxsize=1024)
def bonuses_without_strength(
    plus: int, effects: tuple[Effect, ...], rule: str, ruling: bool = False
) -> tuple[Modifiers, Modifiers]:
    """To hit, and to damage."""
    weapon = Modifier("Magic weapon", plus, rule, ruling)
    return (
        nonzero(weapon, *[Modifier(effect.name, effect.hit, "C13") for effect in effects]),
        nonzero(weapon, *[Modifier(effect.name, effect.damage, "C13") for effect in effects]),
    )


def wards(target: Adventurer) -> Modifiers:
    """C20. What his effects add to the figure that a blow must reach."""
    return nonzero(*[Modifier(f"Target's {each.name}", each.ac, "C20") for each in target.effects])


def with_gms_say(to_hit: ToHit, modifier: int) -> ToHit:
    """C19. The GM's one-off modifier comes last."""
    if not modifier:
        return to_hit
    return replace(
        to_hit, modifiers=(*to_hit.modifiers, Modifier("The GM's modifier", modifier, "C19", gm=True))
    )
