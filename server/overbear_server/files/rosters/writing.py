"""Sheets as a CSV file that reads back the same, also after a spreadsheet has opened and saved it."""

import csv
import io
from collections.abc import Iterable, Mapping

from overbear_server.files.rosters.grid import cell_text
from overbear_server.files.rosters.names import guarded
from overbear_server.files.rosters.sheets import sheet_fields
from overbear_server.files.spreadsheets import BYTE_ORDER_MARK

_HEADINGS = {"ac": "ac (descending)"}


def write_roster(sheets: Iterable[Mapping[str, object]]) -> str:
    rows = list(sheets)
    names = [
        name
        for name, field in sheet_fields(None).items()
        if field.required or any(row.get(name) is not None for row in rows)
    ]
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(_HEADINGS.get(name, name) for name in names)
    writer.writerows([_cell(name, row.get(name)) for name in names] for row in rows)
    return BYTE_ORDER_MARK + text.getvalue()


def _cell(name: str, value: object) -> str:
    if name == "attacks":
        return cell_text(value).replace("/", " per ")  # A spreadsheet would make a date of 3/2.
    return cell_text(value) if isinstance(value, int | float) else guarded(cell_text(value))
