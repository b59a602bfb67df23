"""The tables and rulings of `hex` that house rules may replace."""

from typing import Annotated, Literal

from msgspec import Meta

from overbear_domain import limits
from overbear_domain.fight.model.ruleset import Preset
from overbear_domain.refusal import invalid, naming
from overbear_domain.rulesets.adnd.tables import (
    DEXTERITY,
    AdndOptions,
    DexterityRow,
    Rows,
    Score,
    check_ascending,
)
from overbear_domain.rulesets.hex.map import Hex, Map
from overbear_domain.rulesets.hex.terrain import Patch, check_hazard_dice, painted, terrain_of
from overbear_domain.values import Bonus, Value


class WeightRow(Value):
    """Holds from this percentage of the target's weight up to the next row. Below the first, nothing does."""

    percent: Annotated[int, Meta(ge=0, le=100_000)]
    modifier: Bonus


WEIGHT = (
    WeightRow(25, -12),
    WeightRow(33, -9),
    WeightRow(42, -4),
    WeightRow(59, -2),
    WeightRow(72, -1),
    WeightRow(88, 0),
    WeightRow(117, 1),
    WeightRow(142, 2),
    WeightRow(176, 3),
    WeightRow(251, 7),
    WeightRow(351, 10),
)


class MissileRow(Value):
    """Holds from this Dexterity up to the next row."""

    score: Score
    hit: Bonus


MISSILE = (
    MissileRow(1, -6),
    MissileRow(2, -4),
    MissileRow(3, -3),
    MissileRow(4, -2),
    MissileRow(5, -1),
    MissileRow(6, 0),
    MissileRow(16, 1),
    MissileRow(17, 2),
    MissileRow(19, 3),
    MissileRow(21, 4),
    MissileRow(24, 5),
)


class FallRow(Value):
    """Holds from this depth down to the next row. A drop less than the first does no harm."""

    feet: Annotated[int, Meta(ge=1, le=limits.DEPTH)]
    damage: str


FALLING = (
    FallRow(4, "1d4"),
    FallRow(7, "1d6"),
    FallRow(13, "3d6"),
    FallRow(21, "6d6"),
    FallRow(31, "10d6"),
    FallRow(41, "15d6"),
)

AUTHENTIC = Preset(
    "authentic",
    "Authentic",
    "As its author plays it: fouling, harder criticals that may chain, stun by degrees, bleeding, and a price"
    " for leaving melee.",
    (
        ("fouling", True),
        ("critical_margin", 2),
        ("critical_chain", True),
        ("stun_by_degrees", True),
        ("bleeding", True),
        ("leave_melee_cost", 1),
    ),
)

Extent = Annotated[int, Meta(ge=1, le=99)]
Points = Annotated[int, Meta(ge=1, le=20)]


class Options(AdndOptions, kw_only=True):
    preset: Annotated[
        Literal["standard", "authentic"],
        Meta(description="Sets those of H21 to H25 that are not given.", extra={"presets": (AUTHENTIC,)}),
    ] = "standard"
    columns: Annotated[Extent, Meta(title="Columns")] = 20
    rows: Annotated[Extent, Meta(title="Rows")] = 20
    walls: Annotated[
        tuple[Hex, ...], Meta(max_length=99 * 99, title="Walls", description="Hexes such as 0618 (H1).")
    ] = ()
    terrain: Annotated[
        tuple[Patch, ...],
        Meta(
            max_length=limits.TABLE_ROWS, description="Each row paints its hexes with one kind (H18 to H20)."
        ),
    ] = ()
    action_points: Annotated[Points, Meta(title="Action points", description="For each turn (H3).")] = 5
    attack_cost: Annotated[
        Points, Meta(title="Cost of attacking", description="It pays for all of a turn's attacks (H3).")
    ] = 2
    one_misses: Annotated[
        bool, Meta(title="A natural 1 always misses", description="Whatever the bonuses (H5).")
    ] = True
    twenty_hits: Annotated[
        bool, Meta(title="A natural 20 always hits", description="Otherwise it must reach the target (H5).")
    ] = False
    critical: Annotated[
        int,
        Meta(
            ge=1,
            le=10,
            title="Critical multiplier",
            description="For a natural 20 that hits; 1 for none (H5).",
        ),
    ] = 2
    retry_first_miss: Annotated[
        bool,
        Meta(
            title="Try again after a first miss", description="With attacks left, an overbear goes on (H13)."
        ),
    ] = False
    fouling: Annotated[bool, Meta(description="One who is driven into an ally shares his hex (H21).")] = False
    critical_margin: Annotated[
        int, Meta(ge=0, le=20, description="By how much a natural 20 must hit to be critical (H22).")
    ] = 0
    critical_chain: Annotated[bool, Meta(description="Another d20 may worsen a critical hit (H22).")] = False
    stun_by_degrees: Annotated[
        bool, Meta(description="One with several attacks loses them one by one (H23).")
    ] = False
    bleeding: Annotated[bool, Meta(description="Each 11 points of a hit open a wound (H24).")] = False
    leave_melee_cost: Annotated[
        int,
        Meta(ge=0, le=20, title="Cost of leaving melee", description="For a move from beside a foe (H25)."),
    ] = 0
    weight: Annotated[
        tuple[WeightRow, ...],
        Rows,
        Meta(title="Weight table", description="Each row holds from its percentage upwards (H8)."),
    ] = WEIGHT
    dexterity: Annotated[
        tuple[DexterityRow, ...],
        Rows,
        Meta(title="Dexterity table", description="Each row holds from its score upwards (H9)."),
    ] = DEXTERITY
    missile: Annotated[
        tuple[MissileRow, ...],
        Rows,
        Meta(title="Missile table", description="Each row holds from its Dexterity upwards (H15)."),
    ] = MISSILE
    falling: Annotated[
        tuple[FallRow, ...],
        Rows,
        Meta(title="Falling table", description="Each row holds from its depth in feet downwards (H19)."),
    ] = FALLING

    def weight_modifier(self, percent: int) -> int | None:
        return next((row.modifier for row in reversed(self.weight) if row.percent <= percent), None)

    def dexterity_adjustment(self, score: int) -> int:
        return next(row.ac for row in reversed(self.dexterity) if row.score <= score)

    def missile_adjustment(self, score: int) -> int:
        return next(row.hit for row in reversed(self.missile) if row.score <= score)

    def falling_damage(self, feet: int) -> str | None:
        return next((row.damage for row in reversed(self.falling) if row.feet <= feet), None)


def initial(options: Options) -> Map:
    options.check_strength()
    check_ascending("Weight table", [row.percent for row in options.weight])
    check_ascending("Dexterity table", [row.score for row in options.dexterity], first=1)
    check_ascending("Missile table", [row.score for row in options.missile], first=1)
    check_ascending("Falling table", [row.feet for row in options.falling])
    for number, row in enumerate(options.falling, 1):
        with naming(f"House rules: Falling table, row {number}, Damage"):
            check_hazard_dice(row.damage)
    if options.attack_cost > options.action_points:
        raise invalid(
            f"House rules: Cost of attacking must be no more than Action points, {options.action_points}."
        )
    map = Map(options.columns, options.rows, frozenset(options.walls))
    if outside := [wall for wall in options.walls if not map.holds(wall)]:
        raise invalid(f"House rules: the wall {outside[0]} is off a map of {map.columns} by {map.rows}.")
    for number, patch in enumerate(options.terrain, 1):
        terrain = terrain_of(map, patch, f"House rules: Terrain, row {number}: ")
        map = painted(map, patch.hexes, terrain, walled=patch.kind == "wall")
    return map
