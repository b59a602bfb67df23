"""Morale, which AD&D checks on 2d10 as we do, and B/X on 2d6."""

import re
from functools import cache
from itertools import product

from overbear_server.files.rosters.errors import CellError
from overbear_server.files.rosters.values.armour_class import for_the_weakest
from overbear_server.files.rosters.values.guesses import KEEP, NO_FIGURE, Figures, guessed

OURS, BASIC, UNSURE = "2d10", "2d6", "unsure"
"""The units of a morale."""

RATINGS = {
    "unreliable": 3,
    "unsteady": 6,
    "average": 9,
    "steady": 11,
    "elite": 13,
    "champion": 15,
    "fanatic": 17,
    "fearless": 19,
}


def morale(text: str, unit: str) -> Figures:
    if NO_FIGURE.fullmatch(text) or text == "0":
        return {KEEP: True}
    text, doubt = for_the_weakest(text)
    figures = re.findall(r"\d+(?:[.,]0+\b)?", text)
    if not figures and text not in RATINGS:
        raise CellError("is not a morale. Write a number from 2 to 20.")
    figure = int(re.split("[.,]", figures[0])[0]) if figures else RATINGS[text]
    if len(figures) != 1:
        doubt = doubt or ("the first of several figures" if figures else f"the middle of {text}")
    if unit == BASIC and 2 <= figure <= 12:
        figure, doubt = _on_2d10(figure), f"{figure} on 2d6, at the same odds on 2d10"
    elif unit == UNSURE:
        doubt = "taken to be on 2d10, as in AD&D"
    return {"morale": guessed(figure, doubt)}


@cache
def _on_2d10(figure: int) -> int:
    return min(range(2, 21), key=lambda ours: abs(_holds(ours, 10) - _holds(figure, 6)))


def _holds(figure: int, sides: int) -> float:
    return sum(sum(faces) <= figure for faces in product(range(1, sides + 1), repeat=2)) / sides**2
