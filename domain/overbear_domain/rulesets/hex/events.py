"""The events of `hex`, and what each does to the game."""

from typing import assert_never, final

from msgspec.structs import replace

from overbear_domain.dice.roll import Roll
from overbear_domain.fight.model.events import Event
from overbear_domain.rulesets.adnd.events import AdndEvent, PowerUsed, SavesRolled, evolve_shared
from overbear_domain.rulesets.hex.map import Map, Terrain
from overbear_domain.rulesets.hex.state import HexGame
from overbear_domain.rulesets.hex.terrain import painted


@final
class Moved(Event, tag="Moved"):
    who: str
    origin: str
    path: tuple[str, ...]
    ap: int
    stopped_short: bool = False


@final
class Attacked(Event, tag="Attacked"):
    who: str
    target: str
    roll: Roll | None
    """None against one who is helpless (C20)."""
    ap: int
    attacks_made: int
    weapon: str | None = None
    """For one who has several: its name, which is empty for the sheet's own."""
    chain: Roll | None = None
    """The d20s that followed a critical hit (H22)."""


@final
class OverbearAttempted(Event, tag="OverbearAttempted"):
    who: str
    target: str
    roll: Roll
    overbears_left: int
    chain: Roll | None = None


@final
class Pushed(Event, tag="Pushed"):
    who: str
    origin: str
    to: str
    by: str | None = None
    """None when he falls back, stunned."""
    by_degrees: bool = False
    """Under H23, where to stagger is something less than this."""


class Blocked(Event, tag="Blocked"):
    who: str


class Placed(Event, tag="Placed"):
    who: str
    at: str | None
    origin: str | None = None
    """Where he stood, if a new board has left him no footing there."""


class WallsDrawn(Event, tag="WallsDrawn"):
    added: tuple[str, ...]
    removed: tuple[str, ...]


class TerrainPainted(Event, tag="TerrainPainted"):
    hexes: tuple[str, ...]
    terrain: Terrain | None = None
    walled: bool = False


class BoardLaidOut(Event, tag="BoardLaidOut"):
    columns: int
    rows: int
    afresh: bool = False
    """Whether these walls and doors replace all that was painted."""
    walls: tuple[str, ...] = ()
    doors: tuple[tuple[str, bool], ...] = ()


class DoorWorked(Event, tag="DoorWorked"):
    who: str
    at: str
    open: bool
    jammed: bool = False
    """Someone hidden stands in it, so it stays open."""


class PointsSpent(Event, tag="PointsSpent"):
    who: str
    ap: int


class Fell(Event, tag="Fell"):
    who: str
    at: str
    depth: int


class Fouled(Event, tag="Fouled"):
    who: str
    fouled: bool


class Staggered(Event, tag="Staggered"):
    who: str
    amount: int
    """The attacks that this hit cost him; 0 when a stun takes the place of them all."""
    attacks_to_lose: int


class Steadied(Event, tag="Steadied"):
    """The turn in which he was short of attacks is over."""

    who: str


class WoundsOpened(Event, tag="WoundsOpened"):
    who: str
    amount: int
    wounds: int


class WoundsClosed(Event, tag="WoundsClosed"):
    who: str


BoardEvent = WallsDrawn | TerrainPainted | BoardLaidOut | DoorWorked
MapEvent = Moved | Pushed | Blocked | Placed | Fell | Fouled | BoardEvent
WoundEvent = Staggered | Steadied | WoundsOpened | WoundsClosed
HexEvent = Attacked | OverbearAttempted | PointsSpent | MapEvent | WoundEvent | AdndEvent


def evolve(game: HexGame, event: HexEvent) -> HexGame:
    # The commonest are told by their exact type, in a third of the time that a `case` takes.
    if type(event) is Attacked:
        return game.changing(event.who, ap=event.ap, attacks_made=event.attacks_made, wielding=event.weapon)
    if type(event) is Moved:
        return game.changing(event.who, at=event.path[-1] if event.path else event.origin, ap=event.ap)
    if type(event) is OverbearAttempted:
        return game.changing(event.who, ap=0, overbearing=event.target, overbears_left=event.overbears_left)
    if type(event) is Pushed:
        return game.changing(event.who, at=event.to)
    match event:
        case Blocked():
            return game
        case Placed():
            return game.changing(event.who, at=event.at)
        case WallsDrawn():
            map = painted(game.board, event.added, None, walled=True)
            return replace(game, board=replace(map, walls=map.walls.difference(event.removed)))
        case TerrainPainted():
            return replace(game, board=painted(game.board, event.hexes, event.terrain, event.walled))
        case BoardLaidOut():
            return replace(game, board=_laid_out(game.board, event))
        case DoorWorked():
            door = Terrain("door", open=event.open)
            return replace(game, board=painted(game.board, (event.at,), door, walled=False))
        case PointsSpent():
            return game.changing(event.who, ap=event.ap)
        case Fell():
            return game.changing(event.who, at=None, gone="fallen")
        case Fouled():
            return game.changing(event.who, fouled=event.fouled)
        case Staggered():
            return game.changing(event.who, attacks_to_lose=event.attacks_to_lose)
        case Steadied():
            return game.changing(event.who, attacks_lost=0)
        case WoundsOpened():
            return game.changing(event.who, wounds=event.wounds)
        case WoundsClosed():
            return game.changing(event.who, wounds=0)
        case PowerUsed() | SavesRolled():
            return evolve_shared(game, event)
        case _:
            assert_never(event)


def _laid_out(was: Map, event: BoardLaidOut) -> Map:
    doors = {hex: Terrain("door", open=is_open) for hex, is_open in event.doors}
    map = Map(event.columns, event.rows, frozenset(event.walls), doors)
    if event.afresh:
        return map
    terrain = {hex: each for hex, each in was.terrain.items() if map.holds(hex)}
    return replace(map, walls=frozenset(filter(map.holds, was.walls)), terrain=terrain)
