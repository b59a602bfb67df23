"""Seats, links, and who plays whom."""

from collections.abc import Iterator
from typing import assert_never

from overbear_domain import limits
from overbear_domain.fight.decide.naming import known_sides
from overbear_domain.fight.decide.seat_names import distinct_name
from overbear_domain.fight.decide.sides import check_is_of_his_side, link_sides, linked_side
from overbear_domain.fight.model import commands as c
from overbear_domain.fight.model import events as e
from overbear_domain.fight.model.membership import Membership, Speaker
from overbear_domain.fight.model.sight import GM_SIGHT
from overbear_domain.fight.model.state import Fight
from overbear_domain.refusal import Refused, illegal, invalid
from overbear_domain.seats import BOT, GM, is_side_link
from overbear_domain.values import quoted

_LINKS = {
    "gm": "the GM's link",
    "player": "the players' link",
    "spectator": "the spectators' link",
    "referee": "the referee's link",
    "commentator": "the commentator's link",
}


def arrange_seats(fight: Fight, seat: str, command: c.Seating) -> e.MembershipEvent:
    membership = fight.membership
    match command:
        case c.Seat():
            if len(membership.seats) >= limits.SEATS:
                raise Refused("limit", f"A fight seats {limits.SEATS} players at most.")
            if command.device in membership.devices:
                raise Refused("conflict", "This browser has a seat already.")
            number = membership.seated + 1
            name = command.name or f"Player {number}"
            if "distinct_seats" in fight.game.corrections:
                name = distinct_name(name, membership.seats.values())
            return e.Seated(f"p{number}", name, command.device, side=_side_of(fight, command))
        case c.LinkSides():
            return link_sides(fight, command)
        case c.PutOnSide() | c.JoinSide():
            return _put_on_side(fight, command)
        case c.NoteDevice():
            return e.DeviceNoted(command.seat, player_name(membership, command.seat), command.device)
        case c.Claim():
            return _claim(fight, seat, command.actor)
        case c.GiveBack():
            return _give_back(fight, seat, command.actor)
        case c.AskSeat():
            return _ask_seat(membership, seat, command.seat)
        case c.ReturnSeat():
            return _return_seat(membership, command)
        case c.Expel():
            return expel(membership, tuple(dict.fromkeys(command.seats)))
        case c.Assign():
            owner = command.seat or GM
            name = membership.name_of(owner) if owner in (GM, BOT) else player_name(membership, owner)
            return e.Assigned(_chosen(fight, command), owner, name)
        case c.Offer():
            return _offer(fight, command)
        case c.Unseat():
            return e.Unseated(command.seat, player_name(membership, command.seat))
        case c.Reissue():
            if is_side_link(command.link) and command.link not in membership.side_links:
                raise Refused("not_found", "That side has no link of its own.")
            whose = _link_name(membership, command.link) or f"{player_name(membership, command.link)}'s link"
            return e.Reissued(command.link, whose)
        case _:
            assert_never(command)


def revoke_again(membership: Membership, command: c.Rechain) -> Iterator[e.MembershipEvent]:
    """What the GM had revoked in commits that a restore discards."""
    for seat in command.unseat:
        yield e.Unseated(seat, membership.name_of(seat))
    for link, generation in sorted((command.generations or {}).items()):
        yield e.Reissued(
            link, _link_name(membership, link) or f"{membership.name_of(link)}'s link", generation
        )


def _link_name(membership: Membership, link: str) -> str | None:
    """None for a seat's."""
    side = membership.side_links.get(link, "a side")
    return f"the link of {side}" if is_side_link(link) else _LINKS.get(link)


def _side_of(fight: Fight, command: c.Seat | c.PutOnSide | c.JoinSide) -> str | None:
    return None if command.side is None else linked_side(fight, command.side)


def _put_on_side(fight: Fight, command: c.PutOnSide | c.JoinSide) -> e.SideTaken:
    name, side = player_name(fight.membership, command.seat), _side_of(fight, command)
    was = fight.membership.seat_sides.get(command.seat)
    if was == side or (was is not None and isinstance(command, c.JoinSide)):
        raise illegal(f"{name} plays for {was} already." if was else f"{name} is on no side.")
    return e.SideTaken(command.seat, name, side)


def player_name(membership: Membership, seat: str) -> str:
    if seat not in membership.seats or seat in membership.returned:
        raise Refused("not_found", "That player is not at the table.")
    return membership.seats[seat]


def _claim(fight: Fight, seat: str, id: str) -> e.Assigned:
    combatant = fight.public.find(fight.game, id)
    if seat == GM:
        raise illegal("The GM already controls everyone.")
    if id not in fight.membership.offered:
        raise Refused("forbidden", f"The GM has not offered {combatant.name} to players.")
    if (owner := fight.membership.owners.get(id)) in fight.membership.seats:
        raise Refused("forbidden", f"{fight.membership.seats[owner]} already plays {combatant.name}.")
    check_is_of_his_side(fight.membership, seat, combatant)
    return e.Assigned((id,), seat, fight.membership.seats[seat])


def _give_back(fight: Fight, seat: str, id: str) -> e.GivenBack:
    if fight.membership.owners.get(id) != seat or id not in fight.game.combatants:
        raise Refused("forbidden", "You can give back only a combatant whom you play.")
    return e.GivenBack(id, fight.membership.seats[seat])


def _offer(fight: Fight, command: c.Offer) -> e.Offered:
    ids, membership = _chosen(fight, command), fight.membership
    if not command.free:
        return e.Offered(ids, command.offered)
    if command.side is not None:
        ids = tuple(id for id in ids if membership.owners.get(id) not in membership.seats)
        if not ids:
            raise illegal("Players have everyone on that side already.")
    return e.Offered(ids, command.offered, tuple(id for id in ids if id in membership.owners))


def expel(membership: Membership, seats: tuple[str, ...]) -> e.Expelled:
    """An old fight lets two people share a name, and one who stays must not lose his words."""
    guests = [Speaker(player_name(membership, seat), membership.seated_at[seat]) for seat in seats]
    staying = {membership.name_of(seat) for seat in (GM, *membership.seats) if seat not in seats}
    return e.Expelled(seats, tuple(guest for guest in guests if guest.name not in staying))


def _ask_seat(membership: Membership, seat: str, wanted: str) -> e.SeatAsked:
    if seat in (GM, wanted):
        raise illegal("You have your own seat already.")
    if seat in membership.asking:
        raise illegal("You have asked already. Wait for the GM's answer.")
    return e.SeatAsked(seat, membership.seats[seat], wanted, player_name(membership, wanted))


def _return_seat(membership: Membership, command: c.ReturnSeat) -> e.SeatReturned:
    name = player_name(membership, command.seat)
    if (wanted := membership.asking.get(command.seat)) is None:
        raise illegal(f"{name} is not asking for a seat.")
    return e.SeatReturned(command.seat, name, wanted, membership.seats[wanted], command.agreed)


def _chosen(fight: Fight, command: c.Assign | c.Offer) -> tuple[str, ...]:
    if (command.actor is None) == (command.side is None):
        raise invalid("Choose either one combatant or one side.")
    if command.actor is not None:
        return (GM_SIGHT.find(fight.game, command.actor).id,)
    (side,) = known_sides(fight.game, [command.side or ""])
    if not (members := fight.game.members(side)):
        raise Refused("not_found", f"Nobody is on the side {quoted(command.side)}.")
    return tuple(member.id for member in members)
