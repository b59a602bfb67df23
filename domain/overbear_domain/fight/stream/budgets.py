"""The limits on a fight as a whole.

They are checked as a command is proposed, and are no part of its rules. So a stored fight that is past one
still opens and passes its audit, and only what would add to the excess is refused.
"""

from collections.abc import Mapping
from typing import Any

from overbear_domain import limits
from overbear_domain.fight.model import commands as c
from overbear_domain.fight.model.commit import AnyCommit, Step
from overbear_domain.fight.model.events import MEMBERSHIP_EVENTS, Supported
from overbear_domain.fight.model.game import AnyGame
from overbear_domain.fight.model.ruleset import Total
from overbear_domain.refusal import Refused
from overbear_domain.seats import COMMENTATOR

_MIB = 2**20
_ENDINGS = (c.Finish, c.Publish, c.Rechain)
_REVOCATIONS = (c.Unseat, c.Expel, c.Reissue)
_FREE_OF_THE_TURN = MEMBERSHIP_EVENTS | {Supported}

_FEW_COMBATANTS = limits.ALL_EFFECTS // limits.EFFECTS
"""So few cannot reach any `Total`, which spares an ordinary fight the counting."""

_EFFECTS = Total[AnyGame](
    "effects", limits.ALL_EFFECTS, lambda game: sum(len(f.effects) for f in game.combatants.values())
)


def is_talk(commit: AnyCommit) -> bool:
    """Whether it is chat, or anything else that a seat may do as often as it likes."""
    return type(commit.closed.events[0]) in _FREE_OF_THE_TURN


def check_budgets(step: Step, command: c.Command, log_size: int, talk_sizes: Mapping[str, int]) -> None:
    """The sizes are the bytes of the earlier commits, and of each seat's talk among them."""
    if step.before.seq >= limits.COMMITS or log_size + len(step.packed) > limits.LOG_MIB * _MIB:
        _check_taken_when_full(step, command)
    if is_talk(step.commit) and (
        (seat := step.commit.closed.seat) in step.before.membership.seats or seat == COMMENTATOR
    ):
        _check_talk(step, talk_sizes)
    was, game = step.before.game, step.after.game
    if game.sides is not was.sides and len(game.sides.added) > max(limits.SIDES, len(was.sides.added)):
        raise Refused("limit", f"A fight has {limits.SIDES} sides at most, counting those that have left it.")
    if step.after.own_sights is not step.before.own_sights:
        _check_hidden_players(step)
    # An undo only goes back to what was once allowed.
    if len(game.combatants) > _FEW_COMBATANTS and game is not was and not isinstance(command, c.Undo):
        for total in (_EFFECTS, *step.after.rules.totals):
            _check_total(total, was, game)


def _check_taken_when_full(step: Step, command: c.Command) -> None:
    """A full fight can still be ended, and people can still be shut out of it."""
    has_reserve = step.before.seq < limits.COMMITS + limits.RESERVED_COMMITS
    if not (isinstance(command, _ENDINGS) or (isinstance(command, _REVOCATIONS) and has_reserve)):
        most = f"{limits.COMMITS:,} moves" if step.before.seq >= limits.COMMITS else f"{limits.LOG_MIB} MiB"
        raise Refused("limit", f"This fight is full, at {most}. Finish it, or fork it to play on.")


def _check_talk(step: Step, sizes: Mapping[str, int]) -> None:
    """When others have used up the table's share, a quiet player still has a little of his own."""
    own = sizes.get(step.commit.closed.seat, 0) + len(step.packed)
    if own <= limits.SAFE_TALK_KIB * 1024:
        return
    if own > limits.SEAT_TALK_MIB * _MIB:
        if step.commit.closed.seat == COMMENTATOR:
            raise Refused("limit", "That is all the commentary that one fight can hold.")
        raise Refused("limit", "You have said all that one player may in one fight. You can still play.")
    if sum(sizes.get(seat, 0) for seat in step.before.membership.seats) > limits.PLAYERS_TALK_MIB * _MIB:
        raise Refused("limit", "The players have said all that one fight can hold. You can still play.")


def _check_hidden_players(step: Step) -> None:
    if len(step.after.own_sights) > max(limits.HIDDEN_PLAYERS, len(step.before.own_sights)):
        most = limits.HIDDEN_PLAYERS
        raise Refused("limit", f"At most {most} players can have a hidden combatant. Reveal someone first.")


def _check_total(total: Total[Any], was: AnyGame, game: AnyGame) -> None:
    if (count := total.count(game)) > total.most and count > total.count(was):
        raise Refused("limit", f"A fight holds {total.most:,} {total.noun} at most, on everyone together.")
