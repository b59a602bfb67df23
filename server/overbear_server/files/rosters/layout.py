"""Finding the table in a grid: its headings, which way round it lies, and which lines are combatants."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from overbear_server.files.rosters.grid import Grid
from overbear_server.files.rosters.headings import Headings

_MOST_TITLE_ROWS = 30
_REMARK = re.compile(r"(#|//|notes?\b|source\b).*|.*:", re.IGNORECASE)
_TOTAL_OR_COMMENT = re.compile(r"(grand )?(totals?|sum|summe|average):?|# .*", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Line:
    number: int
    cells: Sequence[str]

    def cell(self, index: int) -> str:
        return self.cells[index] if index < len(self.cells) else ""


@dataclass(frozen=True, slots=True)
class Section:
    """A line of headings and the combatants under it. A file may hold several, such as one for each side."""

    heading: Line
    lines: list[Line]


@dataclass(frozen=True, slots=True)
class Layout:
    grid: Grid
    sections: list[Section]
    skipped: list[Line]


def find_layout(grids: Iterable[Grid], headings: Headings) -> Layout | None:
    """Of every way to split the file, upright or on its side, take the one with the most known headings."""
    best, most_known = None, 0
    for upright in grids:
        for grid in (upright, upright.turned()):
            lines = list(islice(_lines(grid), _MOST_TITLE_ROWS))
            known = {line.number: _known_fields(line, headings) for line in lines}
            first = next((line for line in lines if _is_heading(line, headings)), None)
            first = first or max(lines, key=lambda line: len(known[line.number]), default=None)
            if first is not None and len(known[first.number]) > max(most_known, 1):
                best, most_known = (grid, first), len(known[first.number])
    return _divide(*best, headings) if best else None


def _lines(grid: Grid) -> Iterator[Line]:
    return (Line(number, row) for number, row in enumerate(grid.rows, grid.first_number) if any(row))


def _known_fields(line: Line, headings: Headings) -> set[str]:
    return {meaning.field for cell in line.cells if cell and (meaning := headings.meaning(cell))}


def _is_heading(line: Line, headings: Headings) -> bool:
    """No combatant's hit points are the word HP, and no heading is a bare number."""
    if any(cell.isdecimal() for cell in line.cells):
        return False
    known = _known_fields(line, headings)
    return len(known) > 1 and bool(known & {"hp", "max_hp"})


def _divide(grid: Grid, first: Line, headings: Headings) -> Layout:
    layout = Layout(grid, [Section(first, [])], [])
    lines = [line for line in _lines(grid) if line.number > first.number]
    starts_section = [_is_heading(line, headings) for line in lines] + [False]
    previous = first
    for index, line in enumerate(lines):
        filled = [cell for cell in line.cells if cell]
        stands_apart = line.number > previous.number + 1 or starts_section[index + 1]
        is_title = len(filled) == 1 and (stands_apart or _REMARK.fullmatch(filled[0]))
        if starts_section[index]:
            layout.sections.append(Section(line, []))
        elif is_title or (
            _TOTAL_OR_COMMENT.fullmatch(filled[0]) and not _has_side(line, layout.sections[-1], headings)
        ):
            layout.skipped.append(line)
        else:
            layout.sections[-1].lines.append(line)
        previous = line
    return layout


def _has_side(line: Line, section: Section, headings: Headings) -> bool:
    beside = zip(section.heading.cells, line.cells, strict=False)
    return "side" in _known_fields(Line(line.number, [heading for heading, cell in beside if cell]), headings)
