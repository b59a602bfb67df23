"""Weights, in pounds whatever unit they came in."""

import re
from fractions import Fraction

from overbear_server.files.rosters.errors import CellError
from overbear_server.files.rosters.values.numbers import number

POUNDS_IN = {
    **dict.fromkeys(["lb", "lbs", "pound", "pounds", "#"], Fraction(1)),
    **dict.fromkeys(["kg", "kgs", "kilo", "kilos", "kilogram", "kilograms"], 1 / Fraction("0.45359237")),
    **dict.fromkeys(["st", "stone", "stones"], Fraction(14)),
    **dict.fromkeys(["cn", "coin", "coins", "gp", "gpw"], Fraction(1, 10)),
}

_AMOUNT_AND_UNIT = re.compile(r"[~≈]?(?P<amount>.*?) ?(?:(?P<unit>[a-z]+|#)\.?)?")
_STONES_AND_POUNDS = re.compile(
    r"(?P<stones>\d+) ?st(?:ones?)?[.,]* ?(?P<pounds>\d[\d.]*) ?(?:lbs?|pounds?|#)?\.?"
)
_IN_TWO_UNITS = re.compile(r"(?P<first>[^(]+?) ?\((?P<second>[^)]+)\)")


def pounds(text: str, heading_unit: str, *, decimal_commas: bool) -> int | float:
    if both := _IN_TWO_UNITS.fullmatch(text):
        first, second = (_exact_pounds(part, heading_unit, decimal_commas) for part in both.groups())
        if abs(first - second) > 2:
            raise CellError("gives two different weights. Keep one.")
        weight = first
    else:
        weight = _exact_pounds(text, heading_unit, decimal_commas)
    return int(weight) if weight.denominator == 1 else float(weight)


def _exact_pounds(text: str, heading_unit: str, decimal_commas: bool) -> Fraction:
    if british := _STONES_AND_POUNDS.fullmatch(text):
        return int(british["stones"]) * POUNDS_IN["st"] + number(british["pounds"])
    parts = _AMOUNT_AND_UNIT.fullmatch(text)
    if parts is None or not parts["amount"]:
        raise CellError("is not a weight. Write one such as 180, 82 kg or 12 st 4 lb.")
    unit = parts["unit"] or heading_unit or "lb"
    if unit not in POUNDS_IN:
        raise CellError(f'is in "{unit}", which is none of lb, kg, st and cn.')
    amount = number(parts["amount"], decimal_commas=decimal_commas)
    if unit.startswith("st") and (amount * 2).denominator != 1:
        raise CellError("could be stones and pounds, or a fraction of a stone. Write it as 12 st 4 lb.")
    weight = amount * POUNDS_IN[unit]
    return round(weight, 1) if unit.startswith("k") else weight
