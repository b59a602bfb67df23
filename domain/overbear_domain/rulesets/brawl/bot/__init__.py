"""A bot for `brawl`: pile onto a foe who is too much for one, rope him, and hit whoever is left."""

from overbear_domain.fight.model.commands import Command, Flee, Surrender
from overbear_domain.fight.model.morale import is_out
from overbear_domain.fight.model.ruleset import LegalMoves
from overbear_domain.fight.model.sight import Sight
from overbear_domain.rulesets.brawl import commands as c
from overbear_domain.rulesets.brawl.bot.blows import best_blow, best_power, best_swipe
from overbear_domain.rulesets.brawl.bot.piles import as_a_member, has_hope, join_a_pile, rush
from overbear_domain.rulesets.brawl.state import Brawler, BrawlGame, at_mercy_of


def choose(game: BrawlGame, combatant: Brawler, legal: LegalMoves, sight: Sight) -> Command | None:
    if game.board.rush:
        return best_swipe(game, combatant, game.board.rush, sight)
    if combatant.routed:
        return _retreat(game, combatant, sight)
    if combatant.pile:
        return c.BreakFree(combatant.id)
    if combatant.holding:
        return as_a_member(game, combatant, sight)
    friends, foes, held = _still_up(game, combatant.side, sight)
    has_opening = bool(held) and _has_opening(combatant, held)
    if not (combatant.blows_made or has_opening):
        whole_turns_deed = (
            (combatant.powers and best_power(game, combatant, foes))
            or (held and join_a_pile(game, combatant, held, sight))
            or rush(game, combatant, friends, foes, legal)
            or _untie(friends, legal)
        )
        if whole_turns_deed:
            return whole_turns_deed
    return best_blow(game, combatant, foes, has_opening)[1]


def _has_opening(combatant: Brawler, held: list[Brawler]) -> bool:
    return any(at_mercy_of(foe, combatant) for foe in held)


def _still_up(game: BrawlGame, side: str, sight: Sight) -> tuple[list[Brawler], list[Brawler], list[Brawler]]:
    """His friends who are not down, the foes in sight who still fight, and those of them who are held."""
    friends, foes, held, unseen = [], [], [], sight.unseen
    for each in game.combatants.values():
        if each.hp <= 0:
            continue
        if each.side == side:
            friends.append(each)
        elif not ((each.conditions and is_out(each)) or (unseen and each.id in unseen)):
            foes.append(each)
            if each.pile:
                held.append(each)
    return friends, foes, held


def _retreat(game: BrawlGame, combatant: Brawler, sight: Sight) -> Command | None:
    """C15. He gets out of any pile, and flees."""
    if combatant.pile:
        return c.BreakFree(combatant.id) if has_hope(game, combatant, sight) else Surrender(combatant.id)
    if combatant.holding:
        return c.Release(combatant.id)
    return Flee(combatant.id) if combatant.has_whole_action else None


def _untie(friends: list[Brawler], legal: LegalMoves) -> Command | None:
    """One rope off brings a bound friend back into the fight."""
    for friend in friends:
        if friend.bound_limbs and friend.conditions == ("bound",) and (moves := legal("untie", [friend.id])):
            return moves[0].command
    return None
