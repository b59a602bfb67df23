"""The figures of a sheet, each in the spellings that rulebooks and players use."""

import re

from overbear_domain import Refused
from overbear_domain.dice.notation import Notation
from overbear_domain.rulesets.adnd.weapons import read_weapon_dice
from overbear_server.files.rosters.errors import CellError
from overbear_server.files.rosters.numbers import number, whole_number

Figures = dict[str, object]

_USUAL_DICE = (2, 3, 4, 6, 8, 10, 12, 20)

_DIE = r"\d* ?[dwдк] ?(\d+|%)( ?(k[hl]?|d[hl])\d*)?"
_DICE = re.compile(rf"(\d+ ?[+-] ?)*{_DIE}(( ?[+-]){{1,2}} ?({_DIE}|\d+))*")
_WORDS_AFTER = re.compile(r"(?<=[\d%])( [^\W\d]{3,})+$")
_RANGE = re.compile(r"(?P<low>\d{1,2}) ?- ?(?P<high>\d{1,3})")
_HIT_DICE = re.compile(r"(?P<count>\d{1,4})(?: ?(?P<plus>[+-] ?\d{1,4}))?\**")
_BRACKETED = re.compile(r"(?P<outside>[^(\[]+?) ?[(\[](?P<inside>[^)\]]*)[)\]]")
_MODIFIER = re.compile(r" ?[(\[]([+-] ?\d|0[)\]])[^(\[]*$")
_EXCEPTIONAL = re.compile(r"(?P<score>\d\d?) ?[-/(\[] ?(?P<percent>\d\d|100)%?[)\]]?")
_RATE = re.compile(
    r"[x×]?(?P<attacks>[\d.,]+)[x×]?(?: ?(?:/|per) ?(?P<rounds>[12])? ?(?:r|rd|rnd|rounds?)?)?"
)


def dice_in(text: str) -> Notation | None:
    """None if the text is not dice at all. German rulebooks write `2W6`."""
    if not _DICE.fullmatch(text):
        return None
    return _notation(text.replace(" ", ""))


def _notation(text: str) -> Notation:
    try:
        return read_weapon_dice(text)
    except Refused as refused:
        raise CellError(f"cannot be rolled. {refused}") from None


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


def hit_points(text: str) -> Figures:
    text = re.sub(r" ?hp$", "", text)
    if dice := dice_in(text):
        return {"hp": dice}
    if both := _BRACKETED.fullmatch(text):
        # A stat block gives the average beside the dice, either way round.
        figures = [part for part in both.groups() if dice_in(part) is None]
        if len(figures) != 1:
            raise CellError("has two figures. Write the current and the full hit points as 17/22.")
        text = figures[0]
    if not re.match(r"[+-]? ?\d", text):
        raise CellError("is not hit points. Write 17, 17/22 or 2d8+2.")
    current, *full = re.split(r" ?/ ?| of ", text, maxsplit=1)
    return {"hp": whole_number(current), **({"max_hp": whole_number(full[0])} if full else {})}


def hit_dice(text: str) -> Notation:
    """AD&D's `4+1` is four d8 and 1."""
    if written := _HIT_DICE.fullmatch(text):
        text = f"{written['count']}d8{written['plus'] or ''}"
    if (dice := dice_in(text)) is None:
        raise CellError("is not hit dice. Write 2, 4+1 or 1d6.")
    return dice


def descending(text: str) -> int:
    """`5`, or `5 [14]` with the ascending figure in brackets; likewise THAC0's `17 [+2]`."""
    if both := _BRACKETED.fullmatch(text):
        first, second = whole_number(both["outside"]), whole_number(both["inside"])
        if first + second not in (19, 20):
            raise CellError("has two figures that are not the same one counted down and up. Keep one.")
        return first
    return whole_number(text)


def armour_class(text: str, direction: str) -> int:
    figure = descending(text)
    if direction.startswith("asc"):
        return 20 - figure
    if figure > 10 and not direction.startswith("desc"):
        raise CellError(
            "could be ascending or descending; here 10 is bare and lower is better. "
            'Head the column "AC (ascending)" or "AC (descending)".'
        )
    return figure


def attacks(text: str) -> int | str:
    if rate := _RATE.fullmatch(text):
        each_round = number(rate["attacks"]) / int(rate["rounds"] or 1)
        if each_round.denominator == 1:
            return int(each_round)
        if str(each_round) in ("3/2", "5/2"):
            return str(each_round)
    raise CellError("is not a number of attacks. Write a whole number, 3/2 or 5/2.")


def damage(text: str) -> str:
    if (named := _BRACKETED.fullmatch(text)) and not re.search(r"\d", named["inside"]):
        text = named["outside"]
    if dice := dice_in(_WORDS_AFTER.sub("", text)):
        return str(dice)
    if text.isdecimal():
        return str(_notation(text))
    if span := _RANGE.fullmatch(text):
        ways = _dice_spanning(int(span["low"]), int(span["high"]))
        if len(ways) == 1:
            return str(ways[0])
        if ways:
            raise CellError(f"could be {' or '.join(map(str, ways))}. Write the dice.")
    raise CellError("is not one weapon's dice. Write them as 1d8, 2d4+1 or 1d8+1d6.")


def _dice_spanning(low: int, high: int) -> list[Notation]:
    """The dice that an old module's `2-7` stands for. A d2 or d3 is meant only when it is rolled alone."""
    return [
        Notation.of(count, sides, low - count)
        for count in range(1, low + 1)
        for sides in _USUAL_DICE
        if count * (sides - 1) == high - low and (sides > 3 or count == 1)
    ]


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
