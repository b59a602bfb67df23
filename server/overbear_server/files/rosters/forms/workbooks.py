"""Rosters kept in xlsx workbooks."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from typing import Any

from overbear_server.files.rosters.errors import RosterError
from overbear_server.files.rosters.forms.grid import Grid, tidy_rows, too_many_cells
from overbear_server.files.rosters.limits import MAX_UNPACKED_BYTES, MAX_XML_TAGS

ZIP_START = b"PK\x03\x04"
OLD_EXCEL_START = b"\xd0\xcf\x11\xe0"

# A sheet may place one cell far away, and reading it means stepping over all the empty ones between.
_MAX_CELLS_VISITED = 2_000_000

# They tell of styles and extensions that openpyxl drops, and we read neither.
warnings.filterwarnings("ignore", module=r"openpyxl\.")


def workbook_grids(content: bytes) -> dict[str, Grid]:
    """Each visible sheet, by its title."""
    try:
        unpacked = _unpack(content)
        values = _sheets(unpacked, data_only=True)
        # A formula that no spreadsheet has worked out has no value, and must not pass for an empty cell.
        formulas = _sheets(unpacked, data_only=False) if b"</f>" in unpacked else values
        return {title: Grid(tidy_rows(_overlay(values[title], formulas[title]))) for title in values}
    except RosterError:
        raise
    except Exception as error:  # openpyxl passes on whatever its parsers raise.
        raise RosterError(
            "This is not an xlsx workbook, or it is damaged. Save it as xlsx or CSV."
        ) from error


def _unpack(content: bytes) -> bytes:
    """The workbook's XML, uncompressed. The sizes that a zip file states may be lies, so we count."""
    room, tags = MAX_UNPACKED_BYTES, 0
    unpacked = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as source, zipfile.ZipFile(unpacked, "w") as copy:
        for name in dict.fromkeys(source.namelist()):
            if not name.endswith((".xml", ".rels")):
                continue
            if source.getinfo(name).compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile("only deflate can be unpacked a bounded piece at a time")
            with source.open(name) as member:
                part = member.read(room + 1)
            room -= len(part)
            tags += part.count(b"<")  # Parsed, a tag of four bytes takes hundreds.
            if room < 0 or tags > MAX_XML_TAGS:
                raise RosterError(
                    "This workbook is too large once unpacked. Save the roster's sheet by itself.",
                    code="limit",
                )
            copy.writestr(name, part)
    return unpacked.getvalue()


def _sheets(unpacked: bytes, *, data_only: bool) -> dict[str, list[Any]]:
    import openpyxl

    book: Any = openpyxl.load_workbook(
        io.BytesIO(unpacked), read_only=True, data_only=data_only, keep_links=False
    )
    sheets: dict[str, list[Any]] = {}
    visited = 0
    for sheet in book.worksheets:
        if sheet.sheet_state != "visible":
            continue
        sheet.reset_dimensions()
        rows = sheets[sheet.title] = []
        for row in sheet.iter_rows():
            visited += len(row) + 10
            if visited > _MAX_CELLS_VISITED:
                raise too_many_cells()
            rows.append([_value(cell) for cell in row])
    return sheets


def _value(cell: Any) -> object:
    # A formula that came out as empty text has been worked out, though it too has no value.
    return "" if cell.value is None and cell.data_type == "str" else cell.value


def _overlay(values: list[Any], formulas: list[Any]) -> Iterator[list[object]]:
    for row, written in zip(values, formulas, strict=True):
        yield [formula if value is None else value for value, formula in zip(row, written, strict=True)]
