"""What to assume of the figures that an entry does not give."""

import re

from overbear_server.files.rosters.entries import Entry
from overbear_server.files.rosters.forms.titles import ROLLED_NUMBER, is_plural
from overbear_server.files.rosters.limits import MAX_CELL_LENGTH
from overbear_server.files.rosters.sheets import sheet_fields
from overbear_server.files.rosters.values.armour_class import BARE
from overbear_server.files.rosters.values.attacks import PARALYSIS
from overbear_server.files.rosters.values.classes import thac0_by_class
from overbear_server.files.rosters.values.guesses import Guess
from overbear_server.files.rosters.values.saves import as_a_warrior

FOES = "foes"

_MANS_WEIGHT = 160
# Pounds, for those of at least so many hit dice.
_WEIGHT_BY_LEVEL = {13: 3_000, 8: 1_200, 5: 600, 3: 300, 1: _MANS_WEIGHT, 0: 50}
_BEST_THAC0 = 5
_SPECIAL_ATTACKS = ("sa", "special", "special attacks")
_PARALYSES = re.compile(r"(^|, )(paralysis|paraly[sz]ation|paraly[sz]ing touch)(,|$)", re.IGNORECASE)


def estimates(entry: Entry, rules: str | None, level: int | None, by_size: int | None) -> dict[str, Guess]:
    """By field. `level` is its hit dice, and `by_size` the weight that its size suggests."""
    found = {}
    if (weight := sheet_fields(rules).get("weight")) and weight.required:
        found["weight"] = _weight(level if entry.is_stat_block else None, by_size)
    if entry.is_stat_block:
        found["side"] = Guess(FOES, "a stat block names none")
        found["ac"] = Guess(BARE, "none is given")
        found["damage"] = Guess("1d6", "none is given")
        found |= _from_its_words(entry)
    if entry.is_stat_block and level is None:
        found["thac0"] = thac0_by_class(_class_words(entry)) or Guess(20, "none is given")
    if entry.is_stat_block and level is not None:
        # AD&D's monsters gain two points for every two hit dice.
        found["thac0"] = Guess(
            max(19 - (level - 1) // 2 * 2, _BEST_THAC0) if level else 20, "from its hit dice"
        )
        found["saves"] = as_a_warrior(level)
    return found


def _from_its_words(entry: Entry) -> dict[str, Guess]:
    found = {}
    # Only a stat line has a source. A manual's title may be a plural, and mean no number.
    if entry.source and (is_plural(entry.text("name")) or entry.text("hp").endswith("each")):
        found["count"] = Guess(1, "the text seems to mean several, and gives no number")
    for cell in entry.cells:
        if cell.heading == ROLLED_NUMBER:
            found["count"] = Guess(1, f"the text has {cell.text}, for you to roll")
        elif cell.heading.lower() in _SPECIAL_ATTACKS and _PARALYSES.search(cell.text):
            found["on_hit"] = PARALYSIS
    return found


def _class_words(entry: Entry) -> str:
    labelled = {cell.heading.lower(): cell.text for cell in entry.cells}
    return (entry.source or f"{labelled.get('class', '')} {labelled.get('level', '')}")[:MAX_CELL_LENGTH]


def _weight(level: int | None, by_size: int | None) -> Guess:
    if by_size is not None:
        return Guess(by_size, "estimated from its size")
    if level is not None:
        pounds = next(pounds for least, pounds in _WEIGHT_BY_LEVEL.items() if level >= least)
        return Guess(pounds, "estimated from its hit dice")
    return Guess(_MANS_WEIGHT, "estimated as a man's")
