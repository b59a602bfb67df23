"""Creatures kept as objects, in JSON or YAML. Those of a known program go to its own reader."""

from collections.abc import Iterator
from typing import Any

from overbear_server.files.rosters.entries import Entry, cell_text
from overbear_server.files.rosters.errors import RosterError, too_many_entries
from overbear_server.files.rosters.forms import fifth_edition, foundry, roll20
from overbear_server.files.rosters.forms.found import Found
from overbear_server.files.rosters.forms.grid import Grid, tidy_rows, too_many_cells
from overbear_server.files.rosters.forms.layout import Layout, Row, Section, find_layout
from overbear_server.files.rosters.forms.tables import table_entries
from overbear_server.files.rosters.headings import meaning_of
from overbear_server.files.rosters.limits import MAX_CELLS, MAX_COLUMNS, MAX_ENTRIES
from overbear_server.files.rosters.writing import typed

_READERS = (foundry.read, roll20.read, fifth_edition.read)
_MAIN_VALUES = ("value", "average")
_DEEPEST = 4


def object_entries(document: Any, rules: str | None) -> Found:
    if isinstance(document, dict) and {"resolution", "line_of_sight"} <= document.keys():
        raise RosterError("This is a Universal VTT map, and holds no combatants.")
    is_table = isinstance(document, list) and all(isinstance(row, list) for row in document)
    if is_table and (layout := find_layout([Grid(tidy_rows(document), "entry", "field", 0)])):
        return table_entries(layout, rules)
    objects = list(_creatures(document, 0))
    if len(objects) > MAX_ENTRIES:
        raise too_many_entries()
    if not objects:
        raise RosterError("This file holds no combatants. Each needs a name and hit points.")
    found, plain = Found(), {}
    for number, each in enumerate(objects, 1):
        if entry := known_entry(f"Entry {number}", each):
            found.entries.append(entry)
        else:
            plain[number] = dict(flattened(each))
    return found + table_entries(_table(plain), rules) if plain else found


def known_entry(place: str, creature: dict[str, Any]) -> Entry | None:
    return next(filter(None, (read(place, creature) for read in _READERS)), None)


def flattened(creature: dict[str, Any], outer: str = "") -> Iterator[tuple[str, object]]:
    """`hp: {max: 9}` is `hp max`, and `stats: {ac: 4}` is `ac`."""
    for key, value in creature.items():
        heading = outer if outer and key in _MAIN_VALUES else f"{outer} {key}".strip()
        meaning = meaning_of(heading)
        if meaning and isinstance(value, dict | list) and (text := typed(meaning.reading, value)):
            yield heading, text
        elif isinstance(value, dict) and not outer and meaning and meaning.field in ("hp", "ac", "thac0"):
            yield from flattened(value, heading)
        elif isinstance(value, dict) and not outer and not meaning and not _has_name(value):
            for inner, item in value.items():
                yield inner if meaning_of(inner) and inner not in creature else f"{key} {inner}", item
        elif isinstance(value, list) and any(isinstance(item, dict) and _has_name(item) for item in value):
            yield heading, "; ".join(_named(item) for item in value)
        else:
            yield heading, value


def _named(item: Any) -> str:
    """`{name: bite, damage: 1d6}` is `bite (damage 1d6)`."""
    if not isinstance(item, dict):
        return cell_text(item)
    rest = cell_text({key: value for key, value in item.items() if key != "name"})
    return cell_text(item.get("name")) + (f" ({rest})" if rest else "")


def _creatures(value: Any, depth: int) -> Iterator[dict[str, Any]]:
    """Wherever they lie: in a list, under their names, or as followers of another."""
    if depth > _DEEPEST or not isinstance(value, dict | list):
        return
    if isinstance(value, list):
        for item in value:
            # One with nothing but a name is a bad entry, and must not vanish.
            yield from list(_creatures(item, depth + 1)) or [item] * (depth < 2 and _has_name(item))
    elif foundry.is_actor(value) or "attribs" in value:
        yield value
    elif _has_hit_points(value) or (_has_name(value) and any(map(_is_nameless_sheet, value.values()))):
        yield value
        lists = (items for items in value.values() if isinstance(items, list))
        yield from (item for items in lists for item in items if _has_name(item) and _has_hit_points(item))
    else:
        for key, item in value.items():
            yield from [{"name": key, **item}] if _is_nameless_sheet(item) else _creatures(item, depth + 1)


def _is_nameless_sheet(item: Any) -> bool:
    return _has_hit_points(item) and not _has_name(item)


def _has_name(item: Any) -> bool:
    return isinstance(item, dict) and any(
        _field(key) == "name" and isinstance(item[key], str) for key in item
    )


def _has_hit_points(item: Any) -> bool:
    return isinstance(item, dict) and any(_field(key) in ("hp", "max_hp") and key != "max" for key in item)


def _field(key: str) -> str | None:
    return meaning.field if (meaning := meaning_of(key)) else None


def _table(objects: dict[int, dict[str, object]]) -> Layout:
    keys = list(dict.fromkeys(key for each in objects.values() for key in each))
    if len(keys) > MAX_COLUMNS or len(keys) * len(objects) > MAX_CELLS:
        raise too_many_cells()
    rows = [Row(number, [cell_text(each.get(key)) for key in keys]) for number, each in objects.items()]
    return Layout(Grid([], "entry", "field"), [Section(Row(0, list(map(cell_text, keys))), rows)], [])
