"""From a file, or pasted text, to combatants."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import product
from random import Random
from typing import Any

from overbear_domain.dice.notation import Notation
from overbear_domain.dice.throw import roll_hit_points
from overbear_domain.limits import COMBATANTS
from overbear_server.files.rosters.columns import Column, choose_columns
from overbear_server.files.rosters.entries import EntryReader
from overbear_server.files.rosters.errors import RosterError, quoted
from overbear_server.files.rosters.headings import Headings
from overbear_server.files.rosters.layout import Layout, find_layout
from overbear_server.files.rosters.limits import MAX_BYTES, MAX_NOTES, MAX_PROBLEMS
from overbear_server.files.rosters.numbers import folded
from overbear_server.files.rosters.sheets import sheet_fields
from overbear_server.files.rosters.text_files import is_json, json_grid, text_grids
from overbear_server.files.rosters.workbooks import OLD_EXCEL_START, ZIP_START, workbook_grids
from overbear_server.files.text import NotText, decode, telling_words, unfenced

_CONVERSIONS = {"ov": "THAC0 is 20 less the OV.", "dv": "AC is 10 less the DV."}


@dataclass(frozen=True, slots=True)
class Roster:
    """`combatants` are ready for `add`. `ignored` are the columns left out; `notes` tell the rest."""

    combatants: list[dict[str, Any]] = field(default_factory=list)
    ignored: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    hit_dice: dict[int, Notation] = field(default_factory=dict)
    """Of those whose hit points were rolled, by their place in `combatants`."""


def read_roster(
    content: str | bytes,
    rules: str | None = None,
    rng: Random | None = None,
    *,
    side: str | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
) -> Roster:
    """Read a roster of any kind, which is told from its content. Raises RosterError.

    With `rules`, only that rule set's fields are kept. `rng` rolls hit points that are given as dice.
    `side` is for those who have none, `sheet` picks one of a workbook's, and `encoding` is a text file's.
    """
    if len(content) > MAX_BYTES:
        raise RosterError(f"A roster may be {MAX_BYTES // 10**6} MB at most.", code="limit")
    headings = Headings(sheet_fields(None))
    layout, notes = _open(content, headings, sheet, encoding)
    roster = Roster(notes=notes)
    entries = _read_entries(layout, headings, rules, side, roster)
    _unify_sides(entries, roster.notes)
    combatants = list(_copies(entries, rng or Random(), roster.notes))
    if not combatants:
        raise RosterError("This roster has headings, but no combatants.")
    order = list(sheet_fields(rules))
    return Roster(
        [{name: combatant[name] for name in order if name in combatant} for combatant in combatants],
        list(dict.fromkeys(roster.ignored)),
        _at_most(MAX_NOTES, list(dict.fromkeys(roster.notes))),
        {place: each["hit_dice"] for place, each in enumerate(combatants) if "hit_dice" in each},
    )


def _open(
    content: str | bytes, headings: Headings, sheet: str | None, encoding: str | None
) -> tuple[Layout, list[str]]:
    if isinstance(content, bytes) and content.startswith(OLD_EXCEL_START):
        raise RosterError("This is an old xls workbook, or one with a password. Save it as xlsx or CSV.")
    if isinstance(content, bytes) and content.startswith(ZIP_START):
        layout, notes = _open_workbook(content, headings, sheet)
    else:
        text, notes = _decode(content, encoding) if isinstance(content, bytes) else (content, [])
        text = unfenced(text)
        layout = find_layout([json_grid(text)] if is_json(text) else text_grids(text), headings)
    if layout is None:
        raise RosterError("No headings were found. A roster starts with a row such as: Name, Side, HP.")
    return layout, notes


def _decode(content: bytes, chosen: str | None) -> tuple[str, list[str]]:
    """With a note where the encoding is a guess, since a file does not name its code page."""
    try:
        text, guesses = decode(content, chosen)
    except NotText as problem:
        raise RosterError(
            f"This file {problem}. Choose its encoding, or save it as xlsx or UTF-8 CSV."
        ) from None
    return text, [_guess_note(content, *guesses)] if guesses else []


def _guess_note(content: bytes, used: str, *rivals: str) -> str:
    """It shows a word on which the guess depends, if another code page was likely too."""
    advice = "If names look wrong, choose another encoding."
    for rival, word in product(rivals, telling_words(content)):
        ours, theirs = word.decode(used, "replace"), word.decode(rival, "replace")
        if ours != theirs:
            readings = f"which gives {quoted(ours)} where {rival} gives {quoted(theirs)}"
            return f"The file was read as {used}, {readings}. {advice}"
    return f"The file was read as {used}. {advice}"


def _open_workbook(content: bytes, headings: Headings, wanted: str | None) -> tuple[Layout | None, list[str]]:
    grids = workbook_grids(content)
    if wanted is not None:
        if wanted not in grids:
            raise RosterError(f"There is no sheet {quoted(wanted)}, only {', '.join(map(quoted, grids))}.")
        return find_layout([grids[wanted]], headings), []
    layouts = {title: found for title, grid in grids.items() if (found := find_layout([grid], headings))}
    if not layouts:
        return None, []
    first, *others = layouts
    left_out = f"Only the sheet {quoted(first)} was read, not {', '.join(map(quoted, others))}."
    return layouts[first], [left_out] if others else []


def _read_entries(
    layout: Layout, headings: Headings, rules: str | None, side: str | None, roster: Roster
) -> list[dict[str, Any]]:
    fields = sheet_fields(rules)
    entries: list[dict[str, Any]] = []
    problems: list[str] = []
    for section in layout.sections:
        columns, ignored = choose_columns(section, headings, fields, rules)
        _require_columns(columns, rules, side, layout.grid.column_word)
        roster.ignored.extend(ignored)
        roster.notes.extend(_conversions(columns))
        reader = EntryReader(layout.grid, len(section.heading.cells), columns, fields, rules, side)
        for row in section.rows:
            try:
                entries.append(reader.read(row))
            except RosterError as error:
                problems += error.problems
            if len(problems) > MAX_PROBLEMS:
                raise RosterError(*problems[:MAX_PROBLEMS], "There are more after these.")
    if problems:
        raise RosterError(*problems)
    for row in layout.skipped:
        words = quoted(next(cell for cell in row.cells if cell))
        roster.notes.append(
            f"{layout.grid.row_word.capitalize()} {row.number}, {words}, was not taken for a combatant."
        )
    return entries


def _require_columns(columns: list[Column], rules: str | None, side: str | None, column_word: str) -> None:
    given = {column.meaning.field for column in columns}
    given |= {"hp"} if "max_hp" in given else set()
    given |= {"side"} if side is not None else set()
    missing = [name for name, field in sheet_fields(rules).items() if field.required and name not in given]
    if missing:
        raise RosterError(
            *(f'There is no {column_word} "{name}", which every combatant needs.' for name in missing)
        )


def _conversions(columns: list[Column]) -> Iterator[str]:
    for column in columns:
        if column.meaning.reading in _CONVERSIONS:
            yield _CONVERSIONS[column.meaning.reading]
        elif column.meaning.reading == "ac" and column.meaning.unit.startswith("asc"):
            yield "AC is 20 less the ascending AC."
        elif column.meaning.loose:
            yield f"{quoted(column.heading)} was read as {column.meaning.field}."


def _unify_sides(entries: list[dict[str, Any]], notes: list[str]) -> None:
    """A spreadsheet capitalises as one types, and `Foes` should not end up fighting `foes`."""
    spellings: dict[str, str] = {}
    for entry in entries:
        first = spellings.setdefault(folded(entry["side"]).rstrip("."), entry["side"])
        if first != entry["side"]:
            notes.append(f"The side {quoted(entry['side'])} was taken to be {quoted(first)}.")
            entry["side"] = first


def _copies(entries: list[dict[str, Any]], rng: Random, notes: list[str]) -> Iterator[dict[str, Any]]:
    if sum(entry.get("count", 1) for entry in entries) > COMBATANTS:
        raise RosterError(f"A roster may hold {COMBATANTS} combatants at most.", code="limit")
    taken = {entry["name"] for entry in entries}
    numbered: Counter[str] = Counter()
    for entry in entries:
        name, count = entry["name"], entry.get("count", 1)
        if count == 0:
            notes.append(f"{name} was left out, with a count of 0.")
        elif count > 1 and "at" in entry and entry["at"].isdecimal():  # H2
            notes.append(f"Only the first {name} is in hex {entry['at']}; the rest get free hexes.")
        if isinstance(entry["hp"], Notation) and count:
            notes.append(f"Hit points were rolled for {name}: {entry['hp']}.")
        for index in range(count):
            copy = dict(entry)
            while count > 1 and copy["name"] in taken:
                numbered[name] += 1
                copy["name"] = f"{name} {numbered[name]}"
            if isinstance(copy["hp"], Notation):
                copy["hit_dice"] = copy["hp"]
                copy["hp"] = roll_hit_points(copy["hp"], rng.randint)
            if index and copy.get("at", "").isdecimal():
                del copy["at"]
            yield copy


def _at_most(limit: int, lines: list[str]) -> list[str]:
    return lines if len(lines) <= limit else [*lines[:limit], f"And {len(lines) - limit} more."]
