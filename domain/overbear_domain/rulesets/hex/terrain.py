"""Painting the map (H18 to H20)."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from overbear_domain import limits
from overbear_domain.fight.model.ruleset import Brush
from overbear_domain.refusal import Refused, invalid, naming
from overbear_domain.rulesets.adnd.weapons import read_plain_dice
from overbear_domain.rulesets.hex.map import Hex, Map, Terrain, label
from overbear_domain.values import Value
from overbear_domain.words import titled

Kind = Literal["wall", "rough", "water", "fire", "drop", "door", "clear"]
Painted = Annotated[tuple[Hex, ...], Meta(min_length=1, max_length=99 * 99)]
Depth = Annotated[Annotated[int, Meta(ge=1, le=limits.DEPTH)] | None, Meta(title="Depth (ft)")]
Burn = Annotated[Annotated[str, Meta(max_length=40)] | None, Meta(description="1d6 if left blank.")]

FIRE_DAMAGE = "1d6"

BRUSHES = (
    Brush("wall", "Stops a walk, a push and a line of sight."),
    Brush("rough", "Counts as two hexes of walking."),
    Brush("water", "Counts as two hexes of walking."),
    Brush("fire", "Burns on the way in, and again at each turn begun there.", ("damage",)),
    Brush("drop", "A pit or a ledge. Whoever is driven into it falls out of the fight.", ("depth",)),
    Brush("door", "A wall while it is closed. It takes 1 action point to work.", ("open",)),
    Brush("clear", "Erases whatever is there, walls too."),
)


class Patch(Value, omit_defaults=True):
    """Some hexes of one kind, as house rules or the GM's command give them."""

    hexes: Painted
    kind: Kind
    depth: Depth = None
    damage: Burn = None
    open: bool = False


def terrain_of(map: Map, patch: Patch, place: str = "") -> Terrain | None:
    """What goes on each of its hexes; None for a wall or a clearing. `place` begins any refusal."""
    for hex in patch.hexes:
        check_on_map(map, hex, place)
    for brush in BRUSHES:
        for name in brush.fields:
            if brush.kind != patch.kind and getattr(patch, name) not in (None, False):
                raise invalid(f"{place}{titled(name)} goes only with the kind {titled(brush.kind)}.")
    match patch.kind:
        case "wall" | "clear":
            return None
        case "fire":
            with naming(f"{place}Damage"):
                check_hazard_dice(damage := patch.damage or FIRE_DAMAGE)
            return Terrain("fire", damage=damage)
        case "drop" if patch.depth is None:
            raise invalid(f"{place}Depth (ft) must be filled in for a drop.")
        case "door":
            return Terrain("door", open=patch.open)
        case kind:
            return Terrain(kind, patch.depth)


def check_hazard_dice(text: str) -> None:
    """Its odds are reckoned together with those of the blow that drives someone there."""
    notation = read_plain_dice(text)
    if notation.highest - notation.lowest > limits.SUMS_CHARTED:
        raise Refused("limit", f"Its least and its most may be {limits.SUMS_CHARTED} apart at most.")


def painted(map: Map, hexes: tuple[str, ...], terrain: Terrain | None, walled: bool) -> Map:
    walls = map.walls.union(hexes) if walled else map.walls.difference(hexes)
    if terrain:
        return replace(map, walls=walls, terrain=map.terrain | dict.fromkeys(hexes, terrain))
    erased = set(hexes)
    return replace(
        map, walls=walls, terrain={hex: each for hex, each in map.terrain.items() if hex not in erased}
    )


def check_on_map(map: Map, hex: str, place: str = "") -> None:
    if not map.holds(hex):
        raise invalid(f"{place}{hex} is off the map, which runs from 0101 to {label(map.columns, map.rows)}.")


def why_no_footing(map: Map, hex: str) -> str | None:
    """What the hex is, if nobody can stand in it."""
    if hex in map.walls:
        return "a wall"
    if (terrain := map.terrain.get(hex)) and terrain.bars:
        return "a closed door" if terrain.is_shut else "a drop"
    return None
