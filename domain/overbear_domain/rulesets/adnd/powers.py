"""A power at work on those whom it has caught (C22), as one value that serves the dice and the odds."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from math import prod

from overbear_domain.dice.notation import read_notation
from overbear_domain.dice.odds import Odds, Outcomes, Result, Tails
from overbear_domain.dice.sources import Dice
from overbear_domain.fight.decide.effects import put_on
from overbear_domain.fight.decide.wounds import healed, wounded
from overbear_domain.fight.model.events import Event
from overbear_domain.fight.model.ruleset import Events
from overbear_domain.rulesets.adnd.arms import is_kindly
from overbear_domain.rulesets.adnd.commands import Use
from overbear_domain.rulesets.adnd.events import PowerUsed, SavesRolled
from overbear_domain.rulesets.adnd.rolls import Damage, plain_roll, total_of
from overbear_domain.rulesets.adnd.saves import chance_to_save, saving_throw
from overbear_domain.rulesets.adnd.sheet import Adventurer, Power
from overbear_domain.values import Message, Value

AtLeast = Callable[[int], Fraction]
"""The chance that someone takes this much damage, or more."""


class Casting(Value):
    command: Use
    actor: Adventurer
    power: Power
    caught: Sequence[Adventurer]
    """In id order."""
    at: str | None = None

    @property
    def roll(self) -> Damage | None:
        """Its damage or its healing, which is rolled once for all."""
        if dice := self.power.damage or self.power.heal:
            label = "Damage" if self.power.damage else "Healing"
            return plain_roll(label, (self.actor.id,), read_notation(dice), "C22")
        return None

    @property
    def preview(self) -> Message:
        friends = [each.id for each in self.caught if each.side == self.actor.side]
        shown: Message = {"caught": [each.id for each in self.caught], "friends": friends}
        return shown | {"kindly": True} if is_kindly(self.power) else shown

    def make(self, round: int, dice: Dice, after_damage: Callable[[str, int], Iterable[Event]]) -> Events:
        """`after_damage` gives what else follows when someone takes so much."""
        actor, power, target = self.actor, self.power, self.command.target
        dice = dice.among(*[each for each in self.caught if each.id == target])
        rolls = roll.make(dice) if (roll := self.roll) else ()
        unlisted = isinstance(self.command.power, Power)
        uses = None if unlisted or power.uses is None else power.uses - 1
        ids = tuple(each.id for each in self.caught)
        yield PowerUsed(actor.id, power.name, ids, target, self.at, rolls, uses, unlisted)

        saved = set()
        if power.save and self.caught:
            saves = tuple(saving_throw(each, power.save).make(dice.among(each)) for each in self.caught)
            yield SavesRolled(power.save, saves, (actor.id, target) if target else (actor.id,))
            saved = {save.of[0] for save in saves if save.hit}

        for each in self.caught:
            if power.heal and each.hp < each.max_hp:
                yield healed(each, total_of(rolls))
            if power.damage and (amount := self._damage_taken(total_of(rolls), each.id in saved)):
                yield wounded(each, amount, actor.id)
                yield from after_damage(each.id, amount)
            if power.effect and each.id not in saved:
                yield from put_on(each, power.effect, round)

    def _damage_taken(self, rolled: int, saved: bool) -> int:
        if not saved:
            return rolled
        return rolled // 2 if self.power.half else 0

    def odds(self, harm: Callable[[str, AtLeast], Iterable[Result]]) -> Odds:
        """Its chance is that someone fails to save. `harm` gives what damage may do to one combatant."""
        power, roll = self.power, self.roll
        saves = [chance_to_save(each, power.save) for each in self.caught]
        all_save = Fraction(prod(each.numerator for each in saves), prod(each.denominator for each in saves))
        chance = 1 - all_save if power.save else Fraction(1)

        def outcomes() -> Outcomes:
            return [(roll.label, roll.distribution())] if roll else []

        def results() -> Iterator[Result]:
            rolled = Tails(roll.distribution()) if roll and power.damage else None
            for each, save in zip(self.caught, saves, strict=True):
                yield Result("saved", each.id, save, f"that {each.name} saves")
                if power.effect:
                    yield Result(
                        "affected", each.id, 1 - save, f"that {each.name} is under {power.effect.name}"
                    )
                if rolled:
                    yield from harm(each.id, self._at_least(rolled, save))

        of = (self.actor.id, *[each.id for each in self.caught if power.save or power.damage])
        return Odds(power.name, chance, of, outcomes=outcomes, results=results)

    def _at_least(self, rolled: Tails, save: Fraction) -> AtLeast:
        halved = save * self.power.half
        return lambda amount: (1 - save) * rolled.at_least(amount) + halved * rolled.at_least(2 * amount)


def ruin(combatant: Adventurer, fatal_hp: int, at_least: AtLeast) -> Iterator[Result]:
    """C9. The chances that damage puts him down, and that it kills him."""
    id, name = combatant.id, combatant.name
    if not combatant.down:
        yield Result("down", id, at_least(combatant.hp), f"that {name} is down")
    yield Result("dead", id, at_least(combatant.hp - fatal_hp), f"that {name} is killed")
