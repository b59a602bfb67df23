"""What viewers are shown and told of `hex`."""

from typing import assert_never

from overbear_domain.fight.model.sight import Sight
from overbear_domain.fight.model.story_line import Perspective, StoryLine
from overbear_domain.rulesets.hex.events import (
    Attacked,
    Blocked,
    HexEvent,
    Moved,
    OverbearAttempted,
    Placed,
    Pushed,
    WallsDrawn,
)
from overbear_domain.rulesets.hex.map import Map
from overbear_domain.rulesets.hex.options import Options
from overbear_domain.values import Message
from overbear_domain.words import counted


def show_board(options: Options, map: Map, sight: Sight) -> Message:
    return {"columns": map.columns, "rows": map.rows, "walls": sorted(map.walls)}


def narrate(event: HexEvent, perspective: Perspective) -> StoryLine | None:
    match event:
        case OverbearAttempted():
            return _blow("OverbearAttempted", "slams into", "fails to budge", event, perspective)
        case Pushed():
            return _pushed(event, perspective)
        case Moved():
            return _moved(event, perspective)
        case Attacked():
            return _blow("Attacked", "hits", "misses", event, perspective)
        case Blocked():
            return StoryLine(
                "Blocked", f"{perspective.name(event.who)} has nowhere to go, so nobody moves.", event.who
            )
        case Placed():
            text = f"{perspective.name(event.who)} is back on the map, in {event.at}."
            return StoryLine("Placed", text, event.who, to=event.at) if event.at else None
        case WallsDrawn():
            built, cleared = (counted(len(hexes), "hex", "hexes") for hexes in (event.added, event.removed))
            deeds = [f"walls in {built}"] * bool(event.added) + [f"clears {cleared}"] * bool(event.removed)
            return StoryLine("WallsDrawn", f"The GM {' and '.join(deeds)}.")
        case _:
            assert_never(event)


def _blow(
    type: str, hits: str, misses: str, event: Attacked | OverbearAttempted, perspective: Perspective
) -> StoryLine:
    verb = hits if event.roll.hit else misses
    text = f"{perspective.name(event.who)} {verb} {perspective.name(event.target)}."
    return StoryLine(type, text, event.who, event.target, rolls=perspective.sight.rolls(event.roll))


def _pushed(event: Pushed, perspective: Perspective) -> StoryLine:
    name, by = perspective.name(event.who), None if event.by in perspective.sight.unseen else event.by
    if by is not None:
        text = f"{perspective.name(by)} drives {name} back to {event.to}."
    else:
        text = f"{name} {'is driven' if event.by else 'staggers'} back to {event.to}."
    return StoryLine("Pushed", text, event.who, by=by, origin=event.origin, to=event.to)


def _moved(event: Moved, perspective: Perspective) -> StoryLine:
    name, to = perspective.name(event.who), event.path[-1] if event.path else event.origin
    text = f"{name} is brought up short in {to}." if event.stopped_short else f"{name} moves to {to}."
    return StoryLine("Moved", text, event.who, origin=event.origin, to=to, path=event.path)
