"""Hit points and hit dice."""

import re
from dataclasses import dataclass

from overbear_domain.dice.notation import Notation
from overbear_server.files.rosters.errors import CellError
from overbear_server.files.rosters.values.dice import DIE, SUM, dice_in, dice_of_sum, notation
from overbear_server.files.rosters.values.guesses import KEEP, Figures, guessed
from overbear_server.files.rosters.values.numbers import whole_number

HitPoints = int | Notation | tuple[int, ...]
"""A figure, dice to roll for each copy, or a figure for each copy."""

_UNIT = r"(?:hps?|hit points?)"
_BRACKETED = re.compile(r"(?P<outside>[^(\[]+?) ?[(\[](?P<inside>[^)\]]*)[)\]]")
_TOTAL = re.compile(r"(?!.* per |.*/head).*\d.*")
_FULL_IN_BRACKETS = re.compile(r" ?\((?:normally|usually|max\.?|out of|of) (\d+)\)$")
_CURRENT_IN_BRACKETS = re.compile(r"^(\d+) ?\((?:currently|now) (\d+)\)$")
_LISTED = r"(\d{1,3})(?: ?[×x] ?(\d\d?))?"
_LIST = re.compile(rf"(?!\d+$){_LISTED}(?:(?:,? and |,? & |, ?){_LISTED})*")
_POINTS = re.compile(rf"(?P<points>{SUM}) ?{_UNIT}")
_POINTS_IN_BRACKETS = re.compile(rf"[(\[](?:{_UNIT}:? ?([^)\]]+)|([^)\]]+?) ?{_UNIT}(?: each)?)[)\]]")
_FRACTIONS = {
    **dict.fromkeys(["1/2", "0.5", ".5", "0,5", "1d8/2", "1d8 / 2"], "1d4"),
    **dict.fromkeys(["1/4", "0.25", "0,25"], "1d2"),
    "1/8": "1",
}
_HIT_DICE = re.compile(
    rf"""(?: (?P<fraction>{"|".join(map(re.escape, _FRACTIONS))})(?!\d)
           | (?P<dice>{DIE.replace(" ", "[ ]")})
           | (?P<count>\d{{1,3}})(?:[.,]0+)?(?!\d|[.,/]\d) )
        (?: [ ]?\+[ ]?(?P<plus>{SUM.replace(" ", "[ ]")}) | [ ]?-[ ]?(?P<less>\d{{1,3}})(?!\d) )?
        (?: [ ]?(?:hd|hit[ ]dic?e|{_UNIT.replace(" ", "[ ]")}) )?""",
    re.VERBOSE,
)
_MORE_HIT_DICE = re.compile(r"\+$|(,? (to|or)|,| ?-) ?(\d|more)")


@dataclass(frozen=True, slots=True)
class HitDice:
    points: HitPoints
    dice: Notation | None
    level: int
    """The hit dice that count for fighting and saving: 0 for less than one."""
    doubt: str | None = None


def hit_points(text: str, copies: str = "") -> Figures:
    """`copies` is how many there are, if the entry says."""
    text = re.sub(rf" ?(?:{_UNIT}|each|ea\.?|@|apiece|\(each\))(?: each)?$", "", text)
    text = _CURRENT_IN_BRACKETS.sub(r"\2/\1", _FULL_IN_BRACKETS.sub(r"/\1", text))
    text, bracketed = re.subn(r"\(([×x] ?\d+)\)", r"\1", text)
    if dice := dice_in(text):
        return {"hp": dice}
    # 4,5 and 1,250 are single numbers.
    if _LIST.fullmatch(text) and not re.fullmatch(r"\d+,\d+|\d+(,\d{3})+", text):
        return {"hp": _listed(text, copies, is_times_last=bool(bracketed))}
    extra: Figures = {}
    if both := _BRACKETED.fullmatch(text):
        # A stat block gives the average beside the dice, either way round.
        figures = [part for part in both.groups() if dice_in(part) is None and _TOTAL.fullmatch(part)]
        if len(figures) != 1:
            raise CellError("has two figures. Write the current and the full hit points as 17/22.")
        text = figures[0]
        dice = dice_in(both["outside"]) or dice_in(both["inside"])
        extra = {"hit_dice": dice} if dice else {KEEP: True}
    if not re.match(r"[+-]? ?\d", text):
        raise CellError("is not hit points. Write 17, 17/22 or 2d8+2.")
    current, *full = re.split(r" ?/ ?| of ", text, maxsplit=1)
    return {"hp": whole_number(current), **({"max_hp": whole_number(full[0])} if full else {}), **extra}


