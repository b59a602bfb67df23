"""Armour class and THAC0, which some games count down and others up."""

import re

from overbear_server.files.rosters.errors import CellError
from overbear_server.files.rosters.values.guesses import KEEP, NO_FIGURE, Figures, Guess, guessed
from overbear_server.files.rosters.values.numbers import whole_number

ASK = "ask"
"""The unit of an AC whose file does not say how it is counted. Others are `descending`, or the base."""
USUAL_BASE = 20
BARE = 10
BASES = range(10, 31)
_BASES = set(map(str, BASES))

_FIGURE = r"[+-]? ?\d+(?:[.,]0+)?(?![\d]|[.,]\d)"
_FIRST = re.compile(rf"(?:[a-z]+:? )?(?P<first>{_FIGURE})(?P<rest>(?![a-z]| ?\d| ?%).*)")
_SECOND = re.compile(rf" ?(?P<bracket>[(\[])(?P<second>{_FIGURE})[)\]]")
_BY_HIT_DICE = re.compile(r"(?:hd|hit dice|hp): ?([^;]+)")


class UnclearArmourClass(CellError):
    """The GM must say how the file counts."""

    def __init__(self) -> None:
        super().__init__(
            "could be ascending or descending; here 10 is bare and lower is better. Say which, and "
            "whether it ascends from 19 (Old-School Essentials) or from 20, as the heading "
            '"AC (ascending)" does.'
        )


def for_the_weakest(text: str) -> tuple[str, str | None]:
    """The first of the values in `3 HD: 17; 5 HD: 15`, and the doubt about it; or else the whole text."""
    found = _BY_HIT_DICE.search(text)
    return (found[1].strip(), "that of its fewest hit dice") if found else (text, None)


def varies(text: str) -> bool:
    """Whether a THAC0 is given for several numbers of hit dice."""
    return len(re.findall(r"\d+", re.sub(r"\[[^\]]*\]|\(at [^)]*\)", "", text))) > 1


def lone_figure(text: str) -> int | None:
    """An AC's first figure, unless it has none or stands beside the same one counted the other way."""
    try:
        first, is_pair, _ = _figures(text)
    except CellError:
        return None
    return None if is_pair else first


def armour_class(text: str, unit: str) -> Figures:
    if NO_FIGURE.fullmatch(text):
        return {"ac": Guess(BARE, "none is given")}
    figure, is_pair, rest = _figures(text)
    if not is_pair:
        if unit == ASK or (figure > BARE and not unit):
            raise UnclearArmourClass
        figure = int(unit) - figure if unit in _BASES else figure
    return _with_remark("ac", figure, rest)


def thac0(text: str) -> Figures:
    if NO_FIGURE.fullmatch(text):
        return {KEEP: True}
    text, doubt = for_the_weakest(text)
    figure, _, rest = _figures(text, descends_first=True)
    return {"thac0": Guess(figure, doubt)} if doubt else _with_remark("thac0", figure, rest)


def thac0_from_bonus(text: str, unit: str) -> Figures:
    bonus, _, rest = _figures(text)
    return _with_remark("thac0", (int(unit) if unit in _BASES else USUAL_BASE) - bonus, rest)


def _figures(text: str, *, descends_first: bool = False) -> tuple[int, bool, str]:
    """The first figure; whether it is one of a pair like `5 [14]`, and so descends; and what follows."""
    found = _FIRST.fullmatch(text)
    if found is None and re.match(rf"{_FIGURE} -?\d", text):
        raise CellError("has figures side by side, as if for several creatures. Keep one of each.")
    if found is None:
        raise CellError("is not a number.")
    first, rest = whole_number(found["first"]), found["rest"]
    if pair := _SECOND.match(rest):
        second = whole_number(pair["second"])
        if first + second in (19, 20) and (pair["bracket"] == "[" or descends_first or second > BARE):
            is_reversed = first > BARE and not descends_first
            return second if is_reversed else first, True, rest[pair.end() :]
        if pair["bracket"] == "[":
            raise CellError("has two figures that are not the same one counted down and up. Keep one.")
    return first, False, rest


def _with_remark(field: str, figure: int, rest: str) -> Figures:
    doubt = "the first of several figures" if re.search(r"\d", rest) else None
    return {field: guessed(figure, doubt), **({KEEP: True} if rest.strip() else {})}
