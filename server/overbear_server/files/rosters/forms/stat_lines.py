"""A module's stat lines, such as `Bandits (3): AC 7; HD 1; hp 6, 5, 3`, wherever they stand in its prose."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from overbear_server.files.rosters.entries import Cell, cell_text, stat_block
from overbear_server.files.rosters.errors import quoted, too_many_entries
from overbear_server.files.rosters.forms.found import Found
from overbear_server.files.rosters.forms.titles import title_cells
from overbear_server.files.rosters.headings import meaning_of
from overbear_server.files.rosters.limits import MAX_ENTRIES, MAX_NOTES
from overbear_server.files.rosters.values.brackets import masked

_ANY_CASE = (
    r"aac|ac|hd|hp|thac[0o]|dmg|mv|ml|sz|sv|\#\s?att?k?s?|armou?r\sclass|hit\s(?:dice|points)|saving\sthrows"
    r"|attack\sbonus|no\.?\sof\sattacks|damage/attack|saves?\sas|(?:no\.|number)\sappearing|treasure\stype"
)
# In lower case these are words of the prose.
_CAPITALISED = (
    "Attacks?|Att|Atk|Damage|Dam|Movement|Move|Speed|Morale|Saves?|Size|Weight|Alignment|Str|Dex|Int"
)
_CAPITALS = r"AT|AL|XP|NA|TT|SA|SD|MR|AB|BAB|CR|D(?=:?\s(?!\d+\s?W\s?\d))"
LABEL = re.compile(
    rf"""(?<![\w\#])(?=[a-z\#])(?P<label>{_ANY_CASE}|(?-i:{_CAPITALISED}
        |{_CAPITALISED.upper()}|{_CAPITALS}))(?![a-z])[*_]*[.:=]?[*_]*\s*
      |(?<=[,;])\s?(?=\d{{1,3}}\s?(?:[×x]\s?[a-z][a-z\s]{{0,30}}\(|(?P<points>hp)(?!\s?\d)))""",
    re.IGNORECASE | re.VERBOSE,
)
"""The second kind is no label, but the start of `2 × claw (1d4)` or `4 hp`, which may stand without one."""

_FIGURE = re.compile(r"[+−–-]?\s?[\d½¼]")
_SPELLED_OUT = {"D": "Dmg", "AT": "#AT"}
_VITAL = ("ac", "hit_dice", "hp")
_SENTENCE_END = re.compile(r"(?<!\bvs)(?<!\bft)(?<!\bNo)(?<!\bno)[.!?][*_\"”]*\s+(?=[^a-z\s])")
_NEW_NAME = re.compile(r"[^\W\d][^\n]*(?:[:(–—]|\*\*)[\s*_]*\Z|\n[A-Z][^\d\n;,]*\s\Z")
_LAST_LINE_END = re.compile(r"(?<![/,;+×–-])(?<!\bor)(?<!\bby)(?<!\band) *\n(?! *[a-z(\[/+×–]| *-\d)|\n\s*\n")
_LONGEST_VALUE = 300
_LONGEST_TITLE = 200


@dataclass(frozen=True, slots=True)
class _Label:
    text: str
    reading: str
    start: int
    end: int


def stat_lines(text: str) -> Found:
    found, previous_end, line, counted_to = Found(), 0, 1, 0
    runs = [run for run in _runs(text) if _is_stat_line(text, run) or _mention(text, run, found.notes)]
    if len(runs) > MAX_ENTRIES:
        raise too_many_entries()
    for run, following in zip(runs, [*runs[1:], None], strict=False):
        title_start = _title_start(text, previous_end, run[0].start)
        limit = _title_start(text, run[-1].end, following[0].start) if following else len(text)
        previous_end = _last_value_end(text, run[-1].end, limit)
        line, counted_to = line + text.count("\n", counted_to, title_start), title_start
        title = title_cells(text[title_start : run[0].start], is_prose=True)
        ends = [label.start for label in run[1:]] + [previous_end]
        cells = [
            each
            for label, end in zip(run, ends, strict=True)
            for each in _cells(label, text[label.end : end])
        ]
        source = text[title_start:previous_end] + ")" * text.startswith(")", previous_end)
        found.entries.append(stat_block(f"Line {line}", [*title, *cells], source))
    return found


def _runs(text: str) -> Iterator[list[_Label]]:
    """The labels, in groups that each belong to one creature."""
    run: list[_Label] = []
    for found in LABEL.finditer(text):
        word = cell_text(found["label"] or found["points"] or "Attacks")
        word = _SPELLED_OUT.get(word, word)
        meaning = meaning_of(word)
        label = _Label(word, meaning.reading if meaning else word, found.start(), found.end())
        if label.reading in _VITAL and _is_a_unit(text, label):
            continue
        if run and label.start - run[-1].end <= _LONGEST_VALUE:
            between = masked(text[run[-1].end : label.start])
            is_repeat = any(each.reading == label.reading and each.text != "AAC" != word for each in run)
            if not _ends_a_creature(between) and not (
                is_repeat and _is_vital(text, label) and between[-1:] != "_"
            ):
                if not is_repeat and not _is_in_brackets(between):
                    run.append(label)
                continue
        if run:
            yield run
        run = [label] if _FIGURE.match(text, label.end) or label.reading in ("size", "AL") else []
    if run:
        yield run


def _is_a_unit(text: str, label: _Label) -> bool:
    """As in `HD 1 hp`."""
    return text[max(label.start - 2, 0) : label.start].strip().isdecimal() and not _is_vital(text, label)


def _is_in_brackets(between: str) -> bool:
    return between.count("(") + between.count("[") > between.count(")") + between.count("]")


def _ends_a_creature(between: str) -> bool:
    """Whether prose, or the next one's name, stands between two labels. A full stop alone may part them."""
    if between.count(")") > between.count("("):
        return True
    ending = _SENTENCE_END.search(between + "X")
    if ending and re.search(r"\w", between[ending.end() :]):
        return True
    last_line = between.rstrip().rfind("\n")
    return last_line >= 0 and _NEW_NAME.search(between, last_line) is not None


def _is_vital(text: str, label: _Label) -> bool:
    return label.reading in _VITAL and _FIGURE.match(text, label.end) is not None


def _is_stat_line(text: str, run: list[_Label]) -> bool:
    """Labels that each start a line are a table on its side."""
    is_inline = any(text[max(label.start - 1, 0)] != "\n" and label.start for label in run)
    return len(run) > 1 and is_inline and any(_is_vital(text, label) for label in run)


def _mention(text: str, run: list[_Label], notes: list[str]) -> bool:
    """Tells of hit points or hit dice that stand alone, since a creature was meant. It is no stat line."""
    if len(notes) < MAX_NOTES and run[0].reading in ("hp", "hit_dice") and _is_vital(text, run[0]):
        words = cell_text(text[max(run[0].start - 30, 0) : run[0].end + 12])
        notes.append(f"{quoted(words)} has too few figures to be taken for a combatant.")
    return False


def _title_start(text: str, earliest: int, label_start: int) -> int:
    """The start of the sentence or the line that leads up to a first label."""
    earliest = max(earliest, label_start - _LONGEST_TITLE)
    lead = text[earliest:label_start].rstrip(" \t\n*_:.(–—|-")
    start = max(
        [0, *(found.end() for found in re.finditer(rf"{_SENTENCE_END.pattern}|[;)](?=[,;.]| and )\W*", lead))]
    )
    # A line that starts in lower case, or with the count in brackets, was broken from the one above.
    for found in re.finditer(r"\n(?! *[a-z(])|\n\s*\n|[:;] (?=[^(])", lead):
        start = max(start, found.end())
    return earliest + start


def _last_value_end(text: str, start: int, limit: int) -> int:
    value = masked(text[start : min(limit, start + _LONGEST_VALUE)])
    ends = [found.start() for pattern in (_SENTENCE_END, _LAST_LINE_END) if (found := pattern.search(value))]
    closing = re.sub(r"[(\[]_*[)\]]", lambda found: "_" * len(found[0]), value).find(")")
    return start + min([len(value), *ends, *[closing] * (closing >= 0)])


def _cells(label: _Label, text: str) -> Iterator[tuple[str, object] | Cell]:
    """What follows a semicolon is under some label that we do not know."""
    text = cell_text(
        re.sub(r"(?<=\d[–-])\s*\n\s*", "", text).replace("**", "" if label.reading != "hit_dice" else "**")
    )
    cut = masked(text).find(";")
    value, rest = (text[:cut], text[cut:]) if cut >= 0 else (text, "")
    yield label.text, value.strip(" ,;.|_")
    if rest := rest.strip(" ,;.|_*"):
        yield Cell("Also", rest)
