"""Bots: each rule set's policy, held to the same rules as a player, and blind to hidden foes."""

from collections.abc import Container
from fractions import Fraction

from msgspec import to_builtins

from overbear_domain.analysis.guesses import with_sheets_guessed
from overbear_domain.fight.decide.actions import acting_sight, may_enlist
from overbear_domain.fight.decide.choices import moves_of
from overbear_domain.fight.decide.morale import bots_check
from overbear_domain.fight.decide.trial import refusal_of
from overbear_domain.fight.decide.turns import first_awaited
from overbear_domain.fight.model.apparent_turn import victor
from overbear_domain.fight.model.combatant import OUT_OF_THE_FIGHT, Combatant
from overbear_domain.fight.model.commands import Command, EndTurn
from overbear_domain.fight.model.ruleset import LegalMoves, Move
from overbear_domain.fight.model.sight import GM_SIGHT, Sight
from overbear_domain.fight.model.state import Fight
from overbear_domain.seats import BOT
from overbear_domain.values import Message, Value


def bot_command(fight: Fight) -> Message | None:
    """What the seat `bot` would send now. Bots leave off once the fight is decided."""
    played = fight.membership.played_by_bots()
    command = next_move(fight, played) if played else None
    return None if command is None else dict(to_builtins(command))


def next_move(fight: Fight, played: Container[str]) -> Command | None:
    game, stood_in = fight.game, fight.membership.stood_in
    if game.turn.side is None or fight.membership.finished:
        return None
    if victor(game, GM_SIGHT):
        return move_in_turn(fight, played) if fight.rules.pending(game) else None
    # The morale of a player's combatant stays the GM's to check.
    own = {id for id in game.combatants if id in played} - stood_in if stood_in else played
    return bots_check(game, own) or move_in_turn(fight, played)


def move_in_turn(fight: Fight, played: Container[str]) -> Command | None:
    """That of the first of them whose turn or decision it is, in a fight that is under way."""
    rules, game = fight.rules, fight.game
    if (deciding := rules.pending(game)) is not None:
        combatant = game.combatants[deciding] if deciding in played else None
    else:
        remaining = iter(game.combatants.values())
        while (combatant := first_awaited(rules, game, remaining)) and combatant.id not in played:
            pass
    if combatant is None:
        return None
    if combatant.id in fight.membership.stood_in:
        return _stand_in(fight, combatant)
    return choose(fight, combatant, fight.sight_of_bot(combatant.side))


def _stand_in(fight: Fight, combatant: Combatant) -> Command:
    """It knows no more than its player does, or he could read closed sheets from its choices."""
    sight = acting_sight(fight, BOT, combatant.id)
    guessed = with_sheets_guessed(fight, combatant, sight)
    command = choose(guessed, combatant, Sight(unseen=sight.unseen, closed=sight.unseen))
    if refusal_of(fight, BOT, command) is None:
        return command
    # The guess was wrong in a way that its player would have seen among his moves.
    return _likeliest(guessed, combatant, _LegalMoves(fight, combatant, sight)) or EndTurn(combatant.id)


class _LegalMoves(Value):
    fight: Fight
    actor: Combatant
    sight: Sight

    def __call__(self, verb: str, targets: Container[str] | None = None) -> list[Move]:
        moves = moves_of(self.fight, BOT, self.actor, verb, self.sight, targets)
        return [move for move in moves if not move.refused]

    def may_enlist(self, ally: Combatant) -> bool:
        return may_enlist(self.fight, BOT, ally, self.actor.id)


def choose(fight: Fight, combatant: Combatant, sight: Sight) -> Command:
    """The move of one whose turn or decision it is."""
    rules, game, legal = fight.rules, fight.game, _LegalMoves(fight, combatant, sight)
    command = rules.bot(game, combatant, legal, sight) if rules.bot else _likeliest(fight, combatant, legal)
    return command or EndTurn(combatant.id)


def _likeliest(fight: Fight, combatant: Combatant, legal: LegalMoves) -> Command | None:
    """For a rule set with no `bot`: the likeliest move against a foe, and of equals that on the weakest.

    Failing that, any move that is aimed at nobody. A decision is answered with whatever it allows.
    """
    if combatant.routed and (ways_out := legal("flee") or legal("surrender")):
        return ways_out[0].command
    foes = {
        each.id: each
        for each in fight.game.combatants.values()
        if each.side != combatant.side and OUT_OF_THE_FIGHT.isdisjoint(each.conditions)
    }

    def worth(move: Move) -> tuple[bool, Fraction, int]:
        foe = foes.get(_target(move) or "")
        return foe is not None, Fraction(move.chance or 1), -foe.hp if foe else 0

    moves = [move for verb in fight.rules.actions for move in legal(verb)]
    if fight.rules.pending(fight.game) is None:
        moves = [move for move in moves if _target(move) is None or _target(move) in foes]
    return max(moves, key=worth).command if moves else None


def _target(move: Move) -> str | None:
    return getattr(move.command, "target", None)
