"""What only the whole file tells of its figures: how AC counts, what morale is rolled on, how pace is given.

Each answer is written into the cells as their unit, so that an entry can then be read by itself.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from overbear_server.files.rosters.entries import Entry
from overbear_server.files.rosters.errors import RosterError
from overbear_server.files.rosters.limits import MAX_CELL_LENGTH
from overbear_server.files.rosters.values import morale, pace
from overbear_server.files.rosters.values.armour_class import ASK, BARE, BASES, USUAL_BASE, lone_figure
from overbear_server.files.rosters.values.numbers import folded

# As the third edition, Dungeon Crawl Classics and Shadowdark write a stat line.
_OF_A_LATER_GAME = re.compile(r"[+-]\d+ (?:melee|ranged)|\bFort [+-]\d|\bLV \d")


@dataclass(frozen=True, slots=True)
class Answers:
    """What the GM says of a file."""

    ascending_ac: int | None = None
    """Ours is this less theirs."""
    descending_ac: bool = False
    morale_dice: str | None = None

    def check(self) -> None:
        if self.ascending_ac is not None and (self.descending_ac or self.ascending_ac not in BASES):
            raise RosterError(
                f"AC descends, or ascends from a base of {BASES[0]} to {BASES[-1]}, usually 19 or 20."
            )
        if self.morale_dice not in (None, morale.BASIC, morale.OURS):
            raise RosterError(f"Morale is checked on {morale.BASIC} or on {morale.OURS}.")


def settle(entries: Sequence[Entry], answers: Answers) -> list[str]:
    """Returns notes on what was settled."""
    notes = _settle_armour_class(entries, answers)
    _settle_morale(entries, answers.morale_dice)
    for entry in entries:
        is_fifth = _is_fifth_edition(entry)
        for cell in entry.cells:
            if is_fifth and cell.reading in ("str", "dex"):
                # Their bonuses are already in its figures, and our rules would add them again.
                cell.reading = ""
            elif cell.reading == "hp":
                cell.unit = entry.text("count")
            elif cell.reading == "movement":
                cell.unit = pace.FIFTH_EDITION if is_fifth else _pace_unit(entry)
    return notes


def _pace_unit(entry: Entry) -> str:
    """The games whose AC only ascends give feet a round, and B/X feet a turn."""
    only_ascends = _has_only_a_bonus(entry) and "[" not in entry.text("ac")
    return pace.FEET_A_ROUND if only_ascends and pace.is_in_feet(_text(entry, "movement")) else ""


def _settle_armour_class(entries: Sequence[Entry], answers: Answers) -> list[str]:
    figures = [lone_figure(_text(entry, "ac")) for entry in entries]
    may_ascend = any(
        _has_only_a_bonus(entry)
        or (not entry.cell("thac0") and (figure > BARE or _OF_A_LATER_GAME.search(entry.source)))
        for entry, figure in zip(entries, figures, strict=True)
        if figure is not None and not _is_fifth_edition(entry) and not _direction(entry)
    )
    bases = set()
    for entry, figure in zip(entries, figures, strict=True):
        unit = _direction(entry)
        if unit == "descending" or (answers.descending_ac and not unit):
            unit = "descending"
        elif answers.ascending_ac is not None:
            unit = str(answers.ascending_ac)
        elif _is_fifth_edition(entry) or (unit and not entry.is_stat_block):
            unit = str(USUAL_BASE)
        elif unit or may_ascend:
            unit = ASK
        if unit.isdecimal() and figure is not None:
            bases.add(unit)
        for cell in entry.cells:
            if cell.reading == "ac":
                cell.unit = unit
            elif cell.reading == "attack_bonus":
                cell.unit = unit if figure is not None else _base_of_pair(_text(entry, "ac"))
    return [f"AC is {base} less the ascending AC." for base in sorted(bases)]


def _direction(entry: Entry) -> str:
    """As its heading has it."""
    unit = cell.unit if (cell := entry.cell("ac")) else ""
    return "ascending" if unit.startswith("asc") else "descending" if unit.startswith("desc") else ""


def _base_of_pair(text: str) -> str:
    return str(sum(map(int, re.findall(r"-?\d{1,3}", text)[:2])))


def _settle_morale(entries: Sequence[Entry], dice: str | None) -> None:
    cells = [(entry, cell) for entry in entries if (cell := entry.cell("morale"))]
    signs = [_morale_dice(entry, cell.unit) for entry, cell in cells]
    agreed = set(filter(None, signs))
    of_the_file = agreed.pop() if len(agreed) == 1 else morale.UNSURE
    for (entry, cell), sign in zip(cells, signs, strict=True):
        cell.unit = dice or sign or (of_the_file if entry.is_stat_block else morale.OURS)


def _morale_dice(entry: Entry, unit: str) -> str | None:
    """The game shows in how an entry is written."""
    text = _text(entry, "morale")
    first = re.search(r"\d{1,3}", text)
    if unit in (morale.BASIC, morale.OURS):
        return unit
    if (
        not entry.is_stat_block
        or (first and int(first[0]) > 12)
        or any(word in text for word in morale.RATINGS)
    ):
        return morale.OURS
    is_basic = (
        "[" in entry.text("ac")
        or "*" in entry.text("hit_dice")
        or entry.cell("save_as")
        or entry.cell("saves")
    )
    if is_basic or _has_only_a_bonus(entry) or pace.is_in_feet(_text(entry, "movement")):
        return morale.BASIC
    return morale.OURS if entry.cell("movement") or entry.cell("size") else None


def _is_fifth_edition(entry: Entry) -> bool:
    return entry.cell("challenge") is not None and entry.cell("thac0") is None


def _has_only_a_bonus(entry: Entry) -> bool:
    return entry.cell("attack_bonus") is not None and entry.cell("thac0") is None


def _text(entry: Entry, reading: str) -> str:
    return folded(entry.text(reading)[:MAX_CELL_LENGTH])
