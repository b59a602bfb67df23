"""From each command of `brawl` to its rule, and what follows by itself."""

from collections.abc import Iterable
from typing import assert_never

from overbear_domain.dice.sources import Dice
from overbear_domain.fight.model.events import Event, GameEvent, Passed, RoundEnded, TurnEnded, Wounded
from overbear_domain.fight.model.ruleset import Events
from overbear_domain.fight.model.sight import Sight
from overbear_domain.rulesets.brawl import blows, pile, rush
from overbear_domain.rulesets.brawl import commands as c
from overbear_domain.rulesets.brawl.checks import check
from overbear_domain.rulesets.brawl.events import Disengaged, Mended, Struck
from overbear_domain.rulesets.brawl.state import BrawlGame, victim_of
from overbear_domain.rulesets.brawl.wounds import recover


def decide(game: BrawlGame, command: c.BrawlCommand, dice: Dice, sight: Sight) -> Iterable[Event]:
    check(game, command, sight)
    combatants, actor = game.combatants, game.combatants[command.actor]
    match command:
        case c.Attack():
            return blows.attack(game.options, actor, combatants[command.target], dice)
        case c.Punch():
            return blows.punch(game.options, actor, combatants[command.target], dice)
        case c.Wrestle():
            return blows.wrestle(game.options, actor, combatants[command.target], dice)
        case c.Overbear():
            return rush.overbear(game, command)
        case c.Swipe():
            assert game.board.rush
            if command.target is None:
                return rush.meet(game, game.board.rush, dice)
            target = combatants[command.target]
            return rush.swipe(game, actor, target, dice.among(target))
        case c.BreakFree():
            return pile.break_free(game, actor, dice)
        case c.Press():
            return pile.press(game, victim_of(game, actor), dice)
        case c.Bind():
            return pile.bind(actor, combatants[command.target], dice)
        case c.JoinPile():
            return pile.join(actor, combatants[command.target])
        case c.Release():
            return pile.release(actor, victim_of(game, actor))
        case c.Untie():
            return pile.untie(actor, combatants[command.target])
        case _:
            assert_never(command)


def react(game: BrawlGame, event: GameEvent) -> Iterable[Event]:
    match event:
        # B9: a hit is anything that does him damage, the GM's hand included.
        case Wounded() if game.combatants[event.who].hit_in_round != game.turn.round:
            return [Struck(event.who, game.turn.round)]
        case Passed() if (victim := game.combatants[event.who]).pile and not victim.spent:
            return pile.forfeit_break(victim)
        case TurnEnded():
            return pile.end_of_turn(game, event.side)
        case RoundEnded():
            return recover(game, event.round)
        case _:
            return ()


def settle(game: BrawlGame, dice: Dice) -> Events:
    """Restores what a blow, or the GM's edit, healing or removal of anyone, may have upset."""
    orphans: dict[str, list[str]] = {}
    for combatant in game.combatants.values():
        if combatant.pile:
            yield from pile.settle_pile(game, combatant)
        elif combatant.holding and not _is_held(game, combatant.holding):
            orphans.setdefault(combatant.holding, []).append(combatant.id)
        if combatant.temporary > combatant.max_hp - combatant.hp:
            yield Mended(combatant.id, combatant.max_hp - combatant.hp)
    for victim, members in orphans.items():
        yield Disengaged(tuple(members), victim, "pile_ended")
    if game.board.rush:
        yield from rush.settle_rush(game, game.board.rush, dice)


def _is_held(game: BrawlGame, id: str) -> bool:
    return id in game.combatants and game.combatants[id].pile is not None
