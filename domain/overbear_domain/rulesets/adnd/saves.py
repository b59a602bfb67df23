"""Saving throws (C21), and the touch of a weapon that calls for one (C18)."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from msgspec.structs import replace

from overbear_domain.dice.odds import Result
from overbear_domain.dice.roll import Modifier
from overbear_domain.dice.sources import Dice
from overbear_domain.fight.decide.effects import put_on
from overbear_domain.fight.decide.morale import called_on
from overbear_domain.fight.model.game import Game
from overbear_domain.fight.model.ruleset import Events
from overbear_domain.rulesets.adnd.commands import CallForSaves
from overbear_domain.rulesets.adnd.events import SavesRolled
from overbear_domain.rulesets.adnd.rolls import ToHit, with_gms_say
from overbear_domain.rulesets.adnd.sheet import Adventurer
from overbear_domain.rulesets.adnd.weapons import OnHit, SaveCategory


def saving_throw(combatant: Adventurer, against: SaveCategory) -> ToHit:
    """A d20 and his effects. No face succeeds or fails by itself."""
    saves = combatant.saves
    figure = saves if isinstance(saves, int) else getattr(saves, against)
    bonuses = tuple(
        [Modifier(effect.name, effect.save, "C20") for effect in combatant.effects if effect.save]
    )
    needs = (Modifier(f"{combatant.name}'s save against {against}", figure, "C21"),)
    return ToHit("Saving throw", (combatant.id,), bonuses, needs, one_misses=False, twenty_hits=False)


def chance_to_save(combatant: Adventurer, against: SaveCategory | None) -> Fraction:
    return saving_throw(combatant, against).chance if against else Fraction(0)


def call_for_saves(game: Game[Any, Any, Any], call: CallForSaves, dice: Dice) -> SavesRolled:
    rolls = [
        with_gms_say(saving_throw(each, call.against), call.modifier).make(dice.among(each))
        for each in called_on(game, call)
    ]
    return SavesRolled(call.against, tuple(rolls))


def touch(actor: Adventurer, target: Adventurer, on_hit: OnHit, round: int, dice: Dice) -> Events:
    """The saving throw follows the blow's damage."""
    target = _once_hurt(target)
    if on_hit.save:
        roll = saving_throw(target, on_hit.save).make(dice)
        yield SavesRolled(on_hit.save, (roll,), (actor.id,))
        if roll.hit:
            return
    yield from put_on(target, on_hit.effect, round)


def touch_results(target: Adventurer, on_hit: OnHit | None, hit: Fraction) -> Iterator[Result]:
    if on_hit:
        chance = hit * (1 - chance_to_save(_once_hurt(target), on_hit.save))
        yield Result("affected", target.id, chance, f"that {target.name} is under {on_hit.effect.name}")


def _once_hurt(target: Adventurer) -> Adventurer:
    return replace(target, effects=tuple(each for each in target.effects if not each.wakes))
