"""Initiative and the passing of the turn (C1 to C4, C8, C13)."""

from collections.abc import Generator, Iterable, Sequence

from overbear_domain.dice.sources import Dice
from overbear_domain.fight.decide.effects import ending_with_round, ending_with_turn
from overbear_domain.fight.decide.execution import Execution
from overbear_domain.fight.decide.naming import known_sides
from overbear_domain.fight.model import events as e
from overbear_domain.fight.model.combatant import Combatant
from overbear_domain.fight.model.game import AnyGame
from overbear_domain.fight.model.ruleset import Events, Rules
from overbear_domain.refusal import illegal, invalid
from overbear_domain.words import listed


def start(game: AnyGame, order: tuple[str, ...] | None, dice: Dice) -> Events:
    if game.turn.side is not None:
        raise illegal("The fight has already started.")
    if not game.combatants:
        raise illegal("Add some combatants before starting.")
    if order is None:
        seen = {combatant.side for combatant in game.combatants.values() if not combatant.hidden}
        order = yield from _initiative(game.manned_sides(), seen, dice, again=False)
    else:
        order = _checked_order(game, order)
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
        faces[side] = (dice.in_secret() if secret else dice).rolled_for(f"the initiative of {side}").roll(6)
        yield e.InitiativeRolled(side, faces[side], again, secret)
    order: list[str] = []
    for face in sorted(set(faces.values()), reverse=True):
        tied = [side for side in sides if faces[side] == face]
        order += tied if len(tied) == 1 else (yield from _initiative(tied, seen, dice, again=True))
    return tuple(order)


def reorder(game: AnyGame, order: tuple[str, ...]) -> Events:
    """C1. Those who have had their turn in this round get no other, and the rest follow in the new order."""
    turn = game.turn
    if turn.side is None:
        raise illegal("The fight has not started; give the order when you start it.")
    order = _checked_order(game, order)
    if "one_turn_a_round" not in game.corrections:
        # A stalled fight can rest on a side that has since been emptied.
        yield e.Reordered(order if turn.side in order else (turn.side, *order))
        return
    so_far = turn.order_in(turn.round)
    so_far = so_far[: so_far.index(turn.side) + 1]
    yield e.Reordered(order, (*so_far, *(side for side in order if side not in so_far)))


def _checked_order(game: AnyGame, order: tuple[str, ...]) -> tuple[str, ...]:
    order = known_sides(game, order)
    if sorted(order) != sorted(sides := game.manned_sides()):
        raise invalid(f"The order must name each side once: {listed(sides)}.")
    return order


def lose_turns(combatant: Combatant, turns: int) -> e.TurnsLost:
    """C8. He is free when the turn after those begins, and of two such conditions the later end holds."""
    return e.TurnsLost(combatant.id, max(combatant.lost_turns, turns + 1))


def awaited(rules: Rules, game: AnyGame, combatant: Combatant) -> bool:
    return not combatant.done and combatant.awake and rules.awaits(game, combatant)


def first_awaited(rules: Rules, game: AnyGame, combatants: Iterable[Combatant]) -> Combatant | None:
    """The first of the side in turn who is `awaited`, with the cheapest tests made first."""
    side, awaits = game.turn.side, rules.awaits
    for each in combatants:
        if each.side == side and each.hp > 0 and not each.done and awaits(game, each) and each.awake:
            return each
    return None


def _waits_for(rules: Rules, game: AnyGame) -> str | None:
    """Whoever has a decision to make, or else the first who is awaited."""
    if (deciding := rules.pending(game)) is not None:
        return deciding
    first = first_awaited(rules, game, game.combatants.values())
    return None if first is None else first.id


def pass_turn(execution: Execution, cut_short: bool = False) -> None:
    """C3. Passes the turn until someone can act, or until a whole round has gone by with nobody able to."""
    rules, turn = execution.rules, execution.game.turn
    if turn.side is None:
        return
    if is_first := execution.before.game.turn.side is None:
        execution.run(rules.begin_turn(execution.game, execution.dice))
    fresh = is_first or turn.stalled
    if turn.stalled:
        execution.apply(e.Stalled(False))
    idle_round = fresh
    while cut_short or (next_up := _waits_for(rules, execution.game)) is None:
        side, round = execution.game.turn.side, execution.game.turn.round
        assert side is not None
        if fresh and not cut_short and execution.game.members(side):
            execution.apply(e.TurnSkipped(side))
        _next_turn(execution, side, round)
        fresh, cut_short = True, False
        if execution.game.turn.round > round:
            if idle_round and _waits_for(rules, execution.game) is None:
                execution.apply(e.Stalled(True))
                return
            idle_round = True
    execution.waits_for = next_up


def _next_turn(execution: Execution, side: str, round: int) -> None:
    order = execution.game.turn.order_in(round)
    execution.run([e.TurnEnded(side), *ending_with_turn(execution.game)])
    following = order.index(side) + 1
    if following == len(order):
        execution.run([e.RoundEnded(round), *ending_with_round(execution.game, round)])
        order, following, round = execution.game.turn.order, 0, round + 1
    execution.emit([e.TurnStarted(round, order[following])])
    execution.run(execution.rules.begin_turn(execution.game, execution.dice))
