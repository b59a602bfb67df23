"""Numbers as people and spreadsheets spell them."""

import re
import unicodedata
from fractions import Fraction

from overbear_server.files.rosters.errors import CellError

_DASHES = dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-")
_LOOKALIKES = str.maketrans({**_DASHES, "\u2044": "/", "’": "'", "\u2032": "'", "”": '"', "\ufe0f": None})

_NOTHING = re.compile(r"-*|n/?a|null")
_PLAIN = re.compile(r"(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d{1,2})?")
_GROUPED = re.compile(
    r"(?P<whole>[1-9]\d{0,2}(?P<mark>[,. '_])\d{3}((?P=mark)\d{3})*)"
    r"(?!(?P=mark))(?P<rest>[.,]\d+)?"
)
_MIXED = re.compile(r"(?P<whole>\d+) (?P<part>[1-7]/[2348])")
_ONE_GROUP = re.compile(r"[1-9]\d{0,2}(?P<mark>[.,])\d{3}")
_DECIMAL_COMMA = re.compile(r"\d,\d{1,2}(?!\d)")
_MONTH = r"(jan|feb|fév|m[aä]r|mrz|a[pbv]r|ma[yi]|jun|jul|jui|a[uo][gû]|sep|o[ck]t|nov|d[eé][cz])[a-zéû]*\.?"
_DATE = re.compile(
    rf"\d{{1,4}}([-/.])\d\d?\1\d{{2,4}}([ t].*)?"
    rf"|\d\d?[-/. ]+{_MONTH}([-/. ]+\d+)?|{_MONTH}[-/. ]+\d+|\d\d?:\d\d.*"
)


def folded(text: str) -> str:
    """Lower case, with typographic dashes, wide digits and signs such as ½ spelled plainly."""
    if text.isascii():
        return text.lower()
    spaced = re.sub(r"(?<=\d)(?=[¼½¾])", " ", text)
    return unicodedata.normalize("NFKC", spaced).translate(_LOOKALIKES).lower()


def is_nothing(text: str) -> bool:
    return len(text) < 9 and _NOTHING.fullmatch(folded(text)) is not None


def looks_like_a_date(text: str) -> bool:
    return _DATE.fullmatch(folded(text)) is not None


def has_decimal_comma(text: str) -> bool:
    return _DECIMAL_COMMA.search(text) is not None


def number(text: str, *, decimal_commas: bool = False) -> Fraction:
    """`decimal_commas` says that other cells write 82,5, which makes 1,050 unclear."""
    sign = -1 if text.startswith("-") else 1
    digits = text[1:].strip() if text.startswith(("+", "-")) else text.strip()
    if (group := _ONE_GROUP.fullmatch(digits)) and (group["mark"] == "." or decimal_commas):
        large, small = digits.replace(group["mark"], ""), f"{digits}0"
        raise CellError(f"could hold a thousands mark or a decimal one. Write {large} or {small}.")
    if grouped := _GROUPED.fullmatch(digits):
        digits = grouped["whole"].replace(grouped["mark"], "") + (grouped["rest"] or "")
    if _PLAIN.fullmatch(digits):
        return sign * Fraction(digits.replace(",", "."))
    if mixed := _MIXED.fullmatch(digits):
        return sign * (int(mixed["whole"]) + Fraction(mixed["part"]))
    raise CellError("is not a number.")


def whole_number(text: str) -> int:
    if text.isascii() and text.isdecimal():
        return int(text)
    value = number(text)
    if value.denominator != 1:
        raise CellError("is not a whole number.")
    return int(value)
