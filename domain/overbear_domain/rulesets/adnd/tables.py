"""The ability tables, which house rules may replace."""

from collections.abc import Sequence
from typing import Annotated, Any

from msgspec import Meta

from overbear_domain import limits
from overbear_domain.refusal import invalid
from overbear_domain.values import Bonus, Value

Score = Annotated[int, Meta(ge=1, le=25)]
Rows = Meta(min_length=1, max_length=limits.TABLE_ROWS)


class StrengthRow(Value):
    """Holds from this score and percentile up to the next row."""

    score: Score
    hit: Bonus
    damage: Bonus
    percent: Annotated[int, Meta(ge=0, le=100)] = 0


class DexterityRow(Value):
    """Holds from this score up to the next row."""

    score: Score
    ac: Bonus


STRENGTH = (
    StrengthRow(1, -5, -4),
    StrengthRow(2, -3, -2),
    StrengthRow(3, -3, -1),
    StrengthRow(4, -2, -1),
    StrengthRow(6, -1, 0),
    StrengthRow(8, 0, 0),
    StrengthRow(16, 0, 1),
    StrengthRow(17, 1, 1),
    StrengthRow(18, 1, 2),
    StrengthRow(18, 1, 3, percent=1),
    StrengthRow(18, 2, 3, percent=51),
    StrengthRow(18, 2, 4, percent=76),
    StrengthRow(18, 2, 5, percent=91),
    StrengthRow(18, 3, 6, percent=100),
    StrengthRow(19, 3, 7),
    StrengthRow(20, 3, 8),
    StrengthRow(21, 4, 9),
    StrengthRow(22, 4, 10),
    StrengthRow(23, 5, 11),
    StrengthRow(24, 6, 12),
    StrengthRow(25, 7, 14),
)

DEXTERITY = (
    DexterityRow(1, 5),
    DexterityRow(3, 4),
    DexterityRow(4, 3),
    DexterityRow(5, 2),
    DexterityRow(6, 1),
    DexterityRow(7, 0),
    DexterityRow(15, -1),
    DexterityRow(16, -2),
    DexterityRow(17, -3),
    DexterityRow(18, -4),
    DexterityRow(21, -5),
    DexterityRow(24, -6),
)


class AdndOptions(Value, kw_only=True, cache_hash=True):
    dead_at: Annotated[
        int,
        Meta(
            ge=-limits.HIT_POINTS,
            le=0,
            title="Dead at",
            description="Real hit points at which one dies (C9).",
        ),
    ] = -10
    strength: Annotated[
        tuple[StrengthRow, ...],
        Rows,
        Meta(title="Strength table", description="Each row holds from its score and percentile upwards."),
    ] = STRENGTH

    def strength_row(self, score: int, percent: int | None) -> StrengthRow:
        wanted = (score, percent or 0)
        return next(row for row in reversed(self.strength) if (row.score, row.percent) <= wanted)

    def check_strength(self) -> None:
        check_ascending("Strength table", [(row.score, row.percent) for row in self.strength], first=(1, 0))


def check_ascending(table: str, keys: Sequence[Any], first: object = None) -> None:
    """A table that is looked up by "the last row at or below" must be in order, and reach low enough."""
    for number in range(1, len(keys)):
        if keys[number] <= keys[number - 1]:
            raise invalid(f"House rules: row {number + 1} of the {table} must start above row {number}.")
    if first is not None and keys[0] != first:
        raise invalid(f"House rules: the first row of the {table} must start at the lowest score, 1.")