def _listed(text: str, copies: str, *, is_times_last: bool) -> object:
    """Some modules write three of 8 hit points as `8x3`, and others as `3x8`."""
    items = re.findall(_LISTED, text)
    times_last = tuple(int(first) for first, last in items for _ in range(int(last or 1)))
    times_first = tuple(int(last or first) for first, last in items for _ in range(int(first) if last else 1))
    if is_times_last or times_last == times_first:
        return times_last
    ways = [way for way in (times_last, times_first) if str(len(way)) == copies]
    doubt = None if len(ways) == 1 else "the smaller of the figures round an x was taken for the copies"
    return guessed(min(ways or (times_last, times_first), key=len), doubt)


def hit_dice(text: str, *, may_take_least: bool = False) -> HitDice:
    """AD&D's `4+1` is four d8 and 1. The asterisks of B/X count special abilities, and mean nothing here."""
    text = text.replace("*", "").strip()
    if (alone := _POINTS.match(text)) and not re.match(r"\d+ ?\+", text):
        points = dice_of_sum(alone["points"])[0]
        doubt = "the first of several figures" if re.search(r"\d", text[alone.end() :]) else None
        return HitDice(points if points.terms else points.plus, None, int(points.highest / 4.5 / 2), doubt)
    # A character's hit dice may be given as his class and level, `F3`.
    text, is_a_level = re.subn(r"^(?:[cefht]|mu?) ?(?=\d)", "", text)
    found = _HIT_DICE.match(text)
    if found is None or found["count"] == "0":
        raise CellError("is not hit dice. Write 2, 4+1, 1/2 or 1d6.")
    rest, less = text[found.end() :], int(found["less"] or 0)
    # 1-1 is a die less one, but nobody takes 8 from 3 dice.
    is_range = bool(found["count"]) and less > int(found["count"])
    doubt = "the first of several figures" if re.search(r"\d", _without_known_remarks(rest)) else None
    doubt = doubt or ("a d8 for each of its levels" if is_a_level and "hp" not in rest else None)
    if is_range or _MORE_HIT_DICE.match(rest):
        if not may_take_least:
            raise CellError("is a range of hit dice. Write the number that this one has.")
        less, doubt = 0 if is_range else less, "the least of its range of hit dice"
    base = _FRACTIONS.get(found["fraction"]) or found["dice"] or f"{found['count']}d8"
    plus = f"+{dice_of_sum(found['plus'])[0]}" if found["plus"] else f"-{less}" if less else ""
    dice = notation(f"{base}{plus}".replace(" ", ""))
    level = dice.terms[0].count if dice.terms and dice.highest >= 8 else 0
    if given := _POINTS_IN_BRACKETS.search(rest):
        return HitDice(_points(given[1] or given[2]), dice, level, doubt)
    return HitDice(dice, dice, level, doubt)


def _without_known_remarks(text: str) -> str:
    """Basic Fantasy puts the attack bonus after large hit dice."""
    return re.sub(r"\(\+\d+\)", "", _POINTS_IN_BRACKETS.sub("", text))


def _points(text: str) -> HitPoints:
    if re.fullmatch(r"\d+ ?- ?\d+", text):
        return dice_of_sum(text)[0]
    # 13/18/22 are the hit points of each size in a range of hit dice.
    points = hit_points(re.sub(r"[×x] ?\d+", r"(\g<0>)", text.split("/")[0]))["hp"]
    assert isinstance(points, int | Notation | tuple)
    return points
