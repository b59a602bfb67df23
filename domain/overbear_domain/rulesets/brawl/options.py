"""The tables and rulings of `brawl` that house rules may replace."""

from typing import Annotated, Literal, get_args

from msgspec import Meta

from overbear_domain.refusal import invalid
from overbear_domain.rulesets.adnd.tables import AdndOptions, Rows, check_ascending
from overbear_domain.values import Bonus, Name, Value
from overbear_domain.words import titled

Size = Literal["S", "M", "L", "VL"]
SIZES: tuple[Size, ...] = get_args(Size)

Armour = Literal[
    "none",
    "padded",
    "leather",
    "hide",
    "studded",
    "chain",
    "ring",
    "scale",
    "splint",
    "banded",
    "plate",
    "field_plate",
    "full_plate",
]


class BlowRow(Value):
    """Holds from this roll up to the next row. The first row also takes every roll below it."""

    roll: Bonus
    punch: Name
    knock_out: Annotated[int, Meta(ge=0, le=100)]
    wrestle: Name
    hold: bool = False


class ArmourRow(Value):
    armour: Armour
    modifier: Bonus


class SizeRow(Value):
    """Holds for attackers this many sizes larger than the victim, up to the next row."""

    steps: Annotated[int, Meta(ge=-3, le=3)]
    limit: Annotated[int, Meta(ge=2, le=100)]


BLOWS = (
    BlowRow(0, "haymaker", 25, "bear hug", hold=True),
    BlowRow(1, "wild swing", 2, "leg twist"),
    BlowRow(2, "uppercut", 15, "headlock", hold=True),
    BlowRow(3, "hook", 12, "gouge"),
    BlowRow(4, "rabbit punch", 5, "arm lock", hold=True),
    BlowRow(5, "glancing blow", 3, "kick"),
    BlowRow(6, "jab", 8, "gouge"),
    BlowRow(7, "combination", 10, "throw"),
    BlowRow(8, "uppercut", 9, "headlock", hold=True),
    BlowRow(9, "combination", 10, "leg lock", hold=True),
    BlowRow(10, "glancing blow", 3, "elbow smash"),
    BlowRow(11, "hook", 10, "gouge"),
    BlowRow(12, "kidney punch", 5, "throw"),
    BlowRow(13, "hook", 9, "leg lock"),
    BlowRow(14, "uppercut", 8, "leg twist"),
    BlowRow(15, "jab", 6, "arm lock", hold=True),
    BlowRow(16, "glancing blow", 2, "elbow smash"),
    BlowRow(17, "kidney punch", 5, "trip"),
    BlowRow(18, "rabbit punch", 3, "kick"),
    BlowRow(19, "wild swing", 1, "arm twist"),
    BlowRow(20, "haymaker", 10, "bear hug", hold=True),
)

ARMOUR = (
    ArmourRow("none", 0),
    ArmourRow("padded", 0),
    ArmourRow("leather", 0),
    ArmourRow("hide", 0),
    ArmourRow("studded", -1),
    ArmourRow("chain", -2),
    ArmourRow("ring", -2),
    ArmourRow("scale", -2),
    ArmourRow("splint", -5),
    ArmourRow("banded", -5),
    ArmourRow("plate", -5),
    ArmourRow("field_plate", -8),
    ArmourRow("full_plate", -10),
)

SIZE_LIMITS = (SizeRow(-3, 16), SizeRow(-2, 12), SizeRow(-1, 8), SizeRow(0, 6), SizeRow(1, 4), SizeRow(2, 2))


class Options(AdndOptions, kw_only=True):
    row_counts_ov: Annotated[
        bool,
        Meta(title="OV counts towards the row", description="In the punching and wrestling table (B3)."),
    ] = False
    held_dv: Annotated[
        Literal["lower", "zero", "minus_four"],
        Meta(title="DV of a held victim", description="0, his own DV - 4, or the lower of the two (B14)."),
    ] = "lower"
    blows: Annotated[
        tuple[BlowRow, ...],
        Rows,
        Meta(
            title="Punching and wrestling table",
            description="Each row holds from its roll upwards, and the first for all below (B4).",
        ),
    ] = BLOWS
    armour: Annotated[
        tuple[ArmourRow, ...],
        Rows,
        Meta(title="Wrestling in armour", description="One row for each kind of armour (B6)."),
    ] = ARMOUR
    size_limits: Annotated[
        tuple[SizeRow, ...],
        Rows,
        Meta(
            title="Size limits",
            description="How many can pile on, by how many sizes larger than the victim they are (B19).",
        ),
    ] = SIZE_LIMITS

    def blow(self, roll: int) -> BlowRow:
        return next((row for row in reversed(self.blows) if row.roll <= roll), self.blows[0])

    def armour_modifier(self, armour: Armour) -> int:
        return next(row.modifier for row in self.armour if row.armour == armour)

    def size_limit(self, attacker: Size, victim: Size) -> int:
        steps = size_steps(attacker, victim)
        return next(row.limit for row in reversed(self.size_limits) if row.steps <= steps)

    def check(self) -> None:
        self.check_strength()
        check_ascending("Punching and wrestling table", [row.roll for row in self.blows])
        check_ascending("Size limits", [row.steps for row in self.size_limits])
        if self.size_limits[0].steps != size_steps("S", "VL"):
            raise invalid("House rules: the first row of the Size limits must start at -3 steps.")
        listed = [row.armour for row in self.armour]
        for armour in get_args(Armour):
            if (rows := listed.count(armour)) != 1:
                raise invalid(
                    f"House rules: Wrestling in armour needs one row for {titled(armour)}, not {rows}."
                )


def size_steps(attacker: Size, victim: Size) -> int:
    """Negative when the attacker is the smaller."""
    return SIZES.index(attacker) - SIZES.index(victim)
