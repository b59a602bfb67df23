"""From an entry's cells to a sheet's figures, with each guess marked and each fault placed."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any

from overbear_domain.dice.notation import Notation
from overbear_server.files.rosters.cells import DATE_ADVICE, WEIGHT_BY_SIZE, checked_text, is_empty, read_cell
from overbear_server.files.rosters.entries import Cell, Entry
from overbear_server.files.rosters.errors import CellError, quoted
from overbear_server.files.rosters.estimates import estimates
from overbear_server.files.rosters.faults import faults
from overbear_server.files.rosters.gm_note import gm_note
from overbear_server.files.rosters.limits import MAX_CELL_LENGTH
from overbear_server.files.rosters.sheets import sheet_fields
from overbear_server.files.rosters.values import attacks
from overbear_server.files.rosters.values.armour_class import UnclearArmourClass, varies
from overbear_server.files.rosters.values.arsenal import unquoted
from overbear_server.files.rosters.values.blows import Routine
from overbear_server.files.rosters.values.damage_by_size import against_men
from overbear_server.files.rosters.values.dice import as_written
from overbear_server.files.rosters.values.guesses import KEEP, Figures, Guess, guessed
from overbear_server.files.rosters.values.hit_points import hit_dice
from overbear_server.files.rosters.values.numbers import is_nothing, looks_like_a_date
from overbear_server.files.rosters.values.saves import SAVE_KINDS

_READ_WITH_KIN = ("hit_dice", "attacks", "damage")
# A stat block with one of these wrong is a bad entry. Any other cell of it can fall back on the note.
_VITAL = {
    "name",
    "side",
    "count",
    "hidden",
    "at",
    "hp",
    "max_hp",
    "ac",
    "thac0",
    "attacks",
    "damage",
    "weight",
}
# Sheets made for other purposes have columns of these names, in any words. They stop no roster.
_OPTIONAL = {"morale", "saves", "weapons", "powers", "on_hit", "range", "reach", "action_points", "stride"}
_STRENGTH_WITH_A_BONUS = 16
_BONUS_TWICE = "its plus may be for strength, which the rules add again"
_GO_TOGETHER = {"hp": "max_hp", "str": "str_percent"}


@dataclass(frozen=True, slots=True)
class Problem:
    figure: str
    """What to mend: a field, `count` or `hit_dice`. Empty if the fault is not one figure's."""
    message: str
    given: str = ""
    is_question: bool = False
    """It is the same for the whole file: which way its AC counts."""


@dataclass(slots=True)
class Understood:
    figures: dict[str, Any] = field(default_factory=dict)
    """The sheet's fields, with `count`, and with `hp` as it was given: see `HitPoints`."""
    guesses: dict[str, str] = field(default_factory=dict)
    """Why each of these fields is a guess."""
    problems: list[Problem] = field(default_factory=list)
    hit_dice: Notation | None = None
    left_out: list[str] = field(default_factory=list)
    """Why each of a roster's cells was, that it can do without."""

    @property
    def can_roll(self) -> bool:
        """Wounds, and hit points for each copy, are no mere average to be rolled over."""
        hp = self.figures.get("hp")
        if isinstance(hp, Notation):
            return True
        return bool(self.hit_dice) and not isinstance(hp, tuple) and self.figures.get("max_hp", hp) == hp


def understand(entry: Entry, rules: str | None, side: str | None, mends: Sequence[Cell] = ()) -> Understood:
    """`side` is for an entry that gives none. `mends` are the GM's own figures, which replace the entry's."""
    return _Reader(entry, rules, mends).read(side)


