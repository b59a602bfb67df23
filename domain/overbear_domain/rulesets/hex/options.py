"""The tables and rulings of `hex` that house rules may replace."""

from typing import Annotated

from msgspec import Meta

from overbear_domain.refusal import invalid
from overbear_domain.rulesets.adnd.tables import DEXTERITY, AdndOptions, DexterityRow, Rows, check_ascending
from overbear_domain.rulesets.hex.map import Hex, Map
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

Extent = Annotated[int, Meta(ge=1, le=99)]
Points = Annotated[int, Meta(ge=1, le=20)]


class Options(AdndOptions, kw_only=True):
    columns: Annotated[Extent, Meta(title="Columns")] = 20
    rows: Annotated[Extent, Meta(title="Rows")] = 20
    walls: Annotated[
        tuple[Hex, ...], Meta(max_length=99 * 99, title="Walls", description="Hexes such as 0618 (H1).")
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

    def weight_modifier(self, percent: int) -> int | None:
        return next((row.modifier for row in reversed(self.weight) if row.percent <= percent), None)

    def dexterity_adjustment(self, score: int) -> int:
        return next(row.ac for row in reversed(self.dexterity) if row.score <= score)


def initial(options: Options) -> Map:
    options.check_strength()
    check_ascending("Weight table", [row.percent for row in options.weight])
    check_ascending("Dexterity table", [row.score for row in options.dexterity], first=1)
    if options.attack_cost > options.action_points:
        raise invalid(
            f"House rules: Cost of attacking must be no more than Action points, {options.action_points}."
        )
    map = Map(options.columns, options.rows, frozenset(options.walls))
    if outside := [wall for wall in options.walls if not map.holds(wall)]:
        raise invalid(f"House rules: the wall {outside[0]} is off a map of {map.columns} by {map.rows}.")
    return map
