"""Who may act, when, on whom and with whom: the checks that come before any rule set's own (C2, C4 to C7)."""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import assert_never, cast, get_args

from overbear_domain.dice.sources import Dice
from overbear_domain.fight.decide.chat import roll_as_written
from overbear_domain.fight.decide.execution import Execution
from overbear_domain.fight.decide.turns import awaited, pass_turn
from overbear_domain.fight.model.apparent_turn import apparent_turn
from overbear_domain.fight.model.combatant import Combatant
from overbear_domain.fight.model.commands import (
    Action,
    Aimed,
    CommonAction,
    Decision,
    Flee,
    Improvise,
    Joint,
    Support,
    Surrender,
)
from overbear_domain.fight.model.events import (
    Event,
    Fled,
    Improvised,
    Passed,
    Supported,
    Surrendered,
    TurnSkipped,
)
from overbear_domain.fight.model.sight import Sight
from overbear_domain.fight.model.state import Fight
from overbear_domain.refusal import Refused, illegal, invalid, naming
from overbear_domain.seats import BOT, GM

_WAIT = "Wait for the GM."

COMMON_ACTIONS = frozenset(get_args(CommonAction))


def acting_sight(fight: Fight, seat: str | None, actor: str) -> Sight:
    if seat == BOT:
        if actor in fight.membership.stood_in:
            return fight.sight_from(fight.membership.owners[actor])
        if actor in fight.game.combatants:
            return fight.sight_of_bot(fight.game.combatants[actor].side)
    return fight.sight_from(seat)


def attempt(execution: Execution, seat: str, action: Action) -> Iterable[Event]:
    """The action's own events, not yet applied. Any refusal comes before the first of them."""
    fight, game = execution.before, execution.game
    sight = acting_sight(fight, seat, action.actor)
    actor = _controlled(execution, seat, action.actor, sight)
    target = sight.find(game, action.target) if isinstance(action, Aimed) else None
    if is_decision := isinstance(action, Decision):
        _check_decision(fight, actor)
    elif actor.side == game.turn.side or not may_act_off_turn(fight, actor, type(action), sight):
        _check_turn(fight, actor, sight)
    allies: Sequence[Combatant] = ()
    if target is None:
        dice = execution.dice.among(actor)
    else:
        _check_target(actor, target)
        if type(action) is Support:
            return [_support(fight, actor, target)]
        dice = execution.dice.among(actor, target)
        if isinstance(action, Joint):
            allies = _allies(fight, seat, action, sight)
            dice = dice.among(*allies)
    if type(action) in COMMON_ACTIONS:
        deed = cast(CommonAction, action)
        events: Iterable[Event] = [*fight.rules.afford(game, actor, deed, sight), _common_deed(deed, dice)]
    else:
        events = fight.rules.decide(game, action, dice, sight)
    if fight.rules.one_action_a_turn and not is_decision:
        return chain(events, [Passed(each.id) for each in (actor, *allies)])
    return events


def _common_deed(action: CommonAction, dice: Dice) -> Event:
    """C14, C16. The rule set has said that he can, and what it costs him."""
    match action:
        case Flee():
            return Fled(action.actor)
        case Surrender():
            return Surrendered(action.actor)
        case Improvise():
            with naming("Dice"):
                rolls = roll_as_written(action.dice, dice) if action.dice else ()
            return Improvised(action.actor, action.text, rolls)
        case _:
            assert_never(action)


def end_turn(execution: Execution, seat: str, id: str) -> None:
    fight = execution.before
    sight = acting_sight(fight, seat, id)
    actor = _controlled(execution, seat, id, sight)
    if not _may_drop_decision(fight, actor):
        _check_turn(fight, actor, sight)
    execution.run([Passed(actor.id)])
    pass_turn(execution)


def end_sides_turn(execution: Execution) -> None:
    fight, game = execution.before, execution.game
    side = _check_under_way(fight)
    if (pending := fight.rules.pending(game)) is not None:
        if not _may_drop_decision(fight, game.combatants[pending]):
            raise illegal(f"{game.combatants[pending].name} has a decision to make first.")
        execution.run([Passed(pending)])
    execution.apply(TurnSkipped(side, by_gm=True))
    pass_turn(execution, cut_short=True)


def _may_drop_decision(fight: Fight, actor: Combatant) -> bool:
    """Ending one's own turn gives up a decision made in it; one in a foe's turn must be answered."""
    return fight.rules.pending(fight.game) == actor.id and actor.side == fight.game.turn.side


