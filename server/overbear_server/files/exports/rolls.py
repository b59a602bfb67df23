"""The .csv export: a row a roll, for a spreadsheet."""

import csv
import io
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from fractions import Fraction

from overbear_domain.analysis.report.moments import Moment, moments
from overbear_domain.dice.roll import Roll, sum_of
from overbear_domain.fight.model.story_line import StoryLine
from overbear_domain.fight.projection.updates import Update
from overbear_server.files.spreadsheets import BYTE_ORDER_MARK, FORMULA_SIGNS

COLUMNS = (
    *("commit", "time (UTC)", "round", "who", "target", "roll", "dice", "faces", "on the dice", "modifiers"),
    *("total", "needed", "hit", "chance (%)", "typed", "secret", "undone", "story"),
    *("read as", "note", "with"),
)

Cell = str | float | None


def roll_sheet(updates: Sequence[Update]) -> Iterator[str]:
    yield BYTE_ORDER_MARK + _row(COLUMNS)
    for moment in moments(updates):
        for line in moment.update.events:
            yield from (_row(_cells(moment, line, roll)) for roll in line.rolls if roll.faces)


def _cells(moment: Moment, line: StoryLine, roll: Roll) -> Sequence[Cell]:
    roller = roll.of[0] if roll.of else line.who
    # A line's subject may be the one who is rolled against: the wounded, or the attacker of a defence.
    target = next((id for id in (line.target, line.who) if id not in (None, roller)), None)
    return (
        moment.update.seq,
        f"{datetime.fromtimestamp(moment.update.time / 1000, UTC):%Y-%m-%d %H:%M:%S}",
        moment.round,
        moment.name(roller) or line.speaker or line.side,
        moment.name(target),
        roll.label,
        f"{len(roll.faces)}d{roll.sides}",
        *(_sum_cells(roll) if roll.success is None else _pool_cells(roll, line.opposing_pool(roll))),
        None if roll.hit is None else _flag(roll.hit),
        _percent(Fraction(roll.chance)) if roll.chance else None,
        _flag(line.typed),
        _flag(line.secret),
        _flag(moment.undone),
        line.text,
        _reading(roll),
        roll.note,
        ", ".join(map(moment.name, line.others)) if roller == line.who else None,
    )


def _sum_cells(roll: Roll) -> Sequence[Cell]:
    modifiers = ", ".join(f"{each.name} {each.value:+}" for each in roll.modifiers)
    return _faces(roll, " + "), sum(roll.faces), modifiers, roll.total, roll.needed


def _pool_cells(roll: Roll, opposing: Roll | None) -> Sequence[Cell]:
    """A pool's figures are successes, and its modifiers are dice."""
    modifiers = ", ".join(
        f"{each.name} {each.value:+} {'die' if abs(each.value) == 1 else 'dice'}" for each in roll.modifiers
    )
    needed = _successes(opposing) + 1 if opposing and roll.hit is not None else roll.needed
    return _faces(roll, " | "), _successes(roll), modifiers, _successes(roll), needed


def _faces(roll: Roll, between: str) -> Cell:
    """Excel would take "3 4", "3,4" or "3-4" for a number or a date."""
    return roll.faces[0] if len(roll.faces) == 1 else between.join(map(str, roll.faces))


def _successes(pool: Roll) -> int:
    assert pool.success is not None
    return sum(face >= pool.success for face in pool.faces)


def _reading(roll: Roll) -> str:
    if roll.success is not None:
        aim = (
            "each cancels one of the attacker's" if roll.hit is None else "it takes more than the defender's"
        )
        return f"successes (faces of {roll.success} or more): {aim}"
    if roll.hit is not None:
        return f"{'roll-under: at or under' if roll.under else 'sum: at or over'} what is needed"
    is_raised = roll.total is not None and sum(roll.faces) + sum_of(roll.modifiers) < 1 <= roll.total
    return "sum, raised to 1" if is_raised else "sum"


def _percent(chance: Fraction) -> float:
    """Never 0 for what can happen, or 100 for what can fail."""
    whole = round(100 * chance)
    if whole not in (0, 100) or chance.denominator == 1:
        return whole
    return min(max(round(100 * float(chance), 2), 0.01), 99.99)


def _flag(value: bool) -> str:
    return "yes" if value else "no"


def _row(cells: Sequence[Cell]) -> str:
    row = io.StringIO()
    csv.writer(row).writerow(_inert(cell) if isinstance(cell, str) else cell for cell in cells)
    return row.getvalue()


def _inert(text: str) -> str:
    """Text that no spreadsheet runs as a formula, even one that splits the row at semicolons or tabs."""
    parts = " ".join(text.split()).split(";")
    return ";".join(f"'{part}" if part.lstrip('" ').startswith(FORMULA_SIGNS) else part for part in parts)
