"""Finding the labels of stat lines in running text, and telling which of them belong to one creature."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from overbear_server.files.rosters.entries import cell_text
from overbear_server.files.rosters.headings import meaning_of
from overbear_server.files.rosters.values.brackets import masked

LONGEST_VALUE = 300
FIGURE = re.compile(r"[+−–-]?\s?[\d½¼]")
SENTENCE_END = re.compile(r"(?<!\bvs)(?<!\bft)(?<!\b[Nn]o)[.!?][*_\"”]*\s+(?=[^a-z\s])")

_ANY_CASE = (
    r"aac|ac|hd|hp|h\.p\.?|thac[0o]|dmg|mv|ml|sz|sv|\#\s?att?k?s?|armou?r\sclass|hit\s(?:dice|points)|saving\sthrows"
    r"|attack\sbonus|no\.?\sof\sattacks|damage/attack|saves?\sas|(?:no\.|number)\sappearing|treasure\stype"
)
# In lower case these are words of the prose, unless they stand between a separator and a figure.
_WORDS = "Attacks?|Att|Atk|Damage|Dam|Move(?:ment)?|Speed|Morale|Saves?|Size|Weight|Alignment"
_ABILITIES = "Str|Dex|Con|Int|Wis|Cha"
# Abilities are known by their order: `S 16, I 10, W 9, D 14, C 11, Ch 8`.
_SCORE = r":?\s?\d\d?\S{0,5}"
_INITIALS = rf"S(?={_SCORE}\sI{_SCORE})|I(?={_SCORE}\sW{_SCORE})|(?P<dex>D)(?={_SCORE}\sCo?{_SCORE})"
# Any other D is damage, unless among saves (`D 12 W 13`) or modifiers, or a dwarf's level (`D 5; hp 9`).
_LONE_D = r"D(?=[:*_]*\s(?![+-]?\d+[,;]?\s?(?:W|C|Co|hp)\s?[+-]?\d))"
_CAPITALS = rf"AT|AL|CL/XP|XP|NA|TT|SA|SD|SW|MR|AB|BAB|CR|DG|DM|D/A|Init|Special(?=:)|{_INITIALS}|{_LONE_D}"
_CASED = f"{_WORDS}|{_ABILITIES}|{_WORDS.upper()}|{_ABILITIES.upper()}|{_CAPITALS}"
_LABEL = re.compile(
    rf"""(?<![\w\#]) (?=[abcdhimnstwx\#])
           (?P<label>{_ANY_CASE} | (?-i:{_CASED}) | (?<=[,;]\s)(?:{_WORDS})(?=:?\s\d)) (?![a-z])
           [*_]* [.:=]? [*_]* \s*
       # `2 × claw (1d4)` and `4 hp` need no label.
       | (?<=[,;]) \s? (?=\d{{1,3}} \s? (?: [×x]\s?[a-z][a-z\s]{{0,30}}\( | (?P<points>hp)(?!\s?\d) ))""",
    re.IGNORECASE | re.VERBOSE,
)
_SPELLED_OUT = {"D": "Dmg", "DG": "Dmg", "DM": "Dmg", "D/A": "Dmg", "S": "Str", "I": "Int", "AT": "#AT"}
_VITAL = ("ac", "hit_dice", "hp")
_VITAL_WORD = re.compile(r"[AaHh](?:[CcDd]|\.?[Pp]|(?i:rmou?r\sclass|it\sdice|it\spoints))(?![a-z])")
_LONGEST_LINE = 2_000
_NEW_NAME = re.compile(r"[^\W\d][^\n]*(?:[:(–—]|\*\*)[\s*_]*\Z|\n[A-Z][^\d\n;,]*\s\Z")


@dataclass(frozen=True, slots=True)
class Label:
    text: str
    reading: str
    """As in `headings.py`; or, for a label that the rules have no use for, its text."""
    start: int
    end: int
    has_figure: bool

    @property
    def is_vital(self) -> bool:
        return self.reading in _VITAL and self.has_figure


def labels_in(text: str) -> Iterator[Label]:
    for found in (each for stretch in _stretches(text) for each in _LABEL.finditer(text, *stretch)):
        word = "Dex" if found["dex"] else cell_text(found["label"] or found["points"] or "Attacks")
        word = _SPELLED_OUT.get(word, word)
        meaning = meaning_of(word)
        is_of_use = meaning and meaning.reading not in ("ecology", "lore") and word.upper() != "AAC"
        reading = meaning.reading if meaning and is_of_use else word
        label = Label(word, reading, found.start(), found.end(), FIGURE.match(text, found.end()) is not None)
        # In `HD 1 hp` the last word is a unit.
        follows_a_figure = text[max(label.start - 2, 0) : label.start].strip().isdecimal()
        if label.has_figure or not (reading in _VITAL and follows_a_figure):
            yield label


def _stretches(text: str) -> Iterator[tuple[int, int]]:
    """Where a stat line might be. Labels are slow to look for, and most of a bestiary is description."""
    start, end = 0, _LONGEST_LINE
    for found in _VITAL_WORD.finditer(text):
        if found.start() - _LONGEST_LINE > end:
            yield start, end
            start = found.start() - _LONGEST_LINE
        end = found.end() + _LONGEST_LINE
    yield start, end


def runs_of_labels(text: str) -> Iterator[list[Label]]:
    """One for each creature. A label in brackets, or a repeated one, is part of the value before it."""
    run: list[Label] = []
    for label in labels_in(text):
        if run and label.start - run[-1].end <= LONGEST_VALUE:
            between = masked(text[run[-1].end : label.start])
            is_repeat = any(each.reading == label.reading for each in run)
            is_in_brackets = _depth(between) > 0
            if not _ends_a_creature(between) and not (is_repeat and label.is_vital and not is_in_brackets):
                run += [] if is_repeat or is_in_brackets else [label]
                continue
        if run:
            yield run
        follows_a_name = text[max(label.start - 2, 0) : label.start].rstrip().endswith((":", "(", "["))
        run = [label] if label.has_figure or follows_a_name or label.text in ("SZ", "AL") else []
    if run:
        yield run


def _depth(text: str) -> int:
    return text.count("(") + text.count("[") - text.count(")") - text.count("]")


def _ends_a_creature(between: str) -> bool:
    """Whether prose, or the next one's name, stands between two labels. A full stop alone may part them."""
    if re.search(r"[)\]]", re.sub(r"[(\[]_*[)\]]", "", between)):
        return True
    ending = SENTENCE_END.search(between + "X")
    if ending and re.search(r"\w", between[ending.end() :]):
        return True
    last_line = between.rstrip().rfind("\n")
    return last_line >= 0 and _NEW_NAME.search(between, last_line) is not None
