"""What viewers are shown and told of `hex`."""

from typing import assert_never

from overbear_domain.fight.model.sight import Sight
from overbear_domain.fight.model.story_line import Perspective, StoryLine
from overbear_domain.rulesets.adnd.events import PowerUsed, SavesRolled, narrate_shared, showing_gms_say
from overbear_domain.rulesets.hex import events as e
from overbear_domain.rulesets.hex.map import Map
from overbear_domain.rulesets.hex.options import Options
from overbear_domain.values import Message
from overbear_domain.words import counted

TOLD_ALIKE = (e.Attacked, e.Blocked, e.Moved, e.OverbearAttempted, e.Pushed)


def show_board(options: Options, map: Map, sight: Sight) -> Message:
    shown = {"columns": map.columns, "rows": map.rows, "walls": sorted(map.walls)}
    return shown | {"terrain": map.terrain} if map.terrain else shown


def narrate(event: e.HexEvent, perspective: Perspective) -> StoryLine | None:
    if type(event) is e.Attacked:
        return _blow("Attacked", "hits", "misses", event, perspective)
    if type(event) is e.Moved:
        return _moved(event, perspective)
    if type(event) is e.OverbearAttempted:
        return _blow("OverbearAttempted", "slams into", "fails to budge", event, perspective)
    if type(event) is e.Pushed:
        return _pushed(event, perspective)
    match event:
        case e.Blocked():
            return StoryLine(
                "Blocked", f"{perspective.name(event.who)} has nowhere to go, so nobody moves.", event.who
            )
        case e.Placed() if event.origin:
            text = f"{perspective.name(event.who)} is moved to {event.at}, to fit the map."
            return StoryLine("Placed", text, event.who, origin=event.origin, to=event.at)
        case e.Placed():
            text = f"{perspective.name(event.who)} is back on the map, in {event.at}."
            return StoryLine("Placed", text, event.who, to=event.at) if event.at else None
        case e.WallsDrawn():
            built, cleared = (counted(len(hexes), "hex", "hexes") for hexes in (event.added, event.removed))
            deeds = [f"walls in {built}"] * bool(event.added) + [f"clears {cleared}"] * bool(event.removed)
            return StoryLine("WallsDrawn", f"The GM {' and '.join(deeds)}.")
        case e.TerrainPainted():
            return StoryLine("TerrainPainted", f"The GM {_painting(event)}.")
        case e.BoardLaidOut():
            size = f"{event.columns} hexes by {event.rows}"
            built = (
                f", with {counted(len(event.walls), 'hex', 'hexes')} of wall and {len(event.doors)} of door"
            )
            return StoryLine("BoardLaidOut", f"The GM makes the board {size}{built * event.afresh}.")
        case e.DoorWorked():
            deed = "cannot close" if event.jammed else "opens" if event.open else "closes"
            text = f"{perspective.name(event.who)} {deed} the door in {event.at}."
            return StoryLine("DoorWorked", text, event.who, to=event.at)
        case e.Fell():
            text = f"{perspective.name(event.who)} goes over the edge, and falls {event.depth:,} ft."
            return StoryLine("Fell", text, event.who, origin=event.at, key=True)
        case e.Staggered() | e.WoundsOpened():
            return _lasting_harm(event, perspective)
        case e.PointsSpent() | e.Fouled() | e.Steadied() | e.WoundsClosed():
            return None
        case PowerUsed() | SavesRolled():
            return narrate_shared(event, perspective)
        case _:
            assert_never(event)


def _blow(
    kind: str, hits: str, misses: str, event: e.Attacked | e.OverbearAttempted, perspective: Perspective
) -> StoryLine:
    who, target, roll = perspective.name(event.who), perspective.name(event.target), event.roll
    weapon = f" with {event.weapon}" if type(event) is e.Attacked and event.weapon else ""
    if roll is None:
        return StoryLine(kind, f"{who} hits the helpless {target}{weapon}.", event.who, event.target)
    text = f"{who} {hits if roll.hit else misses} {target}{weapon}."
    rolls = perspective.sight.rolls(roll, event.chain) if event.chain else perspective.sight.rolls(roll)
    return showing_gms_say(StoryLine(kind, text, event.who, event.target, rolls=rolls))


def _painting(event: e.TerrainPainted) -> str:
    hexes, terrain = counted(len(event.hexes), "hex", "hexes"), event.terrain
    if terrain is None:
        return f"walls in {hexes}" if event.walled else f"clears {hexes}"
    what = {
        "rough": "rough ground",
        "fire": f"fire ({terrain.damage})",
        "drop": f"a drop of {terrain.depth} ft",
        "door": "an open door" if terrain.open else "a closed door",
    }
    return f"puts {what.get(terrain.kind, terrain.kind)} in {hexes}"


def _lasting_harm(event: e.Staggered | e.WoundsOpened, perspective: Perspective) -> StoryLine | None:
    name, who, amount = perspective.name(event.who), event.who, event.amount
    if isinstance(event, e.WoundsOpened):
        return StoryLine(
            "WoundsOpened", f"The blow opens {counted(amount, 'wound')} in {name}.", who, amount=amount
        )
    # How many attacks he loses would tell his hit points.
    if not amount or not perspective.sight.knows(who):
        return None
    return StoryLine("Staggered", f"{name} loses {counted(amount, 'attack')} next turn.", who, amount=amount)


def _pushed(event: e.Pushed, perspective: Perspective) -> StoryLine:
    name, by = perspective.name(event.who), None if event.by in perspective.sight.unseen else event.by
    if by is not None:
        text = f"{perspective.name(by)} drives {name} back to {event.to}."
    else:
        verb = "is driven" if event.by else "falls" if event.by_degrees else "staggers"
        text = f"{name} {verb} back to {event.to}."
    return StoryLine("Pushed", text, event.who, by=by, origin=event.origin, to=event.to)


def _moved(event: e.Moved, perspective: Perspective) -> StoryLine:
    name, to = perspective.name(event.who), event.path[-1] if event.path else event.origin
    text = f"{name} is brought up short in {to}." if event.stopped_short else f"{name} moves to {to}."
    return StoryLine("Moved", text, event.who, origin=event.origin, to=to, path=event.path)
