"""From what was understood of each entry to its combatants: numbered copies, with their hit points rolled."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import Any

from overbear_domain.dice.notation import Notation
from overbear_domain.dice.throw import roll_hit_points
from overbear_domain.limits import COMBATANTS
from overbear_server.files.rosters.errors import RosterError, quoted
from overbear_server.files.rosters.sheets import sheet_fields
from overbear_server.files.rosters.understanding import Understood
from overbear_server.files.rosters.values.numbers import folded

Sheet = dict[str, Any]


def count_of(understood: Understood) -> int:
    count: int = understood.figures.get("count", 1)
    return count


def check_crowd(entries: Sequence[Understood], most: int = COMBATANTS) -> None:
    if sum(map(count_of, entries)) > most:
        raise RosterError(f"A roster may hold {COMBATANTS} combatants at most.", code="limit")


def unify_sides(entries: Sequence[Understood]) -> Iterator[str]:
    """A spreadsheet capitalises as one types, and `Foes` should not end up fighting `foes`. Yields notes."""
    spellings: dict[str, str] = {}
    for figures in (each.figures for each in entries):
        first = spellings.setdefault(folded(figures["side"]).rstrip("."), figures["side"])
        if first != figures["side"]:
            yield f"The side {quoted(figures['side'])} was taken to be {quoted(first)}."
            figures["side"] = first


def copies(
    entries: Sequence[Understood], rules: str | None, rng_for: Callable[[Understood], Random]
) -> Iterator[list[Sheet]]:
    """The sheets of each entry in turn."""
    taken = {each.figures["name"] for each in entries}
    numbered: Counter[str] = Counter()
    for understood in entries:
        figures, count, rng = understood.figures, count_of(understood), rng_for(understood)
        name, hp = figures["name"], figures["hp"]
        sheets = [
            {field: figures[field] for field in sheet_fields(rules) if field in figures} for _ in range(count)
        ]
        for index, sheet in enumerate(sheets):
            while count > 1 and sheet["name"] in taken:
                numbered[name] += 1
                sheet["name"] = f"{name} {numbered[name]}"
            if isinstance(hp, Notation):
                sheet["hp"] = roll_hit_points(hp, rng.randint)
            elif isinstance(hp, tuple):
                sheet["hp"] = hp[index]
            if index and sheet.get("at", "").isdecimal():  # H2
                del sheet["at"]
        yield sheets


def notes_on_copies(understood: Understood) -> Iterator[str]:
    figures, count = understood.figures, count_of(understood)
    if count == 0:
        yield f"{figures['name']} was left out, with a count of 0."
    elif count > 1 and figures.get("at", "").isdecimal():
        yield f"Only the first {figures['name']} is in hex {figures['at']}; the rest get free hexes."
    if isinstance(figures["hp"], Notation) and count:
        yield f"Hit points were rolled for {figures['name']}: {figures['hp']}."
