"""Rosters kept as text: separated values, Markdown tables and JSON."""

import csv
import io
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from overbear_server.files.rosters.errors import RosterError
from overbear_server.files.rosters.grid import Grid, tidy_rows, too_many_cells
from overbear_server.files.rosters.limits import MAX_CELLS

_JSON_START = re.compile(r'\s*(\{\s*["}]|\[\s*[\[{\]])')
# An object set out over several lines, whatever stands round it. In a CSV cell its quotes would be doubled.
_OPENING_LINE = re.compile(r"""\{[ \t]*+[\r\n]\s*+["']?\w[\w ]*+["']?\s*+:""")
_CLOSING_LINE = re.compile(r"[\r\n][ \t]*+\}")
# Strings are matched too, so that the slashes of an address in one are not taken for a comment.
_STRING_OR_COMMENT = re.compile(
    r'"(?:[^"\\\r\n]|\\.)*+"?|(?P<comment>(?://|#)[^\r\n]*|/\*(?s:.*?)(?:\*/|\Z))'
)
_UNESCAPED_BAR = re.compile(r"(?<!\\)\|")
_MARKDOWN_RULE = re.compile(r"[\s|:+=-]*")
_MARKDOWN_EMPHASIS = re.compile(r"(\*\*|__|[*_`])(?P<text>.+)\1")


def is_json(text: str) -> bool:
    """Also where it is not quite JSON, since its mistake should be named, and not be read as a table."""
    if (opening := _OPENING_LINE.search(text)) and _CLOSING_LINE.search(text, opening.end()):
        return True
    return _JSON_START.match(_without_comments(text)) is not None


def _without_comments(text: str) -> str:
    """Blanks take their place, so that a mistake keeps its line and column."""
    return _STRING_OR_COMMENT.sub(
        lambda found: re.sub(r"[^\r\n]", " ", found[0]) if found["comment"] else found[0], text
    )


def text_grids(text: str) -> Iterator[Grid]:
    """The text split in each usual way. The right one is that in which the headings make sense."""
    lines = io.StringIO(text, newline=None).readlines()
    if len(lines) > MAX_CELLS:
        raise too_many_cells()
    for mark in "\t;,":
        with suppress(csv.Error):
            yield Grid(tidy_rows(csv.reader(lines, delimiter=mark, skipinitialspace=True)))
    yield Grid(tidy_rows(map(_markdown_cells, lines)))
    # Split at its spaces, a column of long notes can look like too many cells.
    with suppress(csv.Error, RosterError):
        yield Grid(tidy_rows(re.split(r"\s{2,}", line.strip()) for line in lines))
        yield Grid(tidy_rows(csv.reader(lines, delimiter=" ", skipinitialspace=True)))


def _markdown_cells(line: str) -> list[str]:
    if _MARKDOWN_RULE.fullmatch(line):
        return []
    cells = (cell.strip() for cell in _UNESCAPED_BAR.split(line.strip().removeprefix("|")))
    bare = (emphasis["text"] if (emphasis := _MARKDOWN_EMPHASIS.fullmatch(cell)) else cell for cell in cells)
    return [cell.replace("\\|", "|") for cell in bare]


def json_grid(text: str) -> Grid:
    try:
        entries = _entries(_json_values(_without_comments(text)))
        if all(isinstance(entry, list) for entry in entries):
            return Grid(tidy_rows(entries))
        if not all(isinstance(entry, dict) for entry in entries):
            raise RosterError("A JSON roster is a list of combatants, each with a name and hit points.")
        keys = list(dict.fromkeys(key for entry in entries for key in entry))
        if len(keys) * len(entries) > MAX_CELLS:
            raise too_many_cells()
        rows = [keys, *([entry.get(key) for key in keys] for entry in entries)]
        return Grid(tidy_rows(rows), row_word="entry", column_word="field", first_number=0)
    except json.JSONDecodeError as error:
        raise RosterError(f"Line {error.lineno}, column {error.colno} is not JSON: {error.msg}.") from None
    except (RecursionError, ValueError):
        raise RosterError("This JSON is nested too deeply, or holds a number that is too long.") from None


def _json_values(text: str) -> Any:
    """One document, or one object a line."""
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        if error.msg != "Extra data":
            raise
        try:
            return [json.loads(line) for line in text.split("\n") if line.strip()]
        except json.JSONDecodeError:
            raise error from None


def _entries(document: Any) -> list[Any]:
    if isinstance(document, list):
        return document
    if all(isinstance(sheet, dict) for sheet in document.values()):
        return [{"name": name, **sheet} for name, sheet in document.items()]
    lists = [
        value
        for value in document.values()
        if isinstance(value, list) and value and isinstance(value[0], dict)
    ]
    return [entry for found in lists for entry in found] if lists else [document]
