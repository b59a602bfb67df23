"""Initiative and the passing of the turn (C1 to C4, C8, C13)."""

from collections.abc import Generator, Sequence

from overbear_domain.dice.sources import Dice
from overbear_domain.fight.decide.execution import Play
from overbear_domain.fight.model import events as e
from overbear_domain.fight.model.combatant import Combatant
from overbear_domain.fight.model.game import AnyGame
from overbear_domain.fight.model.ruleset import Events, Rules
from overbear_domain.refusal import illegal, invalid
from overbear_domain.words import listed


def start(game: AnyGame, order: tuple[str, ...] | None, dice: Dice) -> Events:
    if game.turn.side is not None:
        raise illegal("The fight has already started.")
    if not game.fighters:
        raise illegal("Add some combatants before starting.")
    if order is None:
        seen = {fighter.side for fighter in game.fighters.values() if not fighter.hidden}
        order = yield from _initiative(game.manned_sides(), seen, dice, again=False)
    else:
        _check_order(game, order)
    yield e.Started(order)
    yield e.TurnStarted(1, order[0])


def _initiative(
    sides: Sequence[str], seen: set[str], dice: Dice, again: bool
) -> Generator[e.Event, None, tuple[str, ...]]:
    """C1. The open dice are just those that would be rolled if the hidden sides were not there."""
    public_tie = not again or sum(side in seen for side in sides) > 1
    faces = {}
    for side in sides:
        secret = not (public_tie and side in seen)
        faces[side] = (dice.veiled() if secret else dice).roll(6)
        yield e.InitiativeRolled(side, faces[side], again, secret)
    order: list[str] = []
    for face in sorted(set(faces.values()), reverse=True):
        tied = [side for side in sides if faces[side] == face]
        order += tied if len(tied) == 1 else (yield from _initiative(tied, seen, dice, again=True))
    return tuple(order)


def reorder(game: AnyGame, order: tuple[str, ...]) -> Events:
    if game.turn.side is None:
        raise illegal("The fight has not started; give the order when you start it.")
    _check_order(game, order)
    # A stalled fight can rest on a side that has since been emptied.
    yield e.Reordered(order if game.turn.side in order else (game.turn.side, *order))


def _check_order(game: AnyGame, order: tuple[str, ...]) -> None:
    if sorted(order) != sorted(sides := game.manned_sides()):
        raise invalid(f"The order must name each side once: {listed(sides)}.")


def lose_turns(fighter: Combatant, turns: int) -> e.TurnsLost:
    """C8. He is free when the turn after those begins, and of two such conditions the later end holds."""
    return e.TurnsLost(fighter.id, max(fighter.lost_turns, turns + 1))


def awaited(rules: Rules, game: AnyGame, fighter: Combatant) -> bool:
    return not fighter.done and fighter.awake and rules.awaits(game, fighter)


def _turn_waits(rules: Rules, game: AnyGame) -> bool:
    side = game.turn.side
    for fighter in game.fighters.values():
        if fighter.side == side and awaited(rules, game, fighter):
            return True
    return rules.pending(game) is not None


def pass_turn(play: Play, cut_short: bool = False) -> None:
    """C3. Passes the turn until someone can act, or until a whole round has gone by with nobody able to."""
    turn = play.game.turn
    if turn.side is None:
        return
    fresh = play.before.game.turn.side is None or turn.stalled
    if turn.stalled:
        play.apply(e.Stalled(False))
    idle_round = fresh
    while cut_short or not _turn_waits(play.rules, play.game):
        side, round = _side_and_round(play.game)
        if fresh and not cut_short and play.game.members(side):
            play.apply(e.TurnSkipped(side))
        _next_turn(play)
        fresh, cut_short = True, False
        if play.game.turn.round > round:
            if idle_round and not _turn_waits(play.rules, play.game):
                play.apply(e.Stalled(True))
                return
            idle_round = True


def _side_and_round(game: AnyGame) -> tuple[str, int]:
    assert game.turn.side is not None
    return game.turn.side, game.turn.round


def _next_turn(play: Play) -> None:
    side, round = _side_and_round(play.game)
    order = play.game.turn.order
    play.run([e.TurnEnded(side)])
    following = order.index(side) + 1
    if following == len(order):
        play.run([e.RoundEnded(round), *_expiring_effects(play.game, round)])
        following, round = 0, round + 1
    play.run([e.TurnStarted(round, order[following])])


def _expiring_effects(game: AnyGame, round: int) -> list[e.Event]:
    return [
        e.EffectEnded(fighter.id, effect.name)
        for fighter in game.fighters.values()
        for effect in fighter.effects
        if effect.until is not None and effect.until <= round
    ]
