"""The exact odds of a blow and of all that may follow it, from the same values that its rule uses."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from overbear_domain import limits
from overbear_domain.dice.odds import (
    Distribution,
    Odds,
    Outcomes,
    Result,
    Tails,
    TooManyOutcomes,
    certain,
    mapped,
    mixed,
)
from overbear_domain.fight.model.sight import Sight
from overbear_domain.rulesets.adnd.powers import AtLeast, ruin
from overbear_domain.rulesets.adnd.rolls import Damage, ToHit
from overbear_domain.rulesets.adnd.saves import touch_results
from overbear_domain.rulesets.hex import rolls
from overbear_domain.rulesets.hex.aim import Aim
from overbear_domain.rulesets.hex.criticals import Critical
from overbear_domain.rulesets.hex.hazards import Hazard
from overbear_domain.rulesets.hex.pushes import Push, push_of
from overbear_domain.rulesets.hex.state import HexCombatant, HexGame, fouled_with
from overbear_domain.rulesets.hex.wounds import (
    POINTS_TO_A_WOUND,
    bleeds,
    least_to_stagger,
    least_to_stun,
    stuns,
)


@dataclass
class Blow:
    """An overbear, or with an `aim` an attack. Only its chance to hit is worked out unasked."""

    game: HexGame
    actor: HexCombatant
    target: HexCombatant
    to_hit: ToHit | None
    aim: Aim | None
    sight: Sight

    @property
    def odds(self) -> Odds:
        if self.to_hit:
            return self.to_hit.odds(self._outcomes, self._results)
        of = (self.actor.id, self.target.id)
        return Odds("Attack", Fraction(1), of, outcomes=self._outcomes, results=self._results)

    @cached_property
    def _dealt(self) -> Distribution:
        """The blow's own damage, where 0 is a miss."""
        options, to_hit = self.game.options, self.to_hit
        damage = (
            rolls.attack_damage(options, self.actor, self.aim)
            if self.aim
            else rolls.overbear_damage(options, self.actor)
        )
        if to_hit is None:
            return damage.distribution()
        return _multiplied(damage, Critical(options, to_hit, self.target).multipliers())

    def _outcomes(self) -> Outcomes:
        stunned = mapped(self._dealt, lambda amount: int(stuns(self.game, self.target, amount)))
        return [("Damage", self._dealt), ("Turns lost to a stun", stunned)]

    def _results(self) -> Iterator[Result]:
        game, target, dealt = self.game, self.target, Tails(self._dealt)
        push = self._push()
        driving = {amount: chance for amount, chance in self._dealt.items() if push and self._drives(amount)}
        driven = sum(driving.values(), Fraction(0))
        if push:
            yield _where_he_ends(target, push, driven)
        # H19. One who falls shows nothing else, so what follows is reckoned for the blows that leave him up.
        falls = driving if push and push.hazard and push.hazard.kind == "drop" else {}
        staying = Tails({amount: chance for amount, chance in self._dealt.items() if amount not in falls})
        yield from shock_results(game, target, staying.at_least)
        if bleeds(game, target):
            yield Result(
                "bleeding",
                target.id,
                staying.at_least(POINTS_TO_A_WOUND),
                f"to open a wound in {target.name}",
            )
        yield from touch_results(target, self.aim.weapon.on_hit if self.aim else None, dealt.at_least(1))
        hazard = _damage_of(push.hazard if push else None)

        def with_the_hazard(amount: int) -> Fraction:
            """The blow does so much alone, or it drives him in and the hazard makes up the rest."""
            short = [(blow, chance) for blow, chance in driving.items() if blow < amount]
            return dealt.at_least(amount) + sum(
                chance * hazard.at_least(amount - blow) for blow, chance in short
            )

        yield from ruin(target, target.fatal_hp(game.options), with_the_hazard)
        if push and push.carries:
            yield _where_he_ends(push.carries, push, driven)
            yield from _ruin_by(game, push.carries, push.hazard, driven)
        if push and push.follows_into:
            yield Result("burned", self.actor.id, driven, f"that {self.actor.name} follows into the fire")
            yield from _ruin_by(game, self.actor, push.follows_into, driven)

    def _push(self) -> Push | None:
        if self.aim and self.aim.distance > 1:
            return None
        return push_of(self.game, self.target, self.actor, self.sight, overbear=self.aim is None)

    def _drives(self, amount: int) -> bool:
        return stuns(self.game, self.target, amount) if self.aim else amount > 0


