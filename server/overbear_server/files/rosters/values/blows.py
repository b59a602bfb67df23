"""The text of attacks and damage, taken apart into routines and their blows."""

import re
from dataclasses import dataclass

from overbear_domain.dice.notation import Notation
from overbear_server.files.rosters.values.brackets import masked, split_outside
from overbear_server.files.rosters.values.dice import DIE, SUM, dice_of_sum

_TIMES = re.compile(r"^(\d{1,3}) ?[×x] ?(?!$)|\(?(?<![a-z])[×x] ?(\d{1,3})\)?")
_COUNT = re.compile(r"(?:up to )?(?P<count>\d{1,9})(?P<varies>\+$| ?(?:-|to) ?\d+|d\d+(?:\+\d+)?)?")
_RANGE_AND_ITS_DICE = re.compile(rf"(?<![\w+-])\d+(?: ?- ?\d+)? ?\((?={DIE})({SUM})\)")
_WORDS_IN_BRACKETS = re.compile(r" ?\([^\d()]*\)")
_LATER_DAMAGE = re.compile(rf"\+ ?{SUM} ?(?:per round|points? )")
_ROLLED = re.compile(rf"(?<![\d+-])(?={DIE}|\d+ ?[+-] ?[\dd])(?>{SUM})(?![\d']| ?ft| years| rounds)")
_FIXED = re.compile(r"(?:^|(?<=\())\d{1,6}(?= ?(?:$|[)+(;,]|hp|damage|points?\b(?! str)))")
_NAME = re.compile(r"[^\W\d]{2,}(?:[ '-][^\W\d]+)*")
_OR_BY_WEAPON = re.compile(
    r",? ?\(?\bor (?:by|per) [a-z ]*?weapon(?: type)?(?: ?\+ ?\d+)?(?! ?\(\D*\d|[\w ])\)?"
)
_RANGE_IN_WORDS = re.compile(r"range:? \d[\d/'\"ftyd. ]*|\d+' range")


@dataclass(frozen=True, slots=True)
class Blow:
    """Such as `2 × claw (1d4)`, or as much of that as a cell gives."""

    text: str
    name: str = ""
    count: int | None = None
    dice: Notation | None = None
    rivals: tuple[Notation, ...] = ()
    """The dice that its range could stand for, if that is open to doubt."""
    doubt: str | None = None


Routine = list[Blow]


def attack_routines(text: str) -> list[Routine]:
    """`2 claws/1 bite or 1 weapon` is two routines, of two blows and of one."""
    text = re.sub(r"\[([^\[\]]*\([^\[\]]*)\]", r"\1", text)
    text = re.sub(r"(,| or) see below|weapon, (usually|typically|often) ", "", text)
    text = re.sub(r"/(round|rd|day|turn)\b", r" per \1", text)
    # In `1 bite or breath, 1 tail` the choice is of one blow, and not of the whole routine.
    choices = split_outside(r",? or (?=\d|[^,]*$)", text)
    between = r"/(?= ?\d)|(?<=\))/|[,;]| and | & |\+(?= ?\d+ ?[×x]? ?[a-z]{3})"
    if not re.search(r"\d", masked(text)):
        between += "|/"
    routines = ([_attack(part) for part in split_outside(between, choice)] for choice in choices)
    return [[blow for blow in routine if blow.name != "each"] for routine in routines]


def damage_routines(text: str) -> list[Routine]:
    text = re.sub(r"^(\d+) to (?=\d)", r"\1-", text)
    text = _OR_BY_WEAPON.sub("", re.sub(r"/(round|rd|touch)\b", r" per \1", text)).replace("and/or", "or")
    is_list_of_choices = ", or " in masked(text) and "/" not in masked(text)
    choices = split_outside(r",? or |," if is_list_of_choices else r",? or |;", text)
    routines = ([_damage(part) for part in split_outside(r"[/,]| and | & ", choice)] for choice in choices)
    return [routine for routine in routines if routine]


def _attack(text: str) -> Blow:
    count, rest = _times(text)
    doubt = None
    if count is None and (leading := _COUNT.match(rest)):
        count, rest = int(leading["count"]), rest[leading.end() :].strip()
        doubt = "the fewest that it may make" if leading["varies"] else None
    name = found[0] if (found := _NAME.match(rest)) else ""
    return _with_dice(text, name, count, rest, doubt) if name else Blow(text, count=count, doubt=doubt)


def _damage(text: str) -> Blow:
    count, rest = _times(text)
    names = _NAME.findall(re.sub(r"\+ ?[a-z]+", "", re.sub(DIE, "", rest)))
    return _with_dice(text, names[0] if names else "", count, rest, None)


def _times(text: str) -> tuple[int | None, str]:
    found = _TIMES.search(text)
    if found is None:
        return None, text
    return int(found[1] or found[2]), (text[: found.start()] + text[found.end() :]).strip()


def _with_dice(text: str, name: str, count: int | None, rest: str, doubt: str | None) -> Blow:
    rest = _RANGE_IN_WORDS.sub("", _LATER_DAMAGE.sub("", rest))
    rest = _WORDS_IN_BRACKETS.sub("", _RANGE_AND_ITS_DICE.sub(r"\1", rest)).strip()
    found = _ROLLED.search(rest) or _FIXED.search(rest)
    if found is None:
        return Blow(text, name, count, doubt=doubt)
    dice, rivals = dice_of_sum(found[0])
    if rivals:
        doubt = f"the likeliest dice for {found[0]}"
    elif re.search(r"\d|×|bonus", rest[found.end() :]):
        doubt = "its text holds more than these dice"
    return Blow(text, name, count, dice, tuple(rivals), doubt)
