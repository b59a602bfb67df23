"""Fitting the board to a map's picture, and measuring on it."""

from typing import Annotated

from msgspec import Meta

from overbear_domain.fight.model.ruleset import Events
from overbear_domain.refusal import illegal, invalid
from overbear_domain.rulesets.hex.commands import Hexes
from overbear_domain.rulesets.hex.events import BoardLaidOut, Placed, evolve
from overbear_domain.rulesets.hex.map import Hex, Map, distance, label
from overbear_domain.rulesets.hex.options import Extent
from overbear_domain.rulesets.hex.placement import Room
from overbear_domain.rulesets.hex.state import HexGame
from overbear_domain.rulesets.hex.terrain import check_on_map, why_no_footing
from overbear_domain.values import Message, Value, parse
from overbear_domain.words import counted

FEET_ACROSS = 5
"""H14."""


class Layout(Value):
    """With walls or doors, all that was painted goes."""

    columns: Extent
    rows: Extent
    walls: Hexes | None = None
    doors: Annotated[dict[Hex, bool], Meta(max_length=99 * 99)] | None = None
    """Whether each is open."""


class _Line(Value):
    at: Annotated[Hex, Meta(title="The hex")]
    to: Annotated[Hex, Meta(title="The hex")]


def lay_out(game: HexGame, given: Message) -> Events:
    layout = parse(given, Layout, "The board")
    walls, doors = set(layout.walls or ()), layout.doors or {}
    for hex in sorted(walls | doors.keys()):
        check_on_map(Map(layout.columns, layout.rows, frozenset()), hex)
        if hex in walls and hex in doors:
            raise invalid(f"{hex} cannot be both a wall and a door.")
    afresh = layout.walls is not None or layout.doors is not None
    event = BoardLaidOut(
        layout.columns, layout.rows, afresh, tuple(sorted(walls)), tuple(sorted(doors.items()))
    )
    if (map := evolve(game, event).board) != game.board:
        placings = list(_make_way(game, map))
        yield event
        yield from placings


def _make_way(game: HexGame, map: Map) -> Events:
    """Those in view are placed as if nobody hidden were there, who then make way for them too."""
    taken: set[str] = set()
    room = Room(map, taken, is_bounded=True)
    for hidden in (False, True):
        standing = [(each, each.at) for each in game.combatants.values() if each.at and each.hidden == hidden]
        given_to_others = taken - {each.at for each in game.combatants.values() if not each.hidden}
        staying = {
            at for _, at in standing if map.holds(at) and not why_no_footing(map, at)
        } - given_to_others
        taken |= staying
        for combatant, at in standing:
            if at not in staying:
                to = room.near(label(min(int(at[:2]), map.columns), min(int(at[2:]), map.rows)))
                if to is None:
                    raise illegal(f"That map has no free hex for {combatant.name}.")
                taken.add(to)
                yield Placed(combatant.id, to, origin=at)


def measure(game: HexGame, at: str, to: str) -> tuple[int, str]:
    parse({"at": at, "to": to}, _Line)
    check_on_map(game.board, at)
    check_on_map(game.board, to)
    hexes = distance(at, to)
    return hexes, f"{counted(hexes, 'hex', 'hexes')}, {hexes * FEET_ACROSS} ft"
