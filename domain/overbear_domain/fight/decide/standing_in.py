"""A bot that plays for an absent player, who keeps his combatant meanwhile."""

from collections.abc import Iterator

from overbear_domain.fight.model import events as e
from overbear_domain.fight.model.commands import StandIn
from overbear_domain.fight.model.state import Fight
from overbear_domain.refusal import Refused, illegal


def stand_in(fight: Fight, seat: str, command: StandIn) -> e.StoodIn:
    membership, combatant = fight.membership, fight.sight_from(seat).find(fight.game, command.actor)
    if not membership.controls(seat, combatant.id):
        raise Refused("forbidden", f"{combatant.name} is not yours to play.")
    if (player := membership.seats.get(membership.owners.get(combatant.id, ""))) is None:
        raise illegal(f"No player has {combatant.name}, so there is nobody for a bot to stand in for.")
    if membership.finished:
        raise illegal("The fight is over.")
    if command.bot and combatant.id in membership.stood_in:
        raise illegal(f"A bot plays {combatant.name} already.")
    if not command.bot and combatant.id not in membership.stood_in:
        raise illegal(f"No bot is playing {combatant.name}.")
    return e.StoodIn(combatant.id, player, command.bot)


def stop_bots(fight: Fight, their_own: tuple[str, ...]) -> Iterator[e.BotEvent]:
    """The bots' own combatants go to the GM, and each that they stood in for to his player."""
    membership = fight.membership
    lent = [id for id in fight.game.combatants if id in membership.stood_in]
    if their_own or not lent:
        yield e.BotsStopped(their_own)
    for id in lent:
        yield e.StoodIn(id, membership.name_of(membership.owners[id]), bot=False)
