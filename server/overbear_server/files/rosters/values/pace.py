"""A movement rate, as action points and a stride (H17)."""

import re

from overbear_server.files.rosters.errors import CellError
from overbear_server.files.rosters.values.guesses import KEEP, Figures, Guess

FEET_A_TURN, FEET_A_ROUND, FIFTH_EDITION = "120", "40", "30"
"""The units of a rate in feet, each named for an unburdened man's."""

_INCHES = 12
_ACTION_POINTS = 5  # H3
_FEWEST_POINTS = 2  # Enough to attack with.
_RATE = re.compile(r"(?P<rate>\d{1,4})(?P<fraction>/\d\b)? ?(?P<feet>'|ft|feet)?")


def is_in_feet(text: str) -> bool:
    return (found := _RATE.search(text)) is not None and bool(found["feet"])


def pace(text: str, unit: str) -> Figures:
    """The first rate counts. A man's buys the usual five hexes a turn, and others in proportion."""
    found = _RATE.search(text)
    if found is None:
        raise CellError("is not a movement rate. Write 12, or 120'.")
    rate = int(found["rate"])
    if unit in (FEET_A_ROUND, FIFTH_EDITION):
        mans = int(unit)
    elif found["feet"] and text.startswith("("):  # B/X brackets the feet a round.
        mans = int(FEET_A_ROUND)
    else:
        mans = int(FEET_A_TURN) if found["feet"] or rate > 48 else _INCHES
    stride = min(max(rate // mans, 1), 8)
    points = min(max(int(_ACTION_POINTS * rate / mans / stride + 0.5), _FEWEST_POINTS), 2 * _ACTION_POINTS)
    why = f"from a move of {rate}, where a man's is {mans}"
    return {
        **({"action_points": Guess(points, why)} if points != _ACTION_POINTS else {}),
        **({"stride": Guess(stride, why)} if stride > 1 else {}),
        KEEP: True,
    }
