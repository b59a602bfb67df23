"""Rows of text: what every kind of table is turned into first."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest

from overbear_server.files.rosters.entries import cell_text
from overbear_server.files.rosters.errors import RosterError
from overbear_server.files.rosters.limits import MAX_CELLS, MAX_COLUMNS, MAX_ROWS


@dataclass(frozen=True, slots=True)
class Grid:
    """`row_word` and `column_word` are what the file's owner would call a row of this grid, and a column."""

    rows: Sequence[Sequence[str]]
    row_word: str = "row"
    column_word: str = "column"
    first_number: int = 1

    def turned(self) -> "Grid":
        rows = list(zip_longest(*self.rows, fillvalue=""))
        return replace(self, rows=rows, row_word=self.column_word, column_word=self.row_word)


def tidy_rows(rows: Iterable[Sequence[object]]) -> list[list[str]]:
    """Every cell as trimmed text, without the empty cells and rows that pad a sheet out."""
    tidy: list[list[str]] = []
    width = 0
    for number, row in enumerate(rows):
        cells = [cell_text(cell) if cell is not None and cell != "" else "" for cell in row]
        while cells and not cells[-1]:
            cells.pop()
        if not cells:
            continue
        width = max(width, len(cells))
        if number >= MAX_ROWS or width > MAX_COLUMNS or (number + 1) * width > MAX_CELLS:
            raise too_many_cells()
        tidy += [[]] * (number - len(tidy)) + [cells]
    return tidy


def too_many_cells() -> RosterError:
    return RosterError(
        f"A table may have {MAX_ROWS:,} rows, {MAX_COLUMNS} columns and {MAX_CELLS:,} cells at most.",
        code="limit",
    )
