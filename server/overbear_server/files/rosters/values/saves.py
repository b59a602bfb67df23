"""Saving throws."""

import re

from overbear_server.files.rosters.errors import CellError
from overbear_server.files.rosters.values.guesses import KEEP, Figures, Guess
from overbear_server.files.rosters.values.numbers import whole_number

SAVE_KINDS = ("death", "wand", "petrification", "breath", "spell")

# AD&D's warriors, as whom monsters save: a row for level 0, and then one for every two levels.
_WARRIORS = (
    (16, 18, 17, 20, 19),
    (14, 16, 15, 17, 17),
    (13, 15, 14, 16, 16),
    (11, 13, 12, 13, 14),
    (10, 12, 11, 12, 13),
    (8, 10, 9, 9, 11),
    (7, 9, 8, 8, 10),
    (5, 7, 6, 5, 8),
    (4, 6, 5, 4, 7),
    (3, 5, 4, 4, 6),
)
_WORDS = {
    "death": "d|death|poison|ppdm?",
    "wand": "w|wands?|rods?|staff|staves|rsw",
    "petrification": "p|petri[a-z]*|paraly[a-z]*|poly[a-z]*|stone|pp",
    "breath": "b|breath(?: weapons?)?|bw",
    "spell": "s|sp|spells?|magic",
}
_LABELLED = re.compile(rf"(?<![a-z])({'|'.join(_WORDS.values())})[ :=]*(\d+)")
_FIVE = re.compile(r"\d\d?(?:(?: ?[/,;] ?| )\d\d?){4}")
_AS_A_CLASS = re.compile(r"(?:as )?(?:an? )?[a-z][a-z -]*?[ :]*(\d\d?)\b(?! ?[,;/]? ?[a-z]+[ :]*\d)")


def save_kind(word: str) -> str | None:
    return next((kind for kind, words in _WORDS.items() if re.fullmatch(words, word)), None)


def saves(text: str) -> Figures:
    """`14`; `D12 W13 P14 B15 S16`; five figures in that order; or whom he saves as, such as `F3`."""
    if re.fullmatch(r"\d\d?([.,]0+)?", text):
        return {"saves": whole_number(text)}
    if _FIVE.fullmatch(text):
        in_order = dict(zip(SAVE_KINDS, map(int, re.findall(r"\d+", text)), strict=True))
        # AD&D's first edition has petrification before wands.
        return {"saves": Guess(in_order, f"in the order {', '.join(SAVE_KINDS)}")}
    labelled = {save_kind(word): int(figure) for word, figure in _LABELLED.findall(text)}
    if len(labelled) == len(SAVE_KINDS):
        return {"saves": {kind: labelled[kind] for kind in SAVE_KINDS}}
    if len(labelled) > 1 or "+" in text[:12]:
        raise CellError("is not the five saving throws. Write 14, or D12 W13 P14 B15 S16.")
    return saves_as(text)


def saves_as(text: str) -> Figures:
    if re.match(r"nm\b|normal (hu)?man", text):
        return {"saves": as_a_warrior(0), KEEP: True}
    if found := _AS_A_CLASS.match(text):
        return {"saves": as_a_warrior(int(found[1])), KEEP: True}
    raise CellError("is not saving throws. Write 14, D12 W13 P14 B15 S16, or Fighter 3.")


def as_a_warrior(level: int) -> Guess:
    row = _WARRIORS[min((level + 1) // 2, len(_WARRIORS) - 1)]
    return Guess(dict(zip(SAVE_KINDS, row, strict=True)), f"as a warrior of level {level}")
