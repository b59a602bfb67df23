"""What follows from time passing, from going down, and from the GM's hand."""

from collections.abc import Iterable

from msgspec.structs import replace

from overbear_domain.dice.sources import Dice
from overbear_domain.fight.model.events import Added, Edited, Event, GameEvent, Removed, TurnEnded
from overbear_domain.fight.model.ruleset import Events
from overbear_domain.rulesets.shove import events as e
from overbear_domain.rulesets.shove.links import unlink
from overbear_domain.rulesets.shove.placement import link_newcomers, relink
from overbear_domain.rulesets.shove.state import ShoveGame


def react(game: ShoveGame, event: GameEvent) -> Iterable[Event]:
    if type(event) is TurnEnded:
        return _expire(game, event.side)
    if type(event) is Added:
        return link_newcomers(event.combatants)
    if type(event) is Edited:
        return relink(game, event.combatant)
    return [e.Forgotten(event.who)] if type(event) is Removed else ()


def _expire(game: ShoveGame, side: str) -> Events:
    """S11 to S13. As a side's turn ends, displacement and pressure run out, and its openings narrow."""
    for combatant in game.combatants.values():
        if combatant.recovering and combatant.side == side:
            yield e.Recovered(combatant.id, "displaced")
        if combatant.pressure:
            yield e.PressureLapsed(combatant.id)
    for opening in game.board.openings:
        if opening.side == side:
            yield e.OpeningNarrowed(replace(opening, turns=opening.turns - 1))


def settle(game: ShoveGame, dice: Dice) -> Events:
    """Going down or leaving ends one's links (S2), and Impact lapses when its owner cannot act (C5, S9)."""
    for combatant in game.combatants.values():
        if combatant.engaged and (combatant.hp <= 0 or combatant.gone):
            yield from unlink(combatant)
    if (spending := game.board.spending) is not None:
        actor = game.combatants[spending.actor]
        if actor.done or not actor.awake or actor.side != game.turn.side:
            yield e.ImpactDropped(actor.id, actor.impact)
