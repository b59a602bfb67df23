"""A bot for `hex`: close with the nearest foe, then take the blow that is worth most."""

from collections.abc import Container
from fractions import Fraction

from overbear_domain.fight.model.commands import Aimed, Command
from overbear_domain.fight.model.ruleset import LegalMoves, Move
from overbear_domain.fight.model.sight import Sight
from overbear_domain.rulesets.hex import rolls
from overbear_domain.rulesets.hex.commands import Overbear, Walk
from overbear_domain.rulesets.hex.state import HexCombatant, HexGame, adjacent, filled

_GROUND_GAINED = 1.0
"""What driving a foe back is worth, in hit points."""


def choose(game: HexGame, combatant: HexCombatant, legal: LegalMoves, sight: Sight) -> Command | None:
    foes = [
        each for each in sight.everyone(game) if each.side != combatant.side and not each.down and each.at
    ]
    if not any(adjacent(combatant, foe) for foe in foes):
        return _approach(game, combatant, foes, legal, sight) if combatant.ap and foes else None
    worth = {
        move.command: _worth(game, combatant, move, target)
        for move in legal("overbear") + legal("attack")
        if isinstance(move.command, Aimed) and (target := game.combatants[move.command.target]) in foes
    }
    return max(worth, key=worth.__getitem__, default=None)


def _worth(game: HexGame, combatant: HexCombatant, move: Move, target: HexCombatant) -> float:
    """The share of the target's hit points that the blow should take, so the weakest are finished first."""
    if isinstance(move.command, Overbear):
        pushes = bool(move.preview and move.preview["push"])
        gain = rolls.overbear_damage(game.options, combatant).average + _GROUND_GAINED * pushes
    else:
        gain = rolls.attack_damage(game.options, combatant).average
    return float(Fraction(move.chance or 0)) * min(gain / target.hp, 1)


def _approach(
    game: HexGame, combatant: HexCombatant, foes: list[HexCombatant], legal: LegalMoves, sight: Sight
) -> Command | None:
    """Along the shortest way to a hex beside any foe, as far as his action points go."""
    taken = filled(game, sight)
    goals = {foe.at for foe in foes if foe.at}
    # Where the crowd leaves no way through, he heads that way all the same, to be near when a gap opens.
    way = _way(game, combatant, goals, taken.keys() - goals) or _way(game, combatant, goals, ())
    steps = {move.command.to: move.command for move in legal("move") if isinstance(move.command, Walk)}
    if step := next((steps[hex] for hex in reversed(way) if hex in steps), None):
        return step
    # Someone who is down will never step aside, so he is shoved out of the way.
    if way and (body := taken.get(way[0])) and body.down:
        return next((move.command for move in legal("overbear") if _target_of(move) == body.id), None)
    return None


def _way(
    game: HexGame, combatant: HexCombatant, goals: Container[str], blocked: Container[str]
) -> tuple[str, ...]:
    assert combatant.at
    return next((path for hex, path in game.board.walk([combatant.at], blocked) if hex in goals), ())


def _target_of(move: Move) -> str | None:
    return move.command.target if isinstance(move.command, Aimed) else None
