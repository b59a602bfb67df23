"""Which of a table's columns to read."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace

from overbear_server.files.rosters.entries import SIGNED
from overbear_server.files.rosters.forms.layout import Section
from overbear_server.files.rosters.headings import Meaning, meaning_of
from overbear_server.files.rosters.sheets import SheetField
from overbear_server.files.rosters.values import equipment
from overbear_server.files.rosters.values.morale import RATINGS
from overbear_server.files.rosters.values.numbers import folded, has_decimal_comma, is_nothing

_CORNERS = {"", "stat", "stats", "attribute", "field", "trait"}
# Under these headings people also list things in words: rope and torches, a tavern, a blessing.
_OFTEN_PROSE = {"gear", "magic", "at", "range", "reach", "morale", "saves", "challenge"}
# What a cell looks like that is for the rules, in a column that may hold a mere list of names.
_WITH_FIGURES = {
    "weapons": re.compile(r"\dd\d|\bd\d|: ?\W?\d"),
    "powers": re.compile(r'\b(damage|heals?|range|radius|uses|effect|half|save vs)\b|\dd\d|: "\d'),
}
_OF_MANUALS = {"ecology", "save_as"}


@dataclass(frozen=True, slots=True)
class Column:
    index: int
    heading: str
    meaning: Meaning
    decimal_commas: bool


def find_columns(section: Section) -> list[Column]:
    """Those whose heading has a meaning that its cells bear out."""
    found: list[Column] = []
    for index, heading in enumerate(section.heading.cells):
        if meaning := meaning_of(heading):
            cells = [cell for row in section.rows if not is_nothing(cell := row.cell(index))]
            if judged := _judged_by_cells(meaning, cells):
                commas = judged.field in ("weight", "gear") and any(map(has_decimal_comma, cells))
                found.append(Column(index, heading, judged, commas))

    if found and not any(column.meaning.field == "name" for column in found):
        corner = found[0].index - 1
        if corner >= 0 and section.heading.cell(corner).lower() in _CORNERS:
            found.insert(0, Column(corner, section.heading.cell(corner), Meaning("name"), False))

    sure = {column.meaning.field for column in found if not column.meaning.loose}
    return [column for column in found if not (column.meaning.loose and column.meaning.field in sure)]


def are_stat_blocks(columns: list[Column]) -> bool:
    """Whether a table lists kinds of creature, as a manual does, and not those in one fight."""
    readings = {column.meaning.reading for column in columns}
    # One such heading proves little: a party's sheet may tell of each one's Organization.
    signs = sum(column.meaning.reading in _OF_MANUALS for column in columns)
    if "hit_dice" in readings:
        signs += 1 if "side" in readings else 2
    return signs > 1 or "challenge" in readings


def roster_columns(section: Section, columns: list[Column], fields: Mapping[str, SheetField]) -> list[Column]:
    """Those that a roster needs for these fields."""
    readings = {column.meaning.reading for column in columns}

    def is_wanted(column: Column) -> bool:
        match column.meaning.reading:
            case "movement":
                return False
            case "attack_bonus":  # Beside a THAC0 it is some other bonus.
                return "thac0" in fields and not readings & {"thac0", "ov"}
            case "size" if "weight" in fields:
                return "size" in fields or "weight" not in readings
            case "armour" if "armour" not in fields:  # Such rules still want the shield of `plate + shield`.
                return any(
                    equipment.shield_with_armour(folded(row.cell(column.index))) for row in section.rows
                )
        return column.meaning.field in fields or column.meaning.field == "count"

    return [column for column in columns if is_wanted(column)]


def _judged_by_cells(meaning: Meaning, cells: list[str]) -> Meaning | None:
    if not cells:
        return meaning
    if meaning.reading == "attacks" and meaning.loose and all(SIGNED.fullmatch(cell) for cell in cells):
        return Meaning("attack_bonus", loose=True)
    may_be_prose = meaning.field in _OFTEN_PROSE or (meaning.loose and meaning.field == "attacks")
    if may_be_prose and not any(_has_figure(folded(cell), meaning.field) for cell in cells):
        return None
    if figures := _WITH_FIGURES.get(meaning.field):
        return meaning if any(figures.search(folded(cell)) for cell in cells) else None
    if meaning.reading == "id" and all(cell.isdecimal() for cell in cells):
        return None
    # A `Secret` may also be a line of the plot, and `Hide` a thief's skill.
    if meaning.reading == "secret" and not any(equipment.tells_if_hidden(folded(cell)) for cell in cells):
        return None
    if meaning.reading == "count" and meaning.loose and cells == list(map(str, range(1, len(cells) + 1))):
        return None
    if meaning.reading == "armour" and all(re.match(r"[+-]?\d", folded(cell)) for cell in cells):
        return replace(meaning, reading="ac")
    return meaning


def _has_figure(text: str, field: str) -> bool:
    if field in ("attacks", "morale", "saves"):
        return text in RATINGS or re.search(r"\d", text) is not None
    return re.match(r"\W*[a-z]?[ -]?\d", text) is not None
