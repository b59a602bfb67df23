"""Sheets as a person would type them, and as a CSV file that reads back the same, even once resaved."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import Any

from msgspec import to_builtins

from overbear_domain import Refused
from overbear_domain.rulesets.adnd.weapons import read_routine
from overbear_domain.values import parse
from overbear_server.files.rosters.entries import cell_text
from overbear_server.files.rosters.sheets import sheet_fields
from overbear_server.files.rosters.values.arsenal import CURES
from overbear_server.files.rosters.values.damage_by_size import may_be_by_size
from overbear_server.files.rosters.values.names import guarded
from overbear_server.files.rosters.values.numbers import looks_like_a_date
from overbear_server.files.spreadsheets import BYTE_ORDER_MARK

NEW_LINE = "¶"
"""In a note, since a cell is one line."""

_HEADINGS = {"ac": "ac (descending)"}
_PLAIN_NAME = re.compile(r"(?!.*\d[dwдк]|.*\b[dwдк] ?[\d%]|.* for half)[\w'+-]+( [\w'+-]+)*", re.IGNORECASE)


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


def as_text(field: str, value: Any) -> str:
    """What one would type for a field's value."""
    return _WRITERS[field](value) if field in _WRITERS and value is not None else cell_text(value)


def typed(field: str, value: object) -> str | None:
    """Likewise for a list or an object from a file, provided that it has the very shape of that field."""
    if field not in _WRITERS:
        return None
    try:
        return as_text(field, to_builtins(parse(value, sheet_fields(None)[field].types[0])))
    except Refused:
        return None


def _cell(name: str, value: object) -> str:
    if name == "attacks":
        return cell_text(value).replace("/", " per ")  # A spreadsheet would make a date of 3/2.
    # Unquoted, a routine of two could pass for a date, or for one weapon against small and large foes.
    if name == "damage" and value is not None and len(read_routine(str(value))) == 2:
        return _in_quotes(str(value))
    return cell_text(value) if isinstance(value, int | float) else guarded(as_text(name, value))


def _name(name: str) -> str:
    return name if _PLAIN_NAME.fullmatch(name) else _in_quotes(name)


def _in_quotes(text: str) -> str:
    return '"{}"'.format(text.replace('"', '""'))


@lru_cache(maxsize=2_000)  # A bestiary's list has the same dice many times over.
def _dice(text: str) -> str:
    routine = read_routine(text)
    is_plain = not any(dice.label for dice in routine) and not looks_like_a_date(text)
    return "/".join(map(str, routine)) if is_plain else _in_quotes(text)


def _counted(count: object, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"


def _terms(values: Mapping[str, Any], writers: Mapping[str, Callable[[Any], str]]) -> str:
    given = (key for key in writers if values.get(key) is not None and values[key] is not False)
    return ", ".join(writers[key](values[key]) for key in given)


def _effect(effect: Mapping[str, Any]) -> str:
    terms = _terms(
        effect,
        {
            **{key: f"{key} {{:+}}".format for key in ("hit", "damage", "ac", "save")},
            "helpless": lambda _: "helpless",
            "wakes": lambda _: "wakes",
            "rounds": lambda rounds: _counted(rounds, "round"),
            "turns": lambda turns: _counted(turns, "turn"),
        },
    )
    return _name(effect["name"]) + (f" ({terms})" if terms else "")


def _on_hit(on_hit: Mapping[str, Any]) -> str:
    return _terms(on_hit, {"effect": _effect, "save": "save vs {}".format})


def _range(bands: Iterable[int]) -> str:
    return "/".join(map(str, bands))


def _weapon(weapon: Mapping[str, Any]) -> str:
    writers: dict[str, Callable[[Any], str]] = {
        "damage": lambda dice: _in_quotes(dice) if may_be_by_size(_dice(dice)) else _dice(dice),
        "magic": "magic {:+}".format,
        "attacks": lambda attacks: _counted(attacks, "attack"),
        "reach": "reach {}".format,
        "range": lambda bands: f"range {_range(bands)}",
        "on_hit": lambda on_hit: f"on hit {_on_hit(on_hit)}",
    }
    return f"{_name(weapon['name'])}: {_terms(weapon, writers)}"


def _power(power: Mapping[str, Any]) -> str:
    writers: dict[str, Callable[[Any], str]] = {
        "damage": _in_quotes if CURES.match(power["name"]) else _damage_of_a_power,
        "heal": lambda dice: f"heal {_dice(dice)}",
        "range": "range {}".format,
        "radius": "radius {}".format,
        "save": "save vs {}".format,
        "half": lambda _: "half",
        "effect": lambda effect: f"effect {_effect(effect)}",
        "uses": lambda uses: _counted(uses, "use"),
    }
    # With no term at all, it would pass for a mere name in a list of spells.
    return f"{_name(power['name'])}: {_terms(power, writers) or 'range 1'}"


def _damage_of_a_power(dice: str) -> str:
    """A bare number beside a name could be a spell's level."""
    return f"damage {dice}" if dice.isdecimal() else _dice(dice)


def _saves(saves: int | Mapping[str, int]) -> str:
    if isinstance(saves, int):
        return str(saves)
    return " ".join(f"{kind[0].upper()}{figure}" for kind, figure in saves.items())


_WRITERS: dict[str, Callable[[Any], str]] = {
    "damage": _dice,
    "range": lambda bands: f"{_range(bands)} hexes",
    "on_hit": _on_hit,
    "weapons": lambda weapons: "; ".join(map(_weapon, weapons)),
    "powers": lambda powers: "; ".join(map(_power, powers)),
    "saves": _saves,
    "note": lambda note: cell_text(note.replace("\n", f" {NEW_LINE} ")),
}
