"""What the page shows of a reading: each entry as it was given, beside what was understood of it.

The server keeps nothing. The page sends back the entries that the GM has picked or mended, and not the file.
"""

from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import Annotated

import msgspec

from overbear_domain.limits import COMBATANTS
from overbear_domain.values import Message
from overbear_server.files.rosters.conventions import Answers
from overbear_server.files.rosters.copies import check_crowd, copies, unify_sides
from overbear_server.files.rosters.entries import Entry
from overbear_server.files.rosters.errors import RosterError
from overbear_server.files.rosters.limits import MAX_COLUMNS
from overbear_server.files.rosters.mending import figures_as_text, mended
from overbear_server.files.rosters.reading import at_most, is_bestiary, open_roster, roll_instead
from overbear_server.files.rosters.understanding import Understood, understand
from overbear_server.files.rosters.values.morale import UNSURE
from overbear_server.files.rosters.writing import as_text

NO_SIDE = "?"
"""The side of those who have none, until the page fills it in."""

_IN_A_LIST = ("name", "hp", "ac", "damage")
_LISTED_FROM = {*_IN_A_LIST, "max_hp", "thac0", "attacks"}


class Pick(msgspec.Struct):
    entry: Entry
    mends: dict[str, str] = {}
    rolls: bool = False
    """Whether to roll its hit dice, though it gives hit points."""


def preview(
    content: str | bytes,
    rules: str | None,
    seed: int,
    encoding: str | None,
    answers: Answers,
    *,
    is_kept: bool = False,
) -> Message:
    """A bestiary's entries have only what its list shows. One that `is_kept` by the server is always one."""
    found = open_roster(content, rules, None, encoding, answers)
    to_pick_from = is_kept or is_bestiary(found.entries)
    understood = [
        understand(_abridged(each) if to_pick_from else each, rules, NO_SIDE) for each in found.entries
    ]
    questions = (problem.given for each in understood for problem in each.problems if problem.is_question)
    morales = (cell for entry in found.entries if (cell := entry.cell("morale")) and cell.unit == UNSURE)
    readings = (
        list(map(_listed, understood)) if to_pick_from else _readings(understood, rules, seed, found.notes)
    )
    return {
        "is_bestiary": to_pick_from,
        "entries": found.entries,
        "readings": readings,
        "unclear_ac": next(questions, None),
        "unclear_morale": next((cell.text for cell in morales), None),
        "ignored": [] if is_kept else found.ignored,
        "notes": at_most(found.notes),
    }


def preview_picks(content: bytes, rules: str | None, seed: int) -> Message:
    try:
        picks = msgspec.json.decode(content, type=Annotated[list[Pick], msgspec.Meta(max_length=COMBATANTS)])
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        raise RosterError(f"Send up to {COMBATANTS} entries, as the server gave them.") from None
    if any(len(pick.entry.cells) > MAX_COLUMNS for pick in picks):
        raise RosterError(f"An entry may have {MAX_COLUMNS} cells at most.", code="limit")
    understood = [mended(pick.entry, pick.mends, rules, NO_SIDE) for pick in picks]
    for pick, each in zip(picks, understood, strict=True):
        if pick.rolls and "hp" not in pick.mends:
            roll_instead(each)
    return {"readings": _readings(understood, rules, seed, [])}


def _abridged(entry: Entry) -> Entry:
    """Only what the list needs, since most of a bestiary is never picked."""
    cells = [cell for cell in entry.cells if cell.field in _LISTED_FROM]
    return msgspec.structs.replace(entry, cells=cells)


def _listed(understood: Understood) -> Message:
    figures = understood.figures | ({"hp": understood.hit_dice} if understood.hit_dice else {})
    return {
        "figures": {name: as_text(name, figures[name]) for name in _IN_A_LIST if name in figures},
        "problems": understood.problems,
    }


def _readings(entries: Sequence[Understood], rules: str | None, seed: int, notes: list[str]) -> list[Message]:
    good = [each for each in entries if not each.problems]
    check_crowd(good)
    notes += unify_sides(good)
    seen: Counter[str] = Counter()

    def own_dice(understood: Understood) -> Random:
        """So that his hit points stay as they fell while other entries are mended."""
        seen[name := understood.figures["name"]] += 1
        return Random(f"{seed} {seen[name]} {name}")

    sheets = copies(good, rules, own_dice)
    return [
        {
            "figures": figures_as_text(each, rules),
            "guesses": each.guesses,
            "problems": each.problems,
            "left_out": each.left_out,
            "can_roll": each.can_roll,
            "combatants": [] if each.problems else next(sheets),
        }
        for each in entries
    ]
