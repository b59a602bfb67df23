"""Reading one row of a roster, and saying exactly where it went wrong."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from overbear_domain.dice.notation import Notation
from overbear_server.files.rosters.columns import Column, read_cell
from overbear_server.files.rosters.errors import CellError, RosterError, quoted
from overbear_server.files.rosters.figures import Figures
from overbear_server.files.rosters.grid import Grid
from overbear_server.files.rosters.layout import Row
from overbear_server.files.rosters.limits import MAX_CELL_LENGTH
from overbear_server.files.rosters.numbers import looks_like_a_date
from overbear_server.files.rosters.sheets import SheetField

_DATE_ADVICE = "looks like a date that a spreadsheet made of it. Format the cells as text and type it again."


@dataclass(frozen=True, slots=True)
class EntryReader:
    """Reads the rows under one row of headings."""

    grid: Grid
    width: int
    columns: Sequence[Column]
    fields: Mapping[str, SheetField]
    rules: str | None
    side: str | None

    def read(self, row: Row) -> Figures:
        """A row's figures, with its hit points perhaps still dice and with any `count`."""
        if extra := next((cell for cell in row.cells[self.width :] if cell), None):
            raise RosterError(
                f"{self.place(row)}: {quoted(extra)} lies past the last heading. "
                "Give it a heading, or put quotes round a value that holds the separator."
            )
        figures: Figures = {}
        sources: dict[str, Column] = {}
        problems: list[str] = []
        for column in sorted(self.columns, key=lambda column: column.meaning.reading == "hit_dice"):
            cell = row.cell(column.index)
            if column.is_empty(cell) or (column.meaning.reading == "hit_dice" and self._has_hit_points(row)):
                continue
            try:
                for name, value in self._read_checked(column, cell).items():
                    if figures.setdefault(name, value) != value:
                        other = sources[name]
                        raise CellError(
                            f"disagrees with {quoted(row.cell(other.index))} under {other.heading}."
                        )
                    sources.setdefault(name, column)
            except CellError as error:
                advice = _DATE_ADVICE if looks_like_a_date(cell[:MAX_CELL_LENGTH]) else str(error)
                problems.append(self._about_cell(row, column, advice))
        self._fill_empty_cells(figures)
        if problems := problems or self._faults_of_whole(row, figures, sources):
            raise RosterError(*problems)
        return figures

    def place(self, row: Row) -> str:
        name = next((row.cell(column.index) for column in self.columns if column.meaning.field == "name"), "")
        return f"{self.grid.row_word.capitalize()} {row.number}" + (f" ({name[:60]})" if name else "")

    def _about_cell(self, row: Row, column: Column, advice: str) -> str:
        value = quoted(cell) if (cell := row.cell(column.index)) else "the empty cell"
        return f"{self.place(row)}, {self.grid.column_word} {quoted(column.heading)}: {value} {advice}"

    def _has_hit_points(self, row: Row) -> bool:
        return any(
            column.meaning.reading in ("hp", "max_hp") and not column.is_empty(row.cell(column.index))
            for column in self.columns
        )

    def _read_checked(self, column: Column, cell: str) -> Figures:
        if len(cell) > MAX_CELL_LENGTH:
            raise CellError(f"is longer than {MAX_CELL_LENGTH} characters.")
        figures = read_cell(column, cell, self.fields, self.rules)
        for name, value in figures.items():
            if name in self.fields:
                self.fields[name].check(value.highest if isinstance(value, Notation) else value)
            elif name == "count" and isinstance(value, int) and value < 0:
                raise CellError("is not a number of copies.")
        return figures

    def _fill_empty_cells(self, figures: Figures) -> None:
        if self.side is not None:
            figures.setdefault("side", self.side)
        if "max_hp" in figures:
            figures.setdefault("hp", figures["max_hp"])
        for column in self.columns:
            field = self.fields.get(column.meaning.field)
            if field is not None and not field.required and field.default not in (None, ""):
                figures.setdefault(field.name, field.default)

    def _faults_of_whole(self, row: Row, figures: Figures, sources: Mapping[str, Column]) -> list[str]:
        column_of = {column.meaning.field: column for column in self.columns} | dict(sources)
        faults = [
            (column_of.get(name) or column_of["max_hp"], "will not do, for every combatant needs one.")
            for name, field in self.fields.items()
            if field.required and name not in figures
        ]
        hp, full = figures.get("hp"), figures.get("max_hp")
        if isinstance(hp, Notation) and full is not None:
            faults.append((column_of["hp"], "is to be rolled, so leave the full hit points empty."))
        if isinstance(hp, int) and isinstance(full, int) and hp > full:
            faults.append(
                (column_of["hp"], f"has {hp} hit points out of {full}. Put the current ones first.")
            )
        if "str_percent" in figures and figures.get("str") != 18:
            faults.append(
                (column_of["str_percent"], "is a percentile, which only a strength of 18 can have.")
            )
        if "id" in figures and figures.get("count", 1) not in (0, 1):
            faults.append((column_of["id"], "cannot be the id of several copies."))
        return [self._about_cell(row, column, advice) for column, advice in faults]
