"""A blow with a weapon, in his turn or as a swipe: one value serves the dice and the odds (B2, B11, B16)."""

from collections.abc import Iterator
from fractions import Fraction

from overbear_domain.dice.notation import Notation
from overbear_domain.dice.odds import Distribution, Odds, Result, Tails, certain, mixed
from overbear_domain.dice.roll import Roll
from overbear_domain.dice.sources import Dice
from overbear_domain.fight.model.ruleset import Events
from overbear_domain.rulesets.adnd.arms import weapon_for
from overbear_domain.rulesets.adnd.powers import ruin
from overbear_domain.rulesets.adnd.rolls import ToHit, with_gms_say
from overbear_domain.rulesets.adnd.saves import touch, touch_results
from overbear_domain.rulesets.adnd.weapons import Weapon
from overbear_domain.rulesets.brawl import rolls
from overbear_domain.rulesets.brawl.commands import Attack, Swipe
from overbear_domain.rulesets.brawl.state import Brawler, BrawlGame, at_mercy_of
from overbear_domain.rulesets.brawl.wounds import fatal_hp, wound
from overbear_domain.values import Value


class Stroke(Value):
    game: BrawlGame
    actor: Brawler
    target: Brawler
    weapon: Weapon
    dice: Notation
    """Of this one among his attacks (C17)."""
    to_hit: ToHit | None
    """None against a victim at his mercy, or one who is helpless."""
    does_its_most: bool = False

    def roll(self, dice: Dice) -> Roll | None:
        return self.to_hit.make(dice) if self.to_hit else None

    def land(self, dice: Dice) -> Events:
        options, actor, weapon = self.game.options, self.actor, self.weapon
        if self.does_its_most:
            yield wound(self.target, actor, (rolls.highest_damage(options, actor, weapon, self.dice),))
        else:
            yield wound(self.target, actor, rolls.weapon_damage(options, actor, weapon, self.dice).make(dice))
        if weapon.on_hit:
            yield from touch(actor, self.target, weapon.on_hit, self.game.turn.round, dice)

    def odds(self, label: str) -> Odds:
        def outcomes() -> list[tuple[str, Distribution]]:
            return [("Damage", self._dealt())]

        if self.to_hit:
            return self.to_hit.odds(outcomes, self._results)
        return Odds(label, Fraction(1), (self.actor.id,), outcomes=outcomes, results=self._results)

    def _dealt(self) -> Distribution:
        damage = rolls.weapon_damage(self.game.options, self.actor, self.weapon, self.dice)
        if self.does_its_most:
            return certain(damage.highest)
        hit = self.to_hit.chance if self.to_hit else Fraction(1)
        return mixed((1 - hit, certain(0)), (hit, damage.distribution()))

    def _results(self) -> Iterator[Result]:
        dealt = Tails(self._dealt())
        yield from touch_results(self.target, self.weapon.on_hit, dealt.at_least(1))
        yield from ruin(self.target, fatal_hp(self.game, self.target), dealt.at_least)


def cannot_miss(actor: Brawler, target: Brawler) -> bool:
    """B16, C20. A weapon needs no roll against a victim at his mercy, or one who is helpless."""
    return bool((target.pile and at_mercy_of(target, actor)) or (target.effects and target.helpless))


def stroke_of(game: BrawlGame, command: Attack | Swipe) -> Stroke:
    """Of a command that is legal, and has a target. A swipe is with the sheet's own weapon."""
    assert command.target is not None
    actor, target = game.combatants[command.actor], game.combatants[command.target]
    if isinstance(command, Attack):
        label, weapon, made = "Attack", weapon_for(actor, command.weapon), actor.blows_made
    else:
        assert game.board.rush
        label, weapon, made = "Swipe", actor.own_weapon, game.board.rush.swipes_made
    blows = actor.blows_with(weapon, game.turn.round)
    dice = blows[made % len(blows)]
    if cannot_miss(actor, target):
        return Stroke(game, actor, target, weapon, dice, None, at_mercy_of(target, actor))
    to_hit = rolls.attack_roll(game.options, actor, target, label, weapon)
    if command.modifier:
        to_hit = with_gms_say(to_hit, command.modifier)
    return Stroke(game, actor, target, weapon, dice, to_hit)
