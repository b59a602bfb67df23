"""Walking, and working a door (H3, H17, H18, H20, H25)."""

from collections.abc import Collection, Iterator
from itertools import takewhile

from overbear_domain.dice.sources import Dice
from overbear_domain.fight.model.events import Event
from overbear_domain.fight.model.sight import GM_SIGHT, Sight
from overbear_domain.refusal import illegal
from overbear_domain.rulesets.hex.bare_ways import bare_way
from overbear_domain.rulesets.hex.commands import WorkDoor
from overbear_domain.rulesets.hex.events import DoorWorked, Moved, PointsSpent
from overbear_domain.rulesets.hex.hazards import hazard_at
from overbear_domain.rulesets.hex.map import neighbours
from overbear_domain.rulesets.hex.state import HexCombatant, HexGame, filled, occupants, threatened
from overbear_domain.rulesets.hex.terrain import check_on_map, why_no_footing
from overbear_domain.values import Value
from overbear_domain.words import counted

Path = tuple[str, ...]

DOOR_COST = 1


class Pace(Value):
    """What a move costs from where he stands."""

    stride: int = 1
    toll: int = 0
    """For leaving melee."""

    def cost(self, length: int) -> int:
        return -(-length // self.stride) + self.toll

    def furthest(self, points: int) -> int:
        """The length that so many action points buy."""
        return max(points - self.toll, 0) * self.stride


def pace_of(game: HexGame, actor: HexCombatant) -> Pace:
    """H17, H25. From beside a foe who can act he has no stride, and may pay a toll."""
    toll = game.options.leave_melee_cost
    return Pace(1, toll) if (toll or actor.stride > 1) and threatened(game, actor) else Pace(actor.stride)


def reach(
    game: HexGame, actor: HexCombatant, sight: Sight, points: int | None = None
) -> Iterator[tuple[str, Path, int]]:
    """Each hex that his points, or so many, take him to in that sight: nearest first, with path and cost."""
    pace = pace_of(game, actor)
    longest = pace.furthest(actor.ap if points is None else points)
    for hex, path, length in game.board.measured_walk(
        [actor.at] if actor.at else [], filled(game, sight), longest
    ):
        if path:
            yield hex, path, pace.cost(length)


def walk(game: HexGame, actor: HexCombatant, to: str, dice: Dice, sight: Sight) -> list[Event]:
    moved = _moved(game, actor, to, sight)
    fire = hazard_at(game, moved.path[-1]) if moved.path and game.board.terrain else None
    return [moved, *fire.befall(actor, dice)] if fire else [moved]


def _moved(game: HexGame, actor: HexCombatant, to: str, sight: Sight) -> Moved:
    """A refusal would show where the hidden stand, so a walk that meets one of them stops short instead."""
    planned, cost = plan(game, actor, to, sight)
    assert actor.at
    if not sight.unseen:
        return Moved(actor.id, actor.at, planned, actor.ap - cost)
    for hex, path, cost in reach(game, actor, GM_SIGHT):
        if hex == to:
            return Moved(actor.id, actor.at, path, actor.ap - cost)
    taken = filled(game)
    path = tuple(takewhile(lambda hex: hex not in taken, planned))
    cost = pace_of(game, actor).cost(game.board.length(planned[: len(path) + 1]))
    return Moved(actor.id, actor.at, path, actor.ap - cost, stopped_short=True)


def plan(game: HexGame, actor: HexCombatant, to: str, sight: Sight) -> tuple[Path, int]:
    """The way there as the sight has it, and its cost. Raises `Refused`."""
    check_on_map(game.board, to)
    taken = filled(game, sight)
    if what := why_no_footing(game.board, to):
        raise illegal(f"{to} is {what}.")
    if to in taken:
        raise illegal(f"{taken[to].name} is already in {to}.")
    if actor.at is None or not actor.ap:
        raise illegal(f"{actor.name} has no action points left.")
    path = _shortest_way(game, actor.at, to, taken)
    if path is None:
        raise illegal(f"{actor.name} has no way through to {to}.")
    if (cost := pace_of(game, actor).cost(game.board.length(path))) > actor.ap:
        raise illegal(f"{to} takes {counted(cost, 'action point')}, and {actor.name} has {actor.ap}.")
    return path, cost


def _shortest_way(game: HexGame, start: str, to: str, taken: Collection[str]) -> Path | None:
    if to in neighbours(start):
        return (to,)
    if not game.board.terrain:
        return bare_way(game.board, start, (to,), taken)
    for hex, path in game.board.walk([start], taken):
        if hex == to:
            return path
    return None


def doors_beside(game: HexGame, actor: HexCombatant) -> list[WorkDoor]:
    """For each, the command that would open it or close it."""
    terrain = game.board.terrain
    around = [hex for hex in neighbours(actor.at) if hex in terrain] if actor.at else []
    return [WorkDoor(actor.id, hex, not terrain[hex].open) for hex in around if terrain[hex].kind == "door"]


def why_no_door(game: HexGame, command: WorkDoor, sight: Sight) -> str | None:
    actor, at, door = game.combatants[command.actor], command.at, game.board.terrain.get(command.at)
    if door is None or door.kind != "door":
        return f"There is no door in {at}."
    if actor.at not in neighbours(at):
        return f"The door in {at} is not next to {actor.name}."
    if door.open == command.open:
        return f"The door in {at} is already {'open' if door.open else 'closed'}."
    if actor.ap < DOOR_COST:
        return f"{actor.name} has no action points left."
    if there := occupants(game, at, sight):
        return f"{there[0].name} is in the doorway."
    return None


def work_door(game: HexGame, command: WorkDoor, sight: Sight) -> list[Event]:
    """H20. A refusal would show someone hidden in the doorway, so the door only fails to close."""
    check_on_map(game.board, command.at)
    if reason := why_no_door(game, command, sight):
        raise illegal(reason)
    actor, jammed = game.combatants[command.actor], bool(occupants(game, command.at))
    return [
        PointsSpent(actor.id, actor.ap - DOOR_COST),
        DoorWorked(actor.id, command.at, command.open or jammed, jammed),
    ]
