"""The rows of a table as entries."""

from collections.abc import Iterator

from overbear_server.files.rosters.entries import Cell, Entry, plain_text
from overbear_server.files.rosters.errors import RosterError, quoted, too_many_entries
from overbear_server.files.rosters.forms.columns import Column, are_stat_blocks, find_columns, roster_columns
from overbear_server.files.rosters.forms.found import Found
from overbear_server.files.rosters.forms.grid import Grid
from overbear_server.files.rosters.forms.layout import Layout, Row, Section
from overbear_server.files.rosters.limits import MAX_ENTRIES
from overbear_server.files.rosters.sheets import sheet_fields

_CONVERSIONS = {"ov": "THAC0 is 20 less the OV.", "dv": "AC is 10 less the DV."}


def table_entries(layout: Layout, rules: str | None) -> Found:
    if sum(len(section.rows) + 1 for section in layout.sections) > MAX_ENTRIES + 1:
        raise too_many_entries()
    found = Found()
    for section in layout.sections:
        columns = [column for column in find_columns(section) if column.meaning.suits(rules)]
        _require_columns(columns, layout.grid.column_word)
        if is_stat_block := are_stat_blocks(columns):
            # A bestiary's ids name kinds, of which there may be several copies.
            columns = [column for column in columns if column.meaning.reading != "id"]
        else:
            columns = roster_columns(section, columns, sheet_fields(rules))
            found.ignored += _left_out(section, columns)
        found.notes += _conversions(columns)
        by_index = {column.index: column for column in columns}
        found.entries += [_entry(layout.grid, section, row, by_index, is_stat_block) for row in section.rows]
    for row in layout.skipped:
        words = quoted(next(cell for cell in row.cells if cell))
        found.notes.append(f"{_place(layout.grid, row)}, {words}, was not taken for a combatant.")
    return found


def _entry(grid: Grid, section: Section, row: Row, columns: dict[int, Column], is_stat_block: bool) -> Entry:
    cells = []
    for index, heading in enumerate(section.heading.cells):
        text = plain_text(row.cell(index)) if is_stat_block else row.cell(index)
        if column := columns.get(index):
            cells.append(
                Cell(heading, text, column.meaning.reading, column.meaning.unit, column.decimal_commas)
            )
        elif is_stat_block and text:
            cells.append(Cell(heading, text))
    entry = Entry(_place(grid, row), cells, is_stat_block, grid.column_word)
    if extra := next((cell for cell in row.cells[len(section.heading.cells) :] if cell), None):
        entry.problem = (
            f"{quoted(extra)} lies past the last heading. "
            "Give it a heading, or put quotes round a value that holds the separator."
        )
    return entry


def _place(grid: Grid, row: Row) -> str:
    return f"{grid.row_word.capitalize()} {row.number}"


def _require_columns(columns: list[Column], column_word: str) -> None:
    given = {column.meaning.field.removeprefix("max_") for column in columns}
    if missing := [name for name in ("name", "hp") if name not in given]:
        raise RosterError(
            *(f'There is no {column_word} "{name}", which every combatant needs.' for name in missing)
        )


def _left_out(section: Section, columns: list[Column]) -> list[str]:
    used = {column.index for column in columns}
    return [
        heading or f"(no heading, number {index + 1})"
        for index, heading in enumerate(section.heading.cells)
        if index not in used and any(row.cell(index) for row in section.rows)
    ]


def _conversions(columns: list[Column]) -> Iterator[str]:
    for column in columns:
        if column.meaning.reading in _CONVERSIONS:
            yield _CONVERSIONS[column.meaning.reading]
        elif column.meaning.loose and not column.meaning.unit.startswith("asc"):
            yield f"{quoted(column.heading)} was read as {column.meaning.field}."
