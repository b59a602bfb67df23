"""From a file, or pasted text, to combatants."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from random import Random

from overbear_domain.dice.notation import Notation
from overbear_domain.limits import COMBATANTS
from overbear_server.files.rosters.conventions import Answers, settle
from overbear_server.files.rosters.copies import Sheet, check_crowd, copies, notes_on_copies, unify_sides
from overbear_server.files.rosters.entries import Entry
from overbear_server.files.rosters.errors import RosterError, quoted
from overbear_server.files.rosters.forms.found import Found
from overbear_server.files.rosters.forms.opening import find_entries
from overbear_server.files.rosters.limits import MAX_NOTES, MAX_PROBLEMS
from overbear_server.files.rosters.sheets import sheet_fields
from overbear_server.files.rosters.understanding import Understood, understand
from overbear_server.files.rosters.values.names import split_copies
from overbear_server.files.rosters.writing import as_text

_LONGEST_ENCOUNTER = 20


@dataclass(frozen=True, slots=True)
class Roster:
    """`combatants` are ready for `add`. `ignored` are the columns left out; `notes` tell the rest."""

    combatants: list[Sheet] = field(default_factory=list)
    ignored: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    hit_dice: dict[int, Notation] = field(default_factory=dict)
    """Of those whose hit points were rolled, by their place in `combatants`."""
    problems: list[str] = field(default_factory=list)
    """Of the entries that a partial reading passed over."""
    asks_about_ac: bool = False
    """Whether some of those wait only to be told how the file's AC counts."""


def read_roster(
    content: str | bytes,
    rules: str | None = None,
    rng: Random | None = None,
    *,
    side: str | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
    answers: Answers | None = None,
    partial: bool = False,
    picks: Sequence[str] = (),
) -> Roster:
    """Read a roster, stat blocks or a bestiary, whose kind is told from its content. Raises RosterError.

    With `rules`, only that rule set's fields are kept. `rng` rolls hit points that are given as dice.
    `side` is for those who have none, `sheet` picks one of a workbook's, and `encoding` is a text file's.
    A `partial` reading passes over bad entries. `picks`, such as `Orc x3`, take only those entries.
    """
    found = open_roster(content, rules, sheet, encoding, answers)
    if side is None and not any(entry.is_stat_block or _has_side(entry) for entry in found.entries):
        raise RosterError(f'There is no {found.entries[0].cell_word} "side", which every combatant needs.')
    if picks:
        entries = [_picked(pick, found.entries, rules, side) for pick in picks]
    else:
        entries = [understand(entry, rules, side) for entry in found.entries]
    good = [each for each in entries if not each.problems]
    problems = [problem for each in entries for problem in each.problems]
    questions = [problem.message for problem in problems if problem.is_question]
    asks_about_ac = bool(questions)
    # If most entries wait for the answer, it is the file that is unclear, and they are not to be passed over.
    if problems and not (partial and len(good) >= max(len(questions), 1)):
        lines = questions[:1] + [problem.message for problem in problems if not problem.is_question]
        more = ["There are more after these."] * (len(lines) > MAX_PROBLEMS)
        raise RosterError(*lines[:MAX_PROBLEMS], *more, asks_about_ac=asks_about_ac)
    # A bestiary may be longer than a fight, but may not ask for more copies than one holds.
    check_crowd(good, COMBATANTS + (len(good) if is_bestiary(found.entries) else 0))
    left_out = (why for each in good for why in each.left_out)
    notes = [*found.notes, *left_out, *unify_sides(good), *_guesses(good)]
    notes += [note for each in good for note in notes_on_copies(each)]
    dice = rng or Random()
    placed = [
        (sheet, each.figures["hp"])
        for each, sheets in zip(good, copies(good, rules, lambda _: dice), strict=True)
        for sheet in sheets
    ]
    if not placed:
        raise RosterError("This roster has headings, but no combatants.")
    return Roster(
        [sheet for sheet, _ in placed],
        found.ignored,
        at_most(notes),
        {place: hp for place, (_, hp) in enumerate(placed) if isinstance(hp, Notation)},
        [problem.message for problem in problems],
        asks_about_ac,
    )


def open_roster(
    content: str | bytes, rules: str | None, sheet: str | None, encoding: str | None, answers: Answers | None
) -> Found:
    """Its entries, each of which can now be read by itself."""
    answers = answers or Answers()
    answers.check()
    has_armour_class = "ac" in sheet_fields(rules)
    found = find_entries(content, rules, sheet, encoding)
    settled = settle(found.entries, answers)
    return Found(found.entries, list(dict.fromkeys(found.ignored)), found.notes + settled * has_armour_class)


def is_bestiary(entries: Sequence[Entry]) -> bool:
    """Whether it is a list to pick from, and not those in one fight."""
    if all(entry.is_stat_block for entry in entries):
        return len(entries) > _LONGEST_ENCOUNTER
    return len(entries) > COMBATANTS and not any(map(_has_side, entries))


def at_most(notes: list[str]) -> list[str]:
    notes = list(dict.fromkeys(notes))
    return notes if len(notes) <= MAX_NOTES else [*notes[:MAX_NOTES], f"And {len(notes) - MAX_NOTES} more."]


def roll_instead(understood: Understood) -> None:
    """A bestiary's hit points are an average, and its hit dice are there to be rolled."""
    if understood.can_roll and understood.hit_dice:
        understood.figures["hp"] = understood.hit_dice
        understood.figures.pop("max_hp", None)


def _has_side(entry: Entry) -> bool:
    return any(cell.reading == "side" for cell in entry.cells)


def _picked(pick: str, entries: list[Entry], rules: str | None, side: str | None) -> Understood:
    name, count = split_copies(pick.strip())
    by_name = {entry.text("name").casefold(): entry for entry in reversed(entries)}
    if name.casefold() not in by_name:
        close = [each for each in by_name if name.casefold() in each] or get_close_matches(
            name.casefold(), by_name
        )
        advice = f" Did you mean {' or '.join(quoted(by_name[each].text('name')) for each in close[:5])}?"
        raise RosterError(f"There is no entry called {quoted(name)}.{advice if close else ''}")
    understood = understand(by_name[name.casefold()], rules, side)
    roll_instead(understood)
    if count is not None and not isinstance(understood.figures.get("hp"), tuple):
        understood.figures["count"] = count
        understood.guesses.pop("count", None)
    return understood


def _guesses(entries: list[Understood]) -> Iterator[str]:
    for each in entries:
        if each.guesses:
            told = (
                f"{name} {as_text(name, each.figures[name])} ({why})" for name, why in each.guesses.items()
            )
            yield f"Guesses for {each.figures['name']}: {'; '.join(told)}."
