"""Effects coming and going (C13, C20)."""

from overbear_domain import limits
from overbear_domain.fight.model.combatant import Combatant
from overbear_domain.fight.model.commands import AddEffect
from overbear_domain.fight.model.effects import Effect, EffectTerms
from overbear_domain.fight.model.events import EffectAdded, EffectEnded, Event
from overbear_domain.fight.model.game import AnyGame
from overbear_domain.fight.model.ruleset import Events


def has_room_for(combatant: Combatant, name: str) -> bool:
    """A second effect of one name replaces the first."""
    return len({name, *(effect.name for effect in combatant.effects)}) <= limits.EFFECTS


def put_on(combatant: Combatant, terms: EffectTerms | AddEffect, round: int) -> Events:
    """Its rounds count this one; before the start, that is the first. With no room, his oldest gives way."""
    if not has_room_for(combatant, terms.name):
        yield EffectEnded(combatant.id, combatant.effects[0].name)
    until = None if terms.rounds is None else max(round, 1) + terms.rounds - 1
    effect = Effect(
        terms.name,
        terms.hit,
        terms.damage,
        until,
        terms.ac,
        terms.save,
        terms.helpless,
        terms.wakes,
        terms.turns,
    )
    yield EffectAdded(combatant.id, effect)


def ended_by_damage(combatant: Combatant) -> list[Event]:
    return [EffectEnded(combatant.id, effect.name) for effect in combatant.effects if effect.wakes]


def ending_with_turn(game: AnyGame) -> list[Event]:
    return [
        EffectEnded(combatant.id, effect.name)
        for combatant in game.combatants.values()
        if combatant.effects
        for effect in combatant.effects
        if effect.turns == 0
    ]


def ending_with_round(game: AnyGame, round: int) -> list[Event]:
    return [
        EffectEnded(combatant.id, effect.name)
        for combatant in game.combatants.values()
        if combatant.effects
        for effect in combatant.effects
        if effect.until is not None and effect.until <= round
    ]
