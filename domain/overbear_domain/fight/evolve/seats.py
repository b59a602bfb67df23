"""What coming, going and coming back do to the seats."""

from collections.abc import Container, Iterable, Mapping, Set
from typing import TypeVar

from msgspec.structs import replace

from overbear_domain.fight.model.events import Seated, SeatReturned, SidesLinked
from overbear_domain.fight.model.membership import Membership
from overbear_domain.seats import side_link

V = TypeVar("V")


def seat(membership: Membership, event: Seated, seq: int) -> Membership:
    membership = put_on_side(membership, event.seat, event.side)
    devices = [event.device] if event.device else event.known
    return replace(
        knowing(membership, event.seat, devices) if devices else membership,
        seats=membership.seats | {event.seat: event.name},
        seated=max(membership.seated, int(event.seat[1:])),  # A campaign's seats come in any order.
        seated_at=membership.seated_at | {event.seat: seq},
        devices=membership.devices | {event.device: event.seat} if event.device else membership.devices,
    )


def put_on_side(membership: Membership, seat: str, side: str | None) -> Membership:
    others = _without(membership.seat_sides, {seat})
    return replace(membership, seat_sides=others if side is None else others | {seat: side})


def link_sides(membership: Membership, event: SidesLinked) -> Membership:
    """A link that is dropped stays dead, even if its side is given one again."""
    links = {side_link(side): side for side in event.sides}
    for dropped in _without(membership.side_links, links):
        membership = membership.with_new_token(dropped)
    staying = {seat: side for seat, side in membership.seat_sides.items() if side in event.sides}
    return replace(membership, side_links=links, seat_sides=staying | dict(event.seats))


def knowing(membership: Membership, seat: str, devices: Iterable[str]) -> Membership:
    known = (*membership.known_devices.get(seat, ()), *devices)
    return replace(membership, known_devices=membership.known_devices | {seat: known})


def end(membership: Membership, ended: Set[str]) -> Membership:
    membership = shut_other_ways_in(membership, ended)
    return replace(
        membership.with_owners(_not_leading_to(membership.owners, ended)),
        seats=_without(membership.seats, ended),
        seated_at=_without(membership.seated_at, ended),
        seat_sides=_without(membership.seat_sides, ended),
        asking=_not_leading_to(_without(membership.asking, ended), ended),
        returned=_without(membership.returned, ended),
    )


def shut_other_ways_in(membership: Membership, revoked: Set[str]) -> Membership:
    """Revoking a seat's token must also stop the browsers that are known without it."""
    if returned := {seat for seat, wanted in membership.returned.items() if wanted in revoked}:
        membership = end(membership, returned)
    return replace(membership, devices=_not_leading_to(membership.devices, revoked))


def answer(membership: Membership, event: SeatReturned) -> Membership:
    asking = _without(membership.asking, {event.seat})
    if not event.agreed:
        return replace(membership, asking=asking)

    def redirected(seats: Mapping[str, str]) -> dict[str, str]:
        return {key: event.wanted if seat == event.seat else seat for key, seat in seats.items()}

    return replace(
        knowing(membership, event.wanted, membership.known_devices.get(event.seat, ())),
        asking=_not_leading_to(asking, {event.seat}),
        returned=redirected(membership.returned) | {event.seat: event.wanted},
        owners=redirected(membership.owners),
    )


def free(membership: Membership, combatants: Container[str]) -> Membership:
    return membership.with_owners(_without(membership.owners, combatants))


def _without(entries: Mapping[str, V], keys: Container[str]) -> dict[str, V]:
    return {key: value for key, value in entries.items() if key not in keys}


def _not_leading_to(entries: Mapping[str, str], seats: Container[str]) -> dict[str, str]:
    return {key: seat for key, seat in entries.items() if seat not in seats}
