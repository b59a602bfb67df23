"""From each command of `brawl` to its rule, and what follows by itself."""

from collections.abc import Iterable
from typing import assert_never

from overbear_domain.dice.sources import Dice
from overbear_domain.fight.decide.effects import ended_by_damage
from overbear_domain.fight.model.commands import CommonAction, Surrender
from overbear_domain.fight.model.events import Event, GameEvent, Passed, RoundEnded, TurnEnded, Wounded
from overbear_domain.fight.model.sight import Sight
from overbear_domain.rulesets.adnd.commands import CallForSaves
from overbear_domain.rulesets.adnd.saves import call_for_saves
from overbear_domain.rulesets.brawl import blows, pile, powers, rush
from overbear_domain.rulesets.brawl import commands as c
from overbear_domain.rulesets.brawl.checks import check, check_common
from overbear_domain.rulesets.brawl.events import Disengaged, Mended, Spent, Struck
from overbear_domain.rulesets.brawl.state import Brawler, BrawlGame, victim_of
from overbear_domain.rulesets.brawl.strokes import stroke_of
from overbear_domain.rulesets.brawl.wounds import recover


def decide(game: BrawlGame, command: c.BrawlCommand, dice: Dice, sight: Sight) -> Iterable[Event]:
    if isinstance(command, CallForSaves):
        return [call_for_saves(game, command, dice)]
    check(game, command, sight)
    combatants, actor = game.combatants, game.combatants[command.actor]
    match command:
        case c.Attack():
            return blows.attack(stroke_of(game, command), dice)
        case c.Punch():
            return blows.punch(game.options, actor, combatants[command.target], command.modifier, dice)
        case c.Wrestle():
            return blows.wrestle(game.options, actor, combatants[command.target], command.modifier, dice)
        case c.Overbear():
            return rush.overbear(game, command)
        case c.Swipe():
            assert game.board.rush
            if command.target is None:
                return rush.meet(game, game.board.rush, dice)
            return rush.swipe(stroke_of(game, command), dice.among(combatants[command.target]))
        case c.BreakFree():
            return pile.break_free(game, actor, dice)
        case c.Press():
            return pile.press(game, victim_of(game, actor), command.modifier, dice)
        case c.Bind():
            return pile.bind(actor, combatants[command.target], dice)
        case c.JoinPile():
            return pile.join(actor, combatants[command.target])
        case c.Release():
            return pile.release(actor, victim_of(game, actor))
        case c.Use():
            return powers.use(game, command, dice)
        case c.Untie():
            return pile.untie(actor, combatants[command.target])
        case _:
            assert_never(command)


def afford(game: BrawlGame, actor: Brawler, action: CommonAction, sight: Sight) -> list[Event]:
    """C14, C16. A victim who surrenders has not tried to break free, so his turn ends as a failure (B13)."""
    check_common(game, actor, action)
    return [] if isinstance(action, Surrender) else [Spent((actor.id,))]


def react(game: BrawlGame, event: GameEvent) -> Iterable[Event]:
    # B9: a hit is anything that does him damage, the GM's hand included.
    if type(event) is Wounded:
        victim, round = game.combatants[event.who], game.turn.round
        struck: list[Event] = [Struck(victim.id, round)] if victim.hit_in_round != round else []
        return struck + ended_by_damage(victim) if victim.effects else struck
    if type(event) is TurnEnded:
        return pile.end_of_turn(game, event.side)
    if type(event) is RoundEnded:
        return recover(game, event.round)
    if type(event) is Passed and (victim := game.combatants[event.who]).pile and not victim.spent:
        return pile.forfeit_break(victim)
    return ()


def settle(game: BrawlGame, dice: Dice) -> list[Event]:
    """Restores what a blow, or the GM's edit, healing or removal of anyone, may have upset."""
    events: list[Event] = []
    orphans: dict[str, list[str]] = {}
    for combatant in game.combatants.values():
        if combatant.pile:
            events += pile.settle_pile(game, combatant)
        elif combatant.holding and not _is_held(game, combatant.holding):
            orphans.setdefault(combatant.holding, []).append(combatant.id)
        if combatant.temporary and combatant.temporary > combatant.max_hp - combatant.hp:
            events.append(Mended(combatant.id, combatant.max_hp - combatant.hp))
    if orphans:
        events += [Disengaged(tuple(members), victim, "pile_ended") for victim, members in orphans.items()]
    if game.board.rush:
        events += rush.settle_rush(game, game.board.rush, dice)
    return events


def _is_held(game: BrawlGame, id: str) -> bool:
    return id in game.combatants and game.combatants[id].pile is not None
