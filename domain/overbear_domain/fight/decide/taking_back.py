"""Mending a slip: undoing a move, asking for that, and bringing back someone who was removed."""

from msgspec.structs import replace

from overbear_domain import limits
from overbear_domain.fight.decide.naming import numbered
from overbear_domain.fight.decide.preparation import undoes_set_up_in_view
from overbear_domain.fight.evolve.common import one_turn_on
from overbear_domain.fight.model.combatant import Combatant
from overbear_domain.fight.model.commands import Undo
from overbear_domain.fight.model.events import Added, UndoAsked, Undone
from overbear_domain.fight.model.game import AnyGame
from overbear_domain.fight.model.ruleset import Rules
from overbear_domain.fight.model.state import Fight, StateAt
from overbear_domain.refusal import Refused, illegal
from overbear_domain.seats import GM


def undo(fight: Fight, command: Undo, state_at: StateAt) -> Undone:
    latest = fight.latest
    if not latest.undoable:
        raise illegal("There is nothing to undo.")
    if command.seq not in (None, latest.undoable):
        raise Refused("stale", "That is no longer the last move, so nothing was undone. Look again.")
    is_noticed = latest.undoable_noticed or undoes_set_up_in_view(fight, state_at(latest.undoable - 1))
    return Undone(latest.undoable, is_noticed)


def ask_undo(fight: Fight, seat: str) -> UndoAsked:
    """What has happened since is the GM's to weigh. Refusing on that account could give a secret away."""
    if seat == GM:
        raise illegal("The GM need not ask: he can undo.")
    if fight.membership.finished:
        raise illegal("The fight is over.")
    if seat not in fight.latest.moves:
        raise illegal("You have no move to take back.")
    return UndoAsked(fight.membership.name_of(seat), fight.latest.moves[seat])


def bring_back(rules: Rules, game: AnyGame, id: str) -> Added[Combatant]:
    """He is as he left, except that time has passed for him too, and a newcomer may have his name."""
    absentee = next((each for each in game.removed if each.combatant.id == id), None)
    if absentee is None:
        raise Refused(
            "not_found", f"Only the last {limits.REMOVED_KEPT} who were removed can be brought back."
        )
    if len(game.combatants) >= limits.COMBATANTS:
        raise Refused("limit", f"A fight holds {limits.COMBATANTS} combatants at most.")
    combatant, then, now = absentee.combatant, absentee.turn, game.turn
    effects = tuple(each for each in combatant.effects if each.until is None or each.until >= now.round)
    (sheet,) = numbered(game, [{"name": combatant.name, "hidden": combatant.hidden}])
    combatant = replace(combatant, name=sheet["name"], effects=effects, supports=None)
    if (then.round, then.side) != (now.round, now.side):
        combatant = replace(combatant, done=False, effects=tuple(each for each in effects if each.turns != 0))
        if combatant.side == now.side:
            combatant = rules.refresh(game.options, one_turn_on(combatant))
    return Added(tuple(rules.admit(game, [rules.readmit(game, combatant)])), returning=True)
