"""Which of a table's columns to read, and how to read a cell of each."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace

from overbear_server.files.rosters import equipment, figures
from overbear_server.files.rosters.errors import CellError
from overbear_server.files.rosters.figures import Figures
from overbear_server.files.rosters.headings import Headings, Meaning
from overbear_server.files.rosters.layout import Section
from overbear_server.files.rosters.names import split_copies, unguarded
from overbear_server.files.rosters.numbers import folded, has_decimal_comma, number, whole_number
from overbear_server.files.rosters.sheets import SheetField
from overbear_server.files.rosters.weights import pounds

_NOTHING = re.compile(r"-*|n/?a|null")
_CORNERS = {"", "stat", "stats", "attribute", "field", "trait"}
# Under these headings people also list things in words: rope and torches, spells, a tavern.
_OFTEN_PROSE = {"gear", "magic", "at"}


@dataclass(frozen=True, slots=True)
class Column:
    index: int
    heading: str
    meaning: Meaning
    decimal_commas: bool

    def is_empty(self, cell: str) -> bool:
        return not cell if self.meaning.field in ("name", "side") else _is_nothing(cell)


def choose_columns(
    section: Section, headings: Headings, fields: Mapping[str, SheetField], rules: str | None
) -> tuple[list[Column], list[str]]:
    """The columns to read, and the headings of those with something in them that are left out."""
    found: list[Column] = []
    for index, heading in enumerate(section.heading.cells):
        cells = [cell for row in section.rows if not _is_nothing(cell := row.cell(index))]
        meaning = _judged_by_cells(headings.meaning(heading), cells)
        if meaning is not None:
            found.append(Column(index, heading, meaning, any(map(has_decimal_comma, cells))))

    if found and not any(column.meaning.field == "name" for column in found):
        corner = found[0].index - 1
        if corner >= 0 and section.heading.cell(corner).lower() in _CORNERS:
            found.insert(0, Column(corner, section.heading.cell(corner), Meaning("name"), False))

    sure = {column.meaning.field for column in found if not column.meaning.loose}
    chosen = [
        column
        for column in found
        if not (column.meaning.loose and column.meaning.field in sure)
        and column.meaning.suits(rules)
        and _is_wanted(column, section, fields)
    ]
    used = {column.index for column in chosen}
    ignored = [
        heading or f"(no heading, number {index + 1})"
        for index, heading in enumerate(section.heading.cells)
        if index not in used and any(row.cell(index) for row in section.rows)
    ]
    return chosen, ignored


def _is_nothing(cell: str) -> bool:
    return _NOTHING.fullmatch(folded(cell)) is not None


def _judged_by_cells(meaning: Meaning | None, cells: list[str]) -> Meaning | None:
    if meaning is None or not cells:
        return meaning
    may_be_prose = meaning.field in _OFTEN_PROSE or (meaning.loose and meaning.field == "attacks")
    if may_be_prose and not any(re.match(r"\W*[a-z]?[ -]?\d", folded(cell)) for cell in cells):
        return None
    if meaning.reading == "id" and all(cell.isdecimal() for cell in cells):
        return None
    # A `Secret` may also be a line of the plot, and `Hide` a thief's skill.
    if meaning.reading == "secret" and not any(equipment.tells_if_hidden(folded(cell)) for cell in cells):
        return None
    numbers_the_rows = cells == [str(number) for number in range(1, len(cells) + 1)]
    if meaning.reading == "count" and meaning.loose and numbers_the_rows:
        return None
    if meaning.reading == "armour" and all(re.match(r"[+-]?\d", folded(cell)) for cell in cells):
        return replace(meaning, reading="ac")
    return meaning


def _is_wanted(column: Column, section: Section, fields: Mapping[str, SheetField]) -> bool:
    if column.meaning.field in fields or column.meaning.field == "count":
        return True
    # A rule set with no use for armour still wants the shield of `plate + shield`.
    return column.meaning.field == "armour" and any(
        equipment.shield_with_armour(folded(row.cell(column.index))) for row in section.rows
    )


def read_cell(column: Column, cell: str, fields: Mapping[str, SheetField], rules: str | None) -> Figures:
    """The fields that a cell gives, which may be several. Raises CellError."""
    text, reading, unit = folded(cell), column.meaning.reading, column.meaning.unit
    match reading:
        case "name":
            name, count = split_copies(cell)
            return {"name": name} if count is None else {"name": name, "count": count}
        case "count":
            return {"count": whole_number(text.strip("x× "))}
        case "hp":
            return figures.hit_points(text)
        case "hit_dice":
            return {"hp": figures.hit_dice(text)}
        case "str":
            return figures.strength(text)
        case "str_percent":
            return {reading: figures.percentile(text)}
        case "dex":
            return {reading: figures.score(text)}
        case "thac0":
            return {reading: figures.descending(text)}
        case "ac":
            return {reading: figures.armour_class(text, unit)}
        case "ov":  # B1
            return {"thac0": 20 - whole_number(text)}
        case "dv":  # B1
            return {"ac": 10 - whole_number(text)}
        case "attacks":
            return {reading: figures.attacks(text)}
        case "damage":
            return {reading: figures.damage(text)}
        case "weight" | "gear":
            return {reading: pounds(text, unit, decimal_commas=column.decimal_commas)}
        case "size" | "weapon_size":
            return {reading: equipment.size(text)}
        case "hidden" | "secret":
            return {"hidden": equipment.is_hidden(text)}
        case "shield":
            return {reading: equipment.has_shield(text)}
        case "armour":
            shield = equipment.shield_with_armour(text)
            worn: Figures = {reading: equipment.armour(text)} if reading in fields else {}
            return worn if shield is None else {**worn, "shield": shield}
        case "hex" | "zone" | "at":
            return {"at": _place(cell, reading, rules)}
        case _:
            return {reading: _by_kind(fields[reading], cell)}


def _place(cell: str, reading: str, rules: str | None) -> str:
    text = folded(cell)
    if reading == "hex" or rules == "hex" or (rules is None and not text[0].isalpha()):
        return figures.hex_label(text)
    return figures.zone(text) if rules in ("shove", None) else cell


def _by_kind(field: SheetField, cell: str) -> object:
    match field.kind:
        case "integer":
            return whole_number(folded(cell))
        case "number":
            return float(number(folded(cell)))
        case "flag":
            return equipment.yes_or_no(folded(cell))
        case "list":
            return [item for part in re.split(r"[,;]", unguarded(cell)) if (item := part.strip())]
        case "choice":
            choices = {folded(str(choice)): choice for choice in field.choices or ()}
            if folded(cell) not in choices:
                raise CellError(f"is none of {', '.join(choices)}.")
            return choices[folded(cell)]
        case _:
            return unguarded(cell)
