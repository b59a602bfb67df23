"""The GM's hand on the game."""

from typing import assert_never

from overbear_domain import limits
from overbear_domain.dice.sources import Dice
from overbear_domain.fields import labels
from overbear_domain.fight.decide import pictures, sheets, taking_back, turns
from overbear_domain.fight.decide.effects import has_room_for, put_on
from overbear_domain.fight.decide.naming import hidden_make_way
from overbear_domain.fight.decide.wounds import healed, wounded
from overbear_domain.fight.model import commands as c
from overbear_domain.fight.model import events as e
from overbear_domain.fight.model.combatant import Combatant
from overbear_domain.fight.model.game import AnyGame, Settings
from overbear_domain.fight.model.ruleset import Events, Rules
from overbear_domain.fight.model.sight import GM_SIGHT
from overbear_domain.refusal import Refused, illegal, invalid
from overbear_domain.values import quoted


def use_tool(rules: Rules, game: AnyGame, tool: c.CommonTool, dice: Dice, nonce: str) -> Events:
    match tool:
        case c.Add():
            yield (added := sheets.add(rules, game, tool.combatants, nonce))
            yield from hidden_make_way(game, added)
        case c.Edit():
            yield sheets.edit(rules, game, GM_SIGHT.find(game, tool.actor), tool.set)
        case c.Copy():
            yield (added := sheets.copy(rules, game, GM_SIGHT.find(game, tool.actor), tool.count, nonce))
            yield from hidden_make_way(game, added)
        case c.Remove():
            yield e.Removed(GM_SIGHT.find(game, tool.actor).id)
        case c.BringBack():
            yield (added := taking_back.bring_back(rules, game, tool.actor))
            yield from hidden_make_way(game, added)
        case c.Hurt():
            yield wounded(GM_SIGHT.find(game, tool.actor), tool.amount)
        case c.Heal():
            yield _heal(GM_SIGHT.find(game, tool.actor), tool.amount)
        case c.AddEffect():
            yield from _add_effect(rules, GM_SIGHT.find(game, tool.actor), tool, game.turn.round)
        case c.Dispel():
            yield _dispel(GM_SIGHT.find(game, tool.actor), tool.name)
        case c.Start():
            yield from turns.start(game, tool.order, dice)
        case c.Reorder():
            yield from turns.reorder(game, tool.order)
        case c.Configure():
            yield _configure(game.settings, tool)
        case c.SetMap():
            yield from pictures.set_map(rules, game, tool)
        case _:
            assert_never(tool)


def _heal(combatant: Combatant, amount: int) -> e.Healed:
    if combatant.hp >= combatant.max_hp:
        raise illegal(f"{combatant.name} is unhurt.")
    return healed(combatant, amount)


def _add_effect(rules: Rules, combatant: Combatant, tool: c.AddEffect, round: int) -> Events:
    for name, label in labels(c.AddEffect).items():
        if name not in ("actor", "name", *rules.effects) and getattr(tool, name):
            raise invalid(f"{label} is no part of an effect in {rules.title}.")
    if tool.rounds and tool.turns:
        raise invalid("An effect lasts for Rounds or for Turns, not both.")
    if not has_room_for(combatant, tool.name):
        raise Refused("limit", f"A combatant has {limits.EFFECTS} effects at most.")
    return put_on(combatant, tool, round)


def _dispel(combatant: Combatant, name: str) -> e.EffectEnded:
    if all(effect.name != name for effect in combatant.effects):
        raise Refused("not_found", f"{combatant.name} has no effect called {quoted(name)}.")
    return e.EffectEnded(combatant.id, name)


def _configure(was: Settings, tool: c.Configure) -> e.Configured:
    if tool == c.Configure():
        raise invalid("Choose a setting to change.")
    settings = Settings(
        tool.name or was.name,
        was.open_sheets if tool.open_sheets is None else tool.open_sheets,
        was.player_dice if tool.player_dice is None else tool.player_dice,
    )
    return e.Configured(was, settings)
