"""The figures of `shove` that house rules may replace."""

from typing import Annotated, Literal

from msgspec import Meta

from overbear_domain import limits
from overbear_domain.refusal import invalid
from overbear_domain.values import Value

ImpactEffect = Literal["move", "break", "reach", "split", "damage", "condition", "opening"]

ZONE_NOTES = {"wanted": "a lane and a rank, such as C4", "tidy": lambda typed: typed.strip().upper()}

Face = Annotated[int, Meta(ge=2, le=20)]
FewDice = Annotated[int, Meta(ge=0, le=10)]
Cost = Annotated[int, Meta(ge=1, le=20, description="In Impact (S9).")]


Kind = Literal["wall", "drop", "fire"]
Painted = Annotated[
    tuple[Annotated[str, Meta(max_length=8, extra=ZONE_NOTES)], ...], Meta(min_length=1, max_length=26 * 99)
]


class Patch(Value):
    """Some zones of one kind (S16)."""

    zones: Painted
    kind: Kind


class Options(Value, kw_only=True, cache_hash=True):
    lanes: Annotated[int, Meta(ge=1, le=26, title="Lanes", description="Lettered from A (S1).")] = 5
    ranks: Annotated[int, Meta(ge=1, le=99, title="Ranks", description="Numbered from 1 (S1).")] = 7
    die: Annotated[Face, Meta(title="Sides of a die", description="For every pool (S6).")] = 6
    success: Annotated[Face, Meta(title="Least success", description="This face or more succeeds (S6).")] = 5
    shield_wall: Annotated[
        FewDice, Meta(title="Most dice from a shield wall", description="One for each linked shield (S3).")
    ] = 3
    helpers: Annotated[FewDice, Meta(title="Most allies in a shove", description="Each adds a die (S7).")] = 3
    prone_dice: Annotated[
        FewDice, Meta(title="Dice lost while prone", description="From each pool (S11).")
    ] = 2
    off_balance_dice: Annotated[
        FewDice, Meta(title="Dice lost when off balance", description="From one pool (S11).")
    ] = 1
    move_cost: Annotated[Cost, Meta(title="Cost of moving someone")] = 1
    break_cost: Annotated[Cost, Meta(title="Cost of breaking a link")] = 1
    reach_cost: Annotated[Cost, Meta(title="Cost of forcing into Reach")] = 1
    split_cost: Annotated[Cost, Meta(title="Cost of splitting a pair")] = 1
    damage_cost: Annotated[Cost, Meta(title="Cost of 1 damage")] = 1
    condition_cost: Annotated[Cost, Meta(title="Cost of a condition")] = 1
    opening_cost: Annotated[Cost, Meta(title="Cost of an opening")] = 3
    terrain: Annotated[
        tuple[Patch, ...],
        Meta(max_length=limits.TABLE_ROWS, description="Each row paints its zones with one kind (S16)."),
    ] = ()

    def cost(self, effect: ImpactEffect) -> int:
        cost: int = getattr(self, f"{effect}_cost")
        return cost

    def check(self) -> None:
        if self.success > self.die:
            raise invalid(f"House rules: Least success is {self.success}, which a d{self.die} cannot show.")
