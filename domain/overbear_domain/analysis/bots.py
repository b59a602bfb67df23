"""Bots: each rule set's policy, given the same legal moves that a player gets."""

from collections.abc import Container

from msgspec import to_builtins

from overbear_domain.fight.decide.choices import in_turn, moves_of
from overbear_domain.fight.model.apparent_turn import victor
from overbear_domain.fight.model.commands import Command, EndTurn
from overbear_domain.fight.model.ruleset import Move
from overbear_domain.fight.model.sight import GM_SIGHT, bot_sight
from overbear_domain.fight.model.state import Fight
from overbear_domain.seats import BOT
from overbear_domain.values import Message


def bot_command(fight: Fight) -> Message | None:
    """What the seat `bot` would send now. Bots leave off once the fight is decided."""
    played = {id for id, seat in fight.membership.owners.items() if seat == BOT}
    command = next_move(fight, played) if played else None
    return None if command is None else dict(to_builtins(command))


def next_move(fight: Fight, played: Container[str]) -> Command | None:
    rules, game = fight.rules, fight.game
    deciding = rules.pending(game) is not None
    able = (each for each in in_turn(fight) if each.id in played and (deciding or rules.awaits(game, each)))
    if (combatant := next(able, None)) is None or (not deciding and victor(game, GM_SIGHT)):
        return None
    sight = bot_sight(game, combatant.side)

    def legal(verb: str, targets: Container[str] | None = None) -> list[Move]:
        return [move for move in moves_of(fight, BOT, combatant, verb, sight, targets) if not move.refused]

    return rules.bot(game, combatant, legal, sight) or EndTurn(combatant.id)
