"""What to assume of the figures that an entry does not give."""

from overbear_server.files.rosters.entries import Entry
from overbear_server.files.rosters.sheets import sheet_fields
from overbear_server.files.rosters.values.armour_class import BARE
from overbear_server.files.rosters.values.guesses import Guess
from overbear_server.files.rosters.values.saves import as_a_warrior

FOES = "foes"

_MANS_WEIGHT = 160
# Pounds, for those of at least so many hit dice.
_WEIGHT_BY_LEVEL = {13: 3_000, 8: 1_200, 5: 600, 3: 300, 1: _MANS_WEIGHT, 0: 50}
_BEST_THAC0 = 5


def estimates(entry: Entry, rules: str | None, level: int | None, by_size: int | None) -> dict[str, Guess]:
    """By field. `level` is its hit dice, and `by_size` the weight that its size suggests."""
    found = {}
    if (weight := sheet_fields(rules).get("weight")) and weight.required:
        found["weight"] = _weight(level if entry.is_stat_block else None, by_size)
    if entry.is_stat_block:
        found["side"] = Guess(FOES, "a stat block names none")
        found["ac"] = Guess(BARE, "none is given")
        found["damage"] = Guess("1d6", "none is given")
        found["thac0"] = Guess(20, "none is given")
    if entry.is_stat_block and level is not None:
        # AD&D's monsters gain two points for every two hit dice.
        found["thac0"] = Guess(
            max(19 - (level - 1) // 2 * 2, _BEST_THAC0) if level else 20, "from its hit dice"
        )
        found["saves"] = as_a_warrior(level)
    return found


def _weight(level: int | None, by_size: int | None) -> Guess:
    if by_size is not None:
        return Guess(by_size, "estimated from its size")
    if level is not None:
        pounds = next(pounds for least, pounds in _WEIGHT_BY_LEVEL.items() if level >= least)
        return Guess(pounds, "estimated from its hit dice")
    return Guess(_MANS_WEIGHT, "estimated as a man's")
