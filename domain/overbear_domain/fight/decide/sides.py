"""Sides as teams of people: their links, who is on which, and their colours."""

from collections import Counter
from collections.abc import Iterable

from overbear_domain.fight.decide.naming import known_sides
from overbear_domain.fight.model import commands as c
from overbear_domain.fight.model import events as e
from overbear_domain.fight.model.apparent_turn import sides_in_sight
from overbear_domain.fight.model.combatant import Combatant
from overbear_domain.fight.model.membership import Membership
from overbear_domain.fight.model.state import Fight
from overbear_domain.refusal import Refused, illegal, invalid
from overbear_domain.values import quoted


def sides_named(fight: Fight, names: Iterable[str]) -> tuple[str, ...]:
    """Each as the fight spells it. Raises `Refused` for one that it has never had."""
    sides = known_sides(fight.game, names)
    for side in sides:
        if side not in fight.game.sides.added:
            raise Refused("not_found", f"Nobody is on the side {quoted(side)}.")
    return sides


def check_in_view(fight: Fight, side: str) -> None:
    """For a command that names the side to everyone."""
    if side not in sides_in_sight(fight.game, fight.public):
        raise illegal(f"Players can see nobody on the side {quoted(side)}, and this would name it to them.")


def link_sides(fight: Fight, command: c.LinkSides) -> e.SidesLinked:
    membership = fight.membership
    sides = tuple(dict.fromkeys(known_sides(fight.game, command.sides)))
    new = sides_named(fight, (side for side in sides if side not in membership.side_links.values()))
    for side in new:
        check_in_view(fight, side)
    if not new and len(sides) == len(membership.side_links):
        raise illegal("Those sides have their links already." if sides else "No side has a link of its own.")
    played: dict[str, set[str]] = {seat: set() for seat in membership.seats}
    for combatant in fight.public.everyone(fight.game):
        if (seat := membership.owners.get(combatant.id)) in played:
            played[seat].add(combatant.side)
    seats = [(seat, side) for seat, own in played.items() for side in new if own == {side}]
    return e.SidesLinked(
        sides, tuple(each for each in seats if membership.seat_sides.get(each[0]) not in sides)
    )


def linked_side(fight: Fight, name: str) -> str:
    (side,) = known_sides(fight.game, [name])
    if side not in fight.membership.side_links.values():
        raise Refused("not_found", f"The side {quoted(name)} has no link or chat of its own.")
    return side


def check_is_of_his_side(membership: Membership, seat: str, combatant: Combatant) -> None:
    own = membership.seat_sides.get(seat)
    if own is not None and own != combatant.side:
        raise Refused("forbidden", f"You play for {own}, and {combatant.name} does not.")
    if own is None and combatant.side in membership.side_links.values():
        raise Refused("forbidden", f"Only the players of {combatant.side} can pick {combatant.name}.")


def pick_colours(fight: Fight, command: c.PickColours) -> e.ColoursPicked:
    colours = dict(zip(sides_named(fight, command.colours), command.colours.values(), strict=True))
    for colour, count in Counter(colours.values()).items():
        if count > 1:
            raise invalid(f"Two sides cannot both be {colour}.")
    return e.ColoursPicked(colours)
