"""From a seat's command to its events."""

from typing import Any, cast, get_args

from overbear_domain.dice.sources import Dice
from overbear_domain.fight.decide.actions import attempt, end_sides_turn, end_turn
from overbear_domain.fight.decide.chat import check_is_commentary, talk
from overbear_domain.fight.decide.enrolment import check_is_the_fights_to_do, follow_campaign
from overbear_domain.fight.decide.execution import Execution
from overbear_domain.fight.decide.finishing import finish, publish
from overbear_domain.fight.decide.gm_tools import use_tool
from overbear_domain.fight.decide.morale import bots_check, check_morale
from overbear_domain.fight.decide.pictures import change_portrait, is_of_a_portrait
from overbear_domain.fight.decide.preparation import is_behind_the_screen, opens_the_table
from overbear_domain.fight.decide.seating import arrange_seats, revoke_again
from overbear_domain.fight.decide.sides import pick_colours
from overbear_domain.fight.decide.standing_in import stand_in, stop_bots
from overbear_domain.fight.decide.taking_back import ask_undo, undo
from overbear_domain.fight.decide.turns import pass_turn
from overbear_domain.fight.model import commands as c
from overbear_domain.fight.model import events as e
from overbear_domain.fight.model.enrolment import FromCampaign
from overbear_domain.fight.model.sight import GM_SIGHT
from overbear_domain.fight.model.state import Fight, StateAt
from overbear_domain.refusal import Refused, illegal
from overbear_domain.seats import BOT, COMMENTATOR, GM, SERVER

_SERVERS = frozenset({c.Seat, c.JoinSide, c.NoteDevice, c.Rechain, c.StopBots, *get_args(FromCampaign)})
_PLAYERS = (c.Say, c.FreeRoll, c.Claim, c.GiveBack, c.StandIn, c.AskSeat, c.AskUndo)


def no_history(seq: int) -> Fight:
    raise illegal("There is no history to go back to.")


def decide(
    fight: Fight, seat: str, command: c.Command, dice: Dice, state_at: StateAt = no_history, nonce: str = ""
) -> Execution:
    """Raises `Refused`. `state_at` serves undo; `nonce` makes ids for hidden combatants."""
    execution = begin(fight, seat, command, dice, state_at, nonce)
    if execution.action is not None:
        execution.run(list(execution.action))
        pass_turn(execution)
    return execution


def begin(
    fight: Fight, seat: str, command: c.Command, dice: Dice, state_at: StateAt, nonce: str
) -> Execution:
    """Checks a combatant's action, which leaves `decide` to roll it, apply it and pass the turn.

    Any other command is carried out whole.
    """
    _authorise(fight, seat, command)
    if fight.membership.campaign is not None:
        check_is_the_fights_to_do(fight.membership.campaign, command)
    opens = False
    if fight.membership.preparing:
        opens = opens_the_table(command)
        if not opens and is_behind_the_screen(fight, seat):
            dice = dice.in_secret()
    execution = Execution(fight, state_at, dice)
    if isinstance(command, c.Action):
        execution.action = attempt(execution, seat, command)
    elif type(command) is c.EndTurn and command.actor is not None:
        end_turn(execution, seat, command.actor)
    elif isinstance(command, c.Talk):
        execution.gms_hand = isinstance(command, c.Rule)
        execution.apply(talk(fight, seat, command, dice))
    elif isinstance(command, c.Seating):
        execution.gms_hand = seat == GM
        execution.apply(arrange_seats(fight, seat, command))
    elif isinstance(command, c.StandIn):
        execution.gms_hand = seat == GM
        execution.apply(stand_in(fight, seat, command))
    elif isinstance(command, c.PickColours):
        execution.apply(pick_colours(fight, command))
    elif isinstance(command, c.ShowChances):
        execution.apply(e.ChancesShown(command.shown))
    elif isinstance(command, c.AskUndo):
        execution.apply(ask_undo(fight, seat))
    elif isinstance(command, c.Edit) and is_of_a_portrait(command):
        execution.apply(change_portrait(fight, seat, command))
    elif isinstance(command, c.Rechain):
        execution.apply(e.Rechained(command.reason, command.fight, command.name, command.next_generation))
        execution.emit(revoke_again(fight.membership, command))
    elif isinstance(command, c.Invite):
        execution.gms_hand = True
        if not opens:
            raise illegal("Players and spectators can already see this fight.")
    elif isinstance(command, c.StopBots):
        execution.emit(stop_bots(fight, _played_by_bots(fight)))
    elif seat == SERVER and isinstance(command, FromCampaign):
        follow_campaign(execution, command)
    else:
        execution.gms_hand = seat == GM
        _gm_command(execution, command, state_at, nonce)
    if opens:
        execution.apply(e.Opened())
    return execution


def _authorise(fight: Fight, seat: str, command: c.Command) -> None:
    """An allow-list: a new command is the GM's alone until it is named here."""
    if seat == BOT and (isinstance(command, c.Action) or (type(command) is c.EndTurn and command.actor)):
        return
    if (seat == SERVER) != (type(command) in _SERVERS):
        raise Refused("forbidden", "That is not a command for this seat.")
    if seat in (GM, SERVER):
        return
    if seat == COMMENTATOR:
        check_is_commentary(command)
        return
    if seat == BOT and isinstance(command, c.CheckMorale):
        if command != bots_check(fight.game, _played_by_bots(fight)):
            raise illegal("That morale check is not due.")
        return
    if seat != BOT and (seat not in fight.membership.seats or seat in fight.membership.returned):
        raise Refused("forbidden", "Only the GM and seated players can give commands.")
    for_a_combatant = isinstance(command, c.Action) or (isinstance(command, c.EndTurn) and command.actor)
    if not for_a_combatant and (
        seat == BOT or not (isinstance(command, _PLAYERS) or is_of_a_portrait(command))
    ):
        raise Refused("forbidden", "Only the GM can do that.")


def _played_by_bots(fight: Fight) -> tuple[str, ...]:
    return tuple(id for id in fight.game.combatants if fight.membership.owners.get(id) == BOT)


def _gm_command(execution: Execution, command: c.Command, state_at: StateAt, nonce: str) -> None:
    fight = execution.before
    if isinstance(command, c.Publish):
        execution.apply(publish(fight))
    elif fight.membership.finished:
        raise illegal("The fight is over.")
    elif isinstance(command, c.Finish):
        execution.apply(finish(fight, command))
    elif isinstance(command, c.Undo):
        execution.apply(undo(fight, command, state_at))
    elif isinstance(command, c.EndTurn):
        end_sides_turn(execution)
    else:
        if isinstance(command, c.CommonTool):
            execution.run(use_tool(fight.rules, fight.game, command, execution.dice, nonce))
        elif isinstance(command, c.CheckMorale):
            execution.run([check_morale(fight.game, command, execution.dice)])
        else:
            execution.run(fight.rules.decide(fight.game, cast(Any, command), execution.dice, GM_SIGHT))
        pass_turn(execution)
