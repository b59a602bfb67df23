"""Seats, links, and who plays whom."""

from typing import assert_never

from overbear_domain import limits
from overbear_domain.fight.model import commands as c
from overbear_domain.fight.model import events as e
from overbear_domain.fight.model.membership import Membership
from overbear_domain.fight.model.sight import GM_SIGHT
from overbear_domain.fight.model.state import Fight
from overbear_domain.refusal import Refused, illegal, invalid
from overbear_domain.seats import BOT, GM
from overbear_domain.values import quoted

_LINKS = {"gm": "the GM's link", "player": "the players' link", "spectator": "the spectators' link"}


def arrange_seats(fight: Fight, seat: str, command: c.Seating) -> e.MembershipEvent:
    membership = fight.membership
    match command:
        case c.Seat():
            if len(membership.seats) >= limits.SEATS:
                raise Refused("limit", f"A fight seats {limits.SEATS} players at most.")
            number = membership.seated + 1
            return e.Seated(f"p{number}", command.name or f"Player {number}")
        case c.Claim():
            return _claim(fight, seat, command.actor)
        case c.Assign():
            owner = command.seat or GM
            name = membership.name_of(owner) if owner in (GM, BOT) else player_name(membership, owner)
            return e.Assigned(_chosen(fight, command), owner, name)
        case c.Offer():
            return e.Offered(_chosen(fight, command), command.offered)
        case c.Unseat():
            return e.Unseated(command.seat, player_name(membership, command.seat))
        case c.Reissue():
            whose = _LINKS.get(command.link) or f"{player_name(membership, command.link)}'s link"
            return e.Reissued(command.link, whose)
        case _:
            assert_never(command)


def player_name(membership: Membership, seat: str) -> str:
    if seat not in membership.seats:
        raise Refused("not_found", f"Nobody sits in seat {quoted(seat)}.")
    return membership.seats[seat]


def _claim(fight: Fight, seat: str, id: str) -> e.Assigned:
    combatant = fight.public.find(fight.game, id)
    if seat == GM:
        raise illegal("The GM already controls everyone.")
    if id not in fight.membership.offered:
        raise Refused("forbidden", f"The GM has not offered {combatant.name} to players.")
    if (owner := fight.membership.owners.get(id)) in fight.membership.seats:
        raise Refused("forbidden", f"{fight.membership.seats[owner]} already plays {combatant.name}.")
    return e.Assigned((id,), seat, fight.membership.seats[seat])


def _chosen(fight: Fight, command: c.Assign | c.Offer) -> tuple[str, ...]:
    if (command.actor is None) == (command.side is None):
        raise invalid("Give either an `actor` or a `side`.")
    if command.actor is not None:
        return (GM_SIGHT.find(fight.game, command.actor).id,)
    if not (members := fight.game.members(command.side)):
        raise Refused("not_found", f"Nobody is on the side {quoted(command.side)}.")
    return tuple(member.id for member in members)
