"""The figures that one cell gives."""

import re
from collections.abc import Mapping

from overbear_server.files.rosters.entries import Cell
from overbear_server.files.rosters.errors import CellError
from overbear_server.files.rosters.limits import MAX_CELL_LENGTH, MAX_LIST_LENGTH
from overbear_server.files.rosters.sheets import SheetField
from overbear_server.files.rosters.values import armour_class, arsenal, attacks, equipment, figures, saves
from overbear_server.files.rosters.values.dice import as_written
from overbear_server.files.rosters.values.guesses import KEEP, NO_FIGURE, Figures, Guess
from overbear_server.files.rosters.values.hit_points import hit_points
from overbear_server.files.rosters.values.missiles import read_distance, read_range
from overbear_server.files.rosters.values.morale import morale
from overbear_server.files.rosters.values.names import split_copies, unguarded
from overbear_server.files.rosters.values.numbers import (
    folded,
    is_nothing,
    looks_like_a_date,
    number,
    whole_number,
)
from overbear_server.files.rosters.values.pace import pace
from overbear_server.files.rosters.values.weights import pounds
from overbear_server.files.rosters.writing import NEW_LINE

WEIGHT_BY_SIZE = "weight by size"
"""Among figures, what a size suggests, in case no weight is given."""
DATE_ADVICE = "looks like a date that a spreadsheet made of it. Format the cells as text and type it again."

_LONG = ("note", "weapons", "powers")
# Their readers pass over what follows a figure, and would take 2-Mar for a 2.
_READ_IN_PART = ("hit_dice", "attacks", "damage", "ac", "thac0", "morale", "movement")


def read_cell(cell: Cell, fields: Mapping[str, SheetField], rules: str | None) -> Figures:
    """It may give several fields. Raises CellError."""
    text, reading, unit = checked_text(cell), cell.reading, cell.unit
    match reading:
        case "name":
            name, count = split_copies(cell.text)
            return {"name": name} if count is None else {"name": name, "count": count}
        case "count":
            return {"count": whole_number(text.strip("x× "))}
        case "hp":
            return hit_points(text, unit)
        case "str":
            return figures.strength(text)
        case "str_percent":
            return {reading: figures.percentile(text)}
        case "dex":
            return {reading: figures.score(text)}
        case "thac0":
            return armour_class.thac0(text)
        case "attack_bonus":
            return armour_class.thac0_from_bonus(text, unit)
        case "ac":
            return armour_class.armour_class(text, unit)
        case "ov":  # B1
            return {"thac0": 20 - whole_number(text)}
        case "dv":  # B1
            return {"ac": 10 - whole_number(text)}
        case "weight" | "gear":
            return {reading: pounds(text, unit, decimal_commas=cell.decimal_commas)}
        case "size":
            return _size(text)
        case "weapon_size":
            return {reading: equipment.size(text)[0]}
        case "hidden" | "secret":
            return {"hidden": equipment.is_hidden(text)}
        case "shield":
            return {reading: equipment.has_shield(text)}
        case "armour":
            shield = equipment.shield_with_armour(text)
            worn: Figures = {reading: equipment.armour(text)} if reading in fields else {KEEP: True}
            return worn if shield is None else {**worn, "shield": shield}
        case "hex" | "zone" | "at":
            return {"at": _place(cell.text, reading, rules)}
        case "attacks":
            return {reading: attacks.rate_of_attacks(text)}
        case "damage" if literal := arsenal.unquoted(cell.text):
            return {reading: as_written(literal)}
        case "damage":
            routines = attacks.read_damage(text, is_stat_block=False)
            return {reading: attacks.weapons(None, routines, is_stat_block=False)["damage"]}
        case "morale":
            return morale(text, unit)
        case "movement":
            return pace(text, unit)
        case "saves":
            return saves.saves(text)
        case "save_as":
            return saves.saves_as(text)
        case "reach":
            return {reading: read_distance(text, unit)}
        case "range":
            return {reading: read_range(text, unit)}
        case "on_hit":
            return {reading: arsenal.read_on_hit(unguarded(cell.text))}
        case "weapons":
            return {reading: arsenal.read_weapons(unguarded(cell.text))}
        case "powers":
            return {reading: arsenal.read_powers(unguarded(cell.text))}
        case "note":
            return {reading: re.sub(rf" ?{NEW_LINE} ?", "\n", unguarded(cell.text))}
        case _ if cell.field == "saves":
            return {reading: whole_number(text)}
        case _:
            return {reading: _by_kind(fields[reading], cell.text)}


def is_empty(cell: Cell) -> bool:
    return not cell.text if cell.field in ("name", "side", "note") else is_nothing(cell.text)


def checked_text(cell: Cell) -> str:
    """Folded, for the readers of values."""
    if len(cell.text) > (most := MAX_LIST_LENGTH if cell.reading in _LONG else MAX_CELL_LENGTH):
        raise CellError(f"is longer than {most:,} characters.")
    if cell.reading in _READ_IN_PART and looks_like_a_date(cell.text):
        raise CellError(DATE_ADVICE)
    return folded(cell.text)


def _size(text: str) -> Figures:
    if NO_FIGURE.fullmatch(text):
        return {KEEP: True}
    first, *others = re.split(r"(?<=[a-z]) ?(?:-(?=[a-z]\b)| to | or |/)", re.sub(r"[(;,].*", "", text))
    size, weight = equipment.size(first)
    doubted = Guess(size, "the least of its sizes") if others else size
    return {"size": doubted, WEIGHT_BY_SIZE: weight, KEEP: len(text) > len("gargantuan")}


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