def _controlled(execution: Execution, seat: str, id: str, sight: Sight) -> Combatant:
    actor, membership = sight.find(execution.game, id), execution.membership
    if not membership.controls(seat, id):
        raise Refused("forbidden", f"{actor.name} is not yours to play.")
    if id in membership.stood_in and seat not in (GM, BOT):
        raise illegal(f"A bot is playing {actor.name} for you. Take over first.")
    _check_under_way(execution.before)
    if seat == GM:
        execution.gms_hand = membership.owners.get(id) in membership.seats
    return actor


def _check_under_way(fight: Fight) -> str:
    if fight.membership.finished:
        raise illegal("The fight is over.")
    if fight.game.turn.side is None:
        raise illegal("The fight has not started yet.")
    return fight.game.turn.side


def may_act_off_turn(fight: Fight, actor: Combatant, kind: type[Action], sight: Sight) -> bool:
    """A hidden combatant's decision does not hold it up, since being refused would tell of him."""
    game, off_turn = fight.game, fight.rules.off_turn
    if off_turn is None or game.turn.side in (None, actor.side) or fight.membership.finished:
        return False
    pending = fight.rules.pending(game)
    return actor.awake and (pending is None or not sight.sees(pending)) and kind in off_turn(game, actor)


def _check_decision(fight: Fight, actor: Combatant) -> None:
    if fight.rules.pending(fight.game) != actor.id:
        raise illegal(f"{actor.name} has no such decision to make.")


def _check_turn(fight: Fight, actor: Combatant, sight: Sight) -> None:
    game = fight.game
    if actor.side != game.turn.side:
        _, shown = apparent_turn(game, fight.membership, sight)
        raise illegal(_WAIT if shown == actor.side else f"It is not {actor.name}'s turn; {shown} to act.")
    if (pending := fight.rules.pending(game)) is not None:
        name = game.combatants[pending].name
        raise illegal(f"{name} has a decision to make first." if sight.sees(pending) else _WAIT)
    _check_free(actor)


def _check_free(combatant: Combatant) -> None:
    if not combatant.awake:
        state = " and ".join(combatant.conditions).replace("_", " ")
        raise illegal(f"{combatant.name} is {state}, and cannot act.")
    if combatant.done:
        raise illegal(f"{combatant.name}'s turn is over.")


def _check_target(actor: Combatant, target: Combatant) -> None:
    if target is actor:
        raise illegal(f"{actor.name} must choose someone else.")
    if target.conditions:
        check_present(target)


def check_present(target: Combatant) -> None:
    """C7, C14, H19. Nothing is aimed at the dead, or at one who has left the board."""
    if "dead" in target.conditions:
        raise illegal(f"{target.name} is dead.")
    if target.gone:
        raise illegal(f"{target.name} has {target.gone}, and is out of reach.")


def _allies(fight: Fight, seat: str, action: Joint, sight: Sight) -> list[Combatant]:
    game = fight.game
    if len({action.actor, *action.allies}) <= len(action.allies):
        raise invalid("Name each helper once, and not the one whom they help.")
    allies = [sight.find(game, id) for id in action.allies]
    for ally in allies:
        if ally.side != game.turn.side or ally.id == action.target:
            raise illegal(f"{ally.name} cannot take part in that.")
        if not may_enlist(fight, seat, ally, action.actor):
            raise Refused("forbidden", f"{ally.name} is not yours, and has not offered support.")
        _check_free(ally)
    return allies


def may_enlist(fight: Fight, seat: str | None, ally: Combatant, actor: str) -> bool:
    """C6. A seat may name its own combatants, and anyone who has offered the actor support."""
    return ally.supports == actor or fight.membership.controls(seat, ally.id)


def _support(fight: Fight, actor: Combatant, leader: Combatant) -> Supported:
    if leader.side != actor.side:
        raise illegal(f"{leader.name} is not on {actor.name}'s side.")
    for combatant in (actor, leader):
        if not awaited(fight.rules, fight.game, combatant):
            raise illegal(f"{combatant.name} has no action left this turn.")
        if not fight.rules.may_team_up(fight.game, combatant):
            raise illegal(f"{combatant.name} is not free to act together with anyone.")
    return Supported(actor.id, leader.id)


def could_support(fight: Fight, sight: Sight) -> list[Combatant]:
    """Those of the side in turn who could lead or join an action made together."""
    game = fight.game
    return [
        each
        for each in game.members(game.turn.side)
        if sight.sees(each.id) and awaited(fight.rules, game, each) and fight.rules.may_team_up(game, each)
    ]
