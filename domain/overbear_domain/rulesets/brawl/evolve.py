"""What each event of `brawl` does to the game."""

from typing import assert_never

from msgspec.structs import replace

from overbear_domain.rulesets.adnd.events import PowerUsed, SavesRolled, evolve_shared
from overbear_domain.rulesets.brawl import events as e
from overbear_domain.rulesets.brawl.state import BrawlGame, Floor, Pile, Rush, pile_on


def evolve(game: BrawlGame, event: e.BrawlEvent) -> BrawlGame:
    match event:  # The commonest come first.
        case e.Attacked():
            blows_made = game.combatants[event.who].blows_made + 1
            return game.changing(event.who, blows_made=blows_made, wielding=event.weapon)
        case e.Struck():
            return game.changing(event.who, hit_in_round=event.round)
        case e.Spent():
            return _spent(game, event)
        case e.PileShifted():
            pile = pile_on(game.combatants[event.target])
            return game.changing(
                event.target, pile=replace(pile, stage=event.stage, may_press=event.may_press)
            )
        case e.BreakAttempted() | e.OverbearAttempted() | e.KnockOutRolled():
            return game
        case e.Rushed() | e.Swiped() | e.RushThinned() | e.RushEnded():
            return replace(game, board=Floor(_rush_after(game.board.rush, event)))
        case e.Punched() | e.Wrestled():
            return game.changing(event.who, blows_made=game.combatants[event.who].blows_made + 1)
        case e.Bruised():
            return game.changing(event.who, temporary=event.temporary, tally=event.tally)
        case e.Recovered():
            return game.changing(event.who, hp=event.hp, temporary=event.temporary)
        case e.Mended():
            return game.changing(event.who, temporary=event.temporary)
        case e.BindAttempted() | e.Untied():
            return game.changing(event.target, bound_limbs=event.bound_limbs)
        case e.Engaged():
            return _engaged(game, event)
        case e.Disengaged():
            return _disengaged(game, event)
        case PowerUsed() | SavesRolled():
            return evolve_shared(game, event)
        case _:
            assert_never(event)


def _spent(game: BrawlGame, event: e.Spent) -> BrawlGame:
    return game.having(*[replace(game.combatants[id], spent=True, supports=None) for id in event.ids])


def _rush_after(rush: Rush | None, event: e.RushEvent) -> Rush | None:
    if isinstance(event, e.Rushed):
        return Rush(event.target, event.side, event.attackers, modifier=event.modifier)
    if rush is None or isinstance(event, e.RushEnded):
        return None
    if isinstance(event, e.RushThinned):
        left = set(event.attackers)
        sitting_out = tuple(id for id in rush.sitting_out if id in left)
        return replace(rush, attackers=event.attackers, sitting_out=sitting_out)
    hit = event.roll is None or event.roll.hit
    newly_hit = (event.target,) if hit and event.target not in rush.sitting_out else ()
    return replace(rush, sitting_out=rush.sitting_out + newly_hit, swipes_made=rush.swipes_made + 1)


def _engaged(game: BrawlGame, event: e.Engaged) -> BrawlGame:
    victim = game.combatants[event.target]
    pile = victim.pile or Pile(event.side, ())
    return game.having(
        replace(victim, pile=replace(pile, members=pile.members + event.members)),
        *[replace(game.combatants[id], holding=victim.id) for id in event.members],
    )


def _disengaged(game: BrawlGame, event: e.Disengaged) -> BrawlGame:
    combatants, leaving = game.combatants, set(event.members)
    changed = [replace(combatants[id], holding=None) for id in event.members if id in combatants]
    if (victim := combatants.get(event.target)) and (pile := victim.pile):
        staying = tuple(id for id in pile.members if id not in leaving)
        changed.append(replace(victim, pile=replace(pile, members=staying) if staying else None))
    return game.having(*changed)
