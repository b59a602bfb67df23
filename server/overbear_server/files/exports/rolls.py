"""The .csv export: a row a roll, for a spreadsheet."""

import csv
import io
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from fractions import Fraction

from overbear_domain.analysis.report.moments import Moment, moments
from overbear_domain.dice.roll import Roll
from overbear_domain.fight.model.story_line import StoryLine
from overbear_domain.fight.projection.updates import Update
from overbear_server.files.spreadsheets import BYTE_ORDER_MARK, FORMULA_SIGNS

COLUMNS = (
    *("commit", "time (UTC)", "round", "who", "target", "roll", "dice", "faces", "on the dice", "modifiers"),
    *("total", "needed", "hit", "chance (%)", "typed", "secret", "undone", "story"),
)


def roll_sheet(updates: Sequence[Update]) -> Iterator[str]:
    yield BYTE_ORDER_MARK + _row(COLUMNS)
    for moment in moments(updates):
        for line in moment.update.events:
            yield from (_row(_cells(moment, line, roll)) for roll in line.rolls if roll.faces)


def _cells(moment: Moment, line: StoryLine, roll: Roll) -> Sequence[str | int | None]:
    roller = roll.of[0] if roll.of else line.who
    target = line.target or (line.who if line.who != roller else None)
    return (
        moment.update.seq,
        f"{datetime.fromtimestamp(moment.update.time / 1000, UTC):%Y-%m-%d %H:%M:%S}",
        moment.round,
        moment.name(roller) or line.speaker or line.side,
        moment.name(target),
        roll.label,
        f"{len(roll.faces)}d{roll.sides}",
        # Excel would take "3 4", "3,4" or "3-4" for a number or a date.
        roll.faces[0] if len(roll.faces) == 1 else " + ".join(map(str, roll.faces)),
        sum(roll.faces),
        ", ".join(f"{modifier.name} {modifier.value:+}" for modifier in roll.modifiers),
        roll.total,
        roll.needed,
        None if roll.hit is None else _flag(roll.hit),
        round(100 * Fraction(roll.chance)) if roll.chance else None,
        _flag(line.typed),
        _flag(line.secret),
        _flag(moment.undone),
        line.text,
    )


def _flag(value: bool) -> str:
    return "yes" if value else "no"


def _row(cells: Sequence[str | int | None]) -> str:
    row = io.StringIO()
    csv.writer(row).writerow(_inert(cell) if isinstance(cell, str) else cell for cell in cells)
    return row.getvalue()


def _inert(text: str) -> str:
    """Text that no spreadsheet runs as a formula, even one that splits the row at semicolons or tabs."""
    parts = " ".join(text.split()).split(";")
    return ";".join(f"'{part}" if part.lstrip('" ').startswith(FORMULA_SIGNS) else part for part in parts)
