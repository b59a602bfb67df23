"""What the public may be told of the chances. Nothing here turns on a secret, or it would give that away."""

from typing import Literal

from msgspec.structs import replace

from overbear_domain.dice.sources import Dice
from overbear_domain.fight.decide.dispatch import no_history
from overbear_domain.fight.decide.execution import Execution
from overbear_domain.fight.model.apparent_turn import apparent_turn, sides_in_sight
from overbear_domain.fight.model.events import Removed
from overbear_domain.fight.model.game import Sides, Turn
from overbear_domain.fight.model.state import Fight

Reason = Literal["under_way", "closed_sheets"]


def why_withheld(fight: Fight) -> tuple[Reason, ...]:
    """Why players and spectators get no graph. Empty if they get one."""
    membership = fight.membership
    if membership.published:
        return ()
    reasons: dict[Reason, bool] = {
        "under_way": fight.public.waiting or not (membership.finished or membership.shows_chances),
        "closed_sheets": bool(closed_in_view(fight)),
    }
    return tuple(reason for reason, applies in reasons.items() if applies)


def closed_in_view(fight: Fight) -> frozenset[str]:
    return fight.public.closed - fight.public.unseen


def as_the_public_knows(fight: Fight) -> Fight:
    """The fight with nobody hidden in it, and the turn as it seems. Every sheet in view must be open."""
    sight, game = fight.public, fight.game
    round, side = apparent_turn(game, fight.membership, sight)
    seen = sides_in_sight(game, sight)
    order = tuple(each for each in game.turn.order_in(round) if each in seen)
    turn = Turn(order, round, side, game.turn.stalled)
    if sight.unseen:
        execution = Execution(fight, no_history, Dice(lambda sides, secret: 1))
        execution.run([Removed(id) for id in game.combatants if id in sight.unseen])
        game = execution.game
    return replace(fight, game=replace(game, turn=turn, sides=Sides(game.sides.shown, game.sides.shown)))
