"""Finding the table in a grid: its headings, which way round it lies, and which rows are combatants."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from overbear_server.files.rosters.forms.grid import Grid
from overbear_server.files.rosters.headings import meaning_of
from overbear_server.files.rosters.limits import MAX_COLUMNS

_MOST_TITLE_ROWS = 30
_REMARK = re.compile(r"(#|//|notes?\b|source\b).*|.*:", re.IGNORECASE)
_TOTAL_OR_COMMENT = re.compile(r"(grand )?(totals?|sum|summe|average):?|# .*", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Row:
    number: int
    cells: Sequence[str]

    def cell(self, index: int) -> str:
        return self.cells[index] if index < len(self.cells) else ""


@dataclass(frozen=True, slots=True)
class Section:
    """A row of headings and the combatants under it. A file may hold several, such as one for each side."""

    heading: Row
    rows: list[Row]


@dataclass(frozen=True, slots=True)
class Layout:
    grid: Grid
    sections: list[Section]
    skipped: list[Row]


def find_layout(grids: Iterable[Grid]) -> Layout | None:
    """Of every way to split the file, upright or on its side, take the one with the most known headings."""
    best = best_heading(grids)
    return _divide(*best) if best else None


def best_heading(grids: Iterable[Grid]) -> tuple[Grid, Row] | None:
    best, most_known = None, 0
    for upright in grids:
        for grid in (upright, upright.turned()) if len(upright.rows) <= MAX_COLUMNS else (upright,):
            rows = list(islice(_rows(grid), _MOST_TITLE_ROWS))
            known = {row.number: _known_fields(row) for row in rows}
            first = next((row for row in rows if is_heading(row)), None)
            first = first or max(rows, key=lambda row: len(known[row.number]), default=None)
            if first is not None and len(known[first.number]) > max(most_known, 1):
                best, most_known = (grid, first), len(known[first.number])
    return best


def _rows(grid: Grid) -> Iterator[Row]:
    return (Row(number, cells) for number, cells in enumerate(grid.rows, grid.first_number) if any(cells))


def _known_fields(row: Row) -> set[str]:
    return {meaning.field for cell in row.cells if cell and (meaning := meaning_of(cell))}


def is_heading(row: Row) -> bool:
    """No combatant's hit points are the word HP, and no heading is a bare number."""
    if any(cell.isdecimal() for cell in row.cells):
        return False
    known = _known_fields(row)
    return len(known) > 1 and bool(known & {"hp", "max_hp"})


def _divide(grid: Grid, first: Row) -> Layout:
    layout = Layout(grid, [Section(first, [])], [])
    rows = [row for row in _rows(grid) if row.number > first.number]
    starts_section = [is_heading(row) for row in rows] + [False]
    previous = first
    for index, row in enumerate(rows):
        filled = [cell for cell in row.cells if cell]
        stands_apart = row.number > previous.number + 1 or starts_section[index + 1]
        is_title = len(filled) == 1 and (stands_apart or _REMARK.fullmatch(filled[0]))
        if starts_section[index]:
            layout.sections.append(Section(row, []))
        elif is_title or (_TOTAL_OR_COMMENT.fullmatch(filled[0]) and not _has_side(row, layout.sections[-1])):
            layout.skipped.append(row)
        else:
            layout.sections[-1].rows.append(row)
        previous = row
    return layout


def _has_side(row: Row, section: Section) -> bool:
    beside = zip(section.heading.cells, row.cells, strict=False)
    return "side" in _known_fields(Row(row.number, [heading for heading, cell in beside if cell]))