class _Reader:
    def __init__(self, entry: Entry, rules: str | None, mends: Sequence[Cell]) -> None:
        self._entry, self._rules, self._mends, self._fields = entry, rules, mends, sheet_fields(rules)
        self._found = Understood()
        self._sources: dict[str, Cell] = {}
        self._kept: set[int] = set()
        """The ids of the cells that belong in the note."""

    def read(self, side: str | None) -> Understood:
        if self._entry.problem:
            self._complain("", self._entry.problem)
            return self._found
        for cell in self._entry.cells:
            if not self._is_wanted(cell):
                self._kept.add(id(cell))
            elif cell.reading not in _READ_WITH_KIN:
                self._read(cell)
        level = self._read_hit_dice()
        self._read_attacks()
        self._write_note()
        self._mend()
        self._fill_gaps(side, level)
        if not self._found.problems:
            for name, advice in list(faults(self._found.figures, self._fields)):
                self._fault(name, advice)
        return self._found

    def _is_wanted(self, cell: Cell) -> bool:
        better = {"attack_bonus": "thac0", "save_as": "saves"}.get(cell.reading)
        if better and self._entry.cell(better):
            return False
        tells_weight = cell.reading == "size" and "weight" in self._fields
        return cell.field in self._fields or cell.reading in ("count", "armour") or tells_weight

    def _read(self, cell: Cell) -> None:
        if not is_empty(cell):
            with self._reading(cell):
                self._take(cell, read_cell(cell, self._fields, self._rules))

    @contextmanager
    def _reading(self, cell: Cell) -> Iterator[None]:
        try:
            yield
        except CellError as error:
            if self._entry.is_stat_block and cell.field not in _VITAL and cell not in self._mends:
                self._kept.add(id(cell))
            else:
                advice = DATE_ADVICE if looks_like_a_date(cell.text[:MAX_CELL_LENGTH]) else str(error)
                self._complain(cell.field, advice, cell, is_question=isinstance(error, UnclearArmourClass))

    def _take(self, cell: Cell, figures: Figures) -> None:
        is_kept = figures.pop(KEEP, False)
        for name, given in figures.items():
            value, why = (given.value, given.why) if isinstance(given, Guess) else (given, cell.doubt)
            self._check(name, value)
            # What is stated outright comes before what another cell implies.
            if name in self._found.figures and (why or cell.reading in _READ_WITH_KIN):
                continue
            if self._found.guesses.pop(name, None) is None and self._found.figures.get(name, value) != value:
                other = self._sources[name]
                raise CellError(f"disagrees with {quoted(other.text)} under {other.heading}.")
            self._found.figures[name], self._sources[name] = value, cell
            if why and (name in self._fields or name == "count"):
                self._found.guesses[name] = why
                is_kept = name not in ("name", "count")
        if is_kept:
            self._kept.add(id(cell))

    def _check(self, name: str, value: object) -> None:
        if known := self._fields.get("saves" if name.startswith("save_") else name):
            for each in value if isinstance(value, tuple) else [value]:
                known.check(each.highest if isinstance(each, Notation) else each)
        elif name == "count" and isinstance(value, int) and value < 0:
            raise CellError("is not a number of copies.")

    def _read_hit_dice(self) -> int | None:
        """Returns its level, if that is known."""
        self._found.hit_dice = self._found.figures.pop("hit_dice", None)
        cell = self._entry.cell("hit_dice")
        if cell is None or is_empty(cell):
            return None
        has_points = any(not is_nothing(self._entry.text(reading)) for reading in ("hp", "max_hp"))
        # A THAC0 for each size shows that a manual describes them all, and then the least is a fair guess.
        may_take_least = has_points or varies(self._entry.text("thac0"))
        try:
            dice = hit_dice(checked_text(cell), may_take_least=may_take_least)
            if not has_points:
                self._take(cell, {"hp": guessed(dice.points, dice.doubt)})
        except CellError as error:
            self._kept.add(id(cell))
            if not has_points:
                self._complain("hp", str(error), cell)
            return None
        self._found.hit_dice = dice.dice or self._found.hit_dice
        return dice.level

    def _read_attacks(self) -> None:
        """Either cell may hold what the other lacks, so they are read together."""
        cells = [self._entry.cell(reading) for reading in ("attacks", "damage") if reading in self._fields]
        given = [cell for cell in cells if cell and not is_empty(cell)]
        is_stat_block, read = self._entry.is_stat_block, dict[str, Any]()
        literal = unquoted(self._entry.text("damage"))
        for cell in given:
            with self._reading(cell):
                reader = attacks.read_attacks if cell.reading == "attacks" else attacks.read_damage
                is_literal = literal and cell.reading == "damage"
                read[cell.reading] = (
                    None if is_literal else reader(checked_text(cell), is_stat_block=is_stat_block)
                )
        if given and len(read) == len(given):
            with self._reading(given[0]):
                damage = read.get("damage") and self._damage(given[-1], read["damage"], read.get("attacks"))
                figures = attacks.weapons(read.get("attacks"), damage, is_stat_block=is_stat_block)
                self._take(given[0], figures | ({"damage": as_written(literal)} if literal else {}))
                self._sources["damage"] = given[-1]
                if id(given[0]) in self._kept:
                    self._kept.add(id(given[-1]))

    def _damage(self, cell: Cell, routines: list[Routine], made: Any) -> list[Routine]:
        """Its routines, as the rest of the entry explains them. `made` is what its attacks were read as."""
        is_monster = self._entry.cell("hit_dice") is not None
        routines = [against_men(each, cell.heading, made, is_monster=is_monster) for each in routines]
        is_strong = self._entry.is_stat_block and self._found.figures.get("str", 0) >= _STRENGTH_WITH_A_BONUS
        doubt = cell.doubt or (_BONUS_TWICE if is_strong and "+" in cell.text else None)
        if doubt:
            return [
                [replace(blow, doubt=f"{blow.doubt}; {doubt}" if blow.doubt else doubt) for blow in each]
                for each in routines
            ]
        return routines

    def _write_note(self) -> None:
        kept = (cell for cell in self._entry.cells if id(cell) in self._kept)
        if self._entry.is_stat_block and (note := gm_note(self._found.figures.get("note", ""), kept)):
            self._found.figures["note"] = note

    def _mend(self) -> None:
        for cell in self._mends:
            for name in (cell.field, _GO_TOGETHER.get(cell.field, "")):
                self._found.figures.pop(name, None)
                self._found.guesses.pop(name, None)
        for cell in self._mends:
            self._read(cell)

    def _fill_gaps(self, side: str | None, level: int | None) -> None:
        figures, faulty = self._found.figures, {problem.figure for problem in self._found.problems}
        if side is not None:
            figures.setdefault("side", side)
        if "max_hp" in figures:
            figures.setdefault("hp", figures["max_hp"])
        if by_kind := {kind: figures.pop(f"save_{kind}") for kind in SAVE_KINDS if f"save_{kind}" in figures}:
            figures["saves"] = dict.fromkeys(SAVE_KINDS, self._fields["saves"].default) | by_kind
        if isinstance(figures.get("hp"), tuple):
            figures.setdefault("count", len(figures["hp"]))
        for name, guess in estimates(
            self._entry, self._rules, level, figures.pop(WEIGHT_BY_SIZE, None)
        ).items():
            if (name in self._fields or name == "count") and name not in figures and name not in faulty:
                figures[name], self._found.guesses[name] = guess.value, guess.why
        for cell in self._entry.cells:
            known = self._fields.get(cell.field)
            if known is None or known.required or known.is_extra or known.default in (None, ""):
                continue
            if known.name not in figures and known.name not in faulty:
                figures[known.name] = known.default
                if id(cell) in self._kept and not is_empty(cell):
                    self._found.guesses[known.name] = f"the usual figure, in place of {quoted(cell.text)}"

    def _fault(self, name: str, advice: str) -> None:
        kin = (cell for cell in self._entry.cells if cell.field.removeprefix("max_") == name)
        if cell := self._sources.get(name) or next(kin, None):
            self._complain(name, advice, cell)
        else:
            lacking = "hit points or hit dice" if name == "hp" else name
            self._complain(name, f"It gives no {lacking}, which every combatant needs.")

    def _complain(
        self, name: str, advice: str, cell: Cell | None = None, *, is_question: bool = False
    ) -> None:
        called = self._entry.text("name")[:60]
        place = self._entry.place + (f" ({called})" if called else "")
        if cell is not None:
            name = cell.reading if cell.reading == "hit_dice" else name
            place += f", {self._entry.cell_word} {quoted(cell.heading)}"
            advice = f"{quoted(cell.text) if cell.text else 'the empty cell'} {advice}"
        if (
            cell is not None
            and name in _OPTIONAL
            and not self._entry.is_stat_block
            and cell not in self._mends
        ):
            self._found.figures.pop(name, None)
            self._found.guesses.pop(name, None)
            self._found.left_out.append(f"{place}: {advice} It was left out.")
        else:
            given = cell.text if cell else ""
            self._found.problems.append(Problem(name, f"{place}: {advice}", given, is_question))
