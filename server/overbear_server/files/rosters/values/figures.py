"""Ability scores and places, in the spellings that rulebooks and players use."""

import re

from overbear_server.files.rosters.errors import CellError
from overbear_server.files.rosters.values.guesses import Figures
from overbear_server.files.rosters.values.numbers import whole_number

_MODIFIER = re.compile(r" ?[(\[]([+-] ?\d|0[)\]])[^(\[]*$")
_EXCEPTIONAL = re.compile(r"(?P<score>\d\d?) ?[-/(\[] ?(?P<percent>\d\d|100)%?[)\]]?")


def score(text: str) -> int:
    """`16`, or `16 (+3)` with the modifier that another edition prints beside it."""
    return whole_number(_MODIFIER.sub("", text))


def strength(text: str) -> Figures:
    if exceptional := _EXCEPTIONAL.fullmatch(_MODIFIER.sub("", text)):
        if exceptional["score"] != "18":
            raise CellError("has a percentile, which only a strength of 18 can have.")
        return {"str": 18, "str_percent": percentile(exceptional["percent"])}
    try:
        return {"str": score(text)}
    except CellError:
        raise CellError("is not a strength. Write one such as 16 or 18/76.") from None


def percentile(text: str) -> int:
    digits = text.removesuffix("%").strip()
    if digits == "0":
        raise CellError("could mean none, or 00 with a zero dropped. Leave it empty, or write 100.")
    return 100 if digits == "00" else whole_number(digits)


def hex_label(text: str) -> str:
    label = re.fullmatch(r"'?(\d{3,4})(?:[.,]0+)?", text)
    if label is None:
        raise CellError("is not a hex. Write its column and row, such as 0518.")
    return label[1].zfill(4)


def zone(text: str) -> str:
    label = re.fullmatch(r"([a-z])[ -]?(\d\d?)", text)
    if label is None:
        raise CellError("is not a zone. Write its lane and rank, such as C4.")
    return f"{label[1].upper()}{label[2]}"
