"""The events of `hex`, and what each does to the game."""

from typing import assert_never

from msgspec.structs import replace

from overbear_domain.dice.roll import Roll
from overbear_domain.fight.model.events import Event
from overbear_domain.rulesets.hex.state import HexGame


class Moved(Event, tag="Moved"):
    who: str
    origin: str
    path: tuple[str, ...]
    ap: int
    stopped_short: bool = False


class Attacked(Event, tag="Attacked"):
    who: str
    target: str
    roll: Roll
    ap: int
    attacks_made: int


class OverbearAttempted(Event, tag="OverbearAttempted"):
    who: str
    target: str
    roll: Roll
    overbears_left: int


class Pushed(Event, tag="Pushed"):
    who: str
    origin: str
    to: str
    by: str | None = None
    """None when he falls back, stunned."""


class Blocked(Event, tag="Blocked"):
    who: str


class Placed(Event, tag="Placed"):
    who: str
    at: str | None


class WallsDrawn(Event, tag="WallsDrawn"):
    added: tuple[str, ...]
    removed: tuple[str, ...]


HexEvent = Moved | Attacked | OverbearAttempted | Pushed | Blocked | Placed | WallsDrawn


def evolve(game: HexGame, event: HexEvent) -> HexGame:
    match event:
        case OverbearAttempted():
            return game.changing(
                event.who, ap=0, overbearing=event.target, overbears_left=event.overbears_left
            )
        case Pushed():
            return game.changing(event.who, at=event.to)
        case Moved():
            return game.changing(event.who, at=event.path[-1] if event.path else event.origin, ap=event.ap)
        case Attacked():
            return game.changing(event.who, ap=event.ap, attacks_made=event.attacks_made)
        case Blocked():
            return game
        case Placed():
            return game.changing(event.who, at=event.at)
        case WallsDrawn():
            walls = game.board.walls.union(event.added).difference(event.removed)
            return replace(game, board=replace(game.board, walls=walls))
        case _:
            assert_never(event)