def overbear_odds(
    game: HexGame, actor: HexCombatant, target: HexCombatant, modifier: int, sight: Sight
) -> Odds:
    to_hit = rolls.overbear_roll(game.options, actor, target, fouled_with(game, target), modifier)
    return Blow(game, actor, target, to_hit, None, sight).odds


def attack_odds(
    game: HexGame, actor: HexCombatant, target: HexCombatant, aim: Aim, modifier: int, sight: Sight
) -> Odds:
    to_hit = rolls.attack_roll(game.options, actor, target, aim, modifier)
    return Blow(game, actor, target, to_hit, aim, sight).odds


def walk_odds(game: HexGame, actor: HexCombatant, fire: Hazard) -> Odds:
    """H18. A walk into fire is sure to burn."""

    def results() -> Iterator[Result]:
        yield Result("burned", actor.id, Fraction(1), f"that {actor.name} is burned")
        yield from _ruin_by(game, actor, fire, Fraction(1))

    roll = fire.roll()
    assert roll is not None
    return Odds(
        "Fire", Fraction(1), (actor.id,), outcomes=lambda: [("Damage", roll.distribution())], results=results
    )


def shock_results(game: HexGame, target: HexCombatant, at_least: AtLeast) -> Iterator[Result]:
    """H6, H23. Each is a span of damage, short of what puts him down."""
    if not target.down:
        stunning = at_least(least_to_stun(game, target))
        yield Result("stunned", target.id, stunning - at_least(target.hp), f"that {target.name} is stunned")
        staggered = at_least(least_to_stagger(target)) - stunning
        yield Result("staggered", target.id, staggered, f"that {target.name} loses some attacks")


def _multiplied(damage: Damage, multipliers: list[tuple[Fraction, int]]) -> Distribution:
    once = damage.distribution()
    if len(once) * len({times for _, times in multipliers}) > 2 * (limits.SUMS_CHARTED + 1):
        extent = f"{min(once):,} to {max(once):,}"
        raise TooManyOutcomes(f"A hit does from {extent} damage, which with criticals is too wide to chart.")
    hits = [
        (chance, {amount * times: share for amount, share in once.items()}) for chance, times in multipliers
    ]
    return mixed((Fraction(1) - sum(chance for chance, _ in multipliers), certain(0)), *hits)


def _where_he_ends(driven: HexCombatant, push: Push, chance: Fraction) -> Result:
    drive = f"to drive {driven.name}"
    if push.hazard:
        kind, what = ("fallen", "drop") if push.hazard.kind == "drop" else ("burned", "fire")
        return Result(kind, driven.id, chance, f"{drive} into the {what}")
    if push.fouls:
        return Result("fouled", driven.id, chance, f"{drive} into {push.fouls.name}")
    return Result("pushed", driven.id, chance, f"{drive} back to {push.to}")


def _damage_of(hazard: Hazard | None) -> Tails:
    roll = hazard.roll() if hazard else None
    return Tails(roll.distribution() if roll else certain(0))


def _ruin_by(
    game: HexGame, victim: HexCombatant, hazard: Hazard | None, chance: Fraction
) -> Iterator[Result]:
    damage = _damage_of(hazard)
    return ruin(victim, victim.fatal_hp(game.options), lambda amount: chance * damage.at_least(amount))
