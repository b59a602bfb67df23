"""A manual's entries: a name, and then labelled lines or a table of two columns."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from overbear_server.files.rosters.entries import Cell, Entry, cell_text, stat_block
from overbear_server.files.rosters.errors import too_many_entries
from overbear_server.files.rosters.forms.fifth_edition import attack_cells
from overbear_server.files.rosters.forms.labels import FIGURE, labels_in
from overbear_server.files.rosters.forms.text_files import markdown_cells
from overbear_server.files.rosters.forms.titles import title_cells
from overbear_server.files.rosters.headings import meaning_of
from overbear_server.files.rosters.limits import MAX_COLUMNS, MAX_ENTRIES, MAX_LIST_LENGTH
from overbear_server.files.rosters.values.brackets import masked

_VITAL = {"ac", "hit_dice", "hp"}
_OF_A_STAT_LINE = {*_VITAL, "thac0", "damage", "attacks", "morale", "movement"}
_WITHOUT_A_FIGURE = {"size", "saves", "save_as", "morale", "movement", "ecology", "lore"}
_EMPHASIS = re.compile(r"(?<![\d*])\*+|(?<!\w)_+|_+(?!\w)")
_WITH_A_MARK = re.compile(
    r"(?P<label>[^\W\d_][\w ./#%'()-]{0,34}?|[#%][\w ./]{1,20}?) ?(?::|\t|\.{3,}|=|  )\s*(?P<value>.*)"
)
_SIZE_AND_KIND = re.compile(r"(Tiny|Small|Medium|Large|Huge|Gargantuan) \w[^,]*, ", re.IGNORECASE)
_ABILITY = re.compile(r"\b((?:str|int|wis|dex|con|cha)[a-z]*):? (\d\d?(?:/\d\d)?)", re.IGNORECASE)
_COLUMN_GAP = re.compile(r"\t|\S {3,}\S")
_LIKE_A_LABEL = re.compile(r"([^\W\d_]|[#%]).*(?<![,;])")
_UNFINISHED = re.compile(r"^$|(?:[/,+]| or)$")
_SAME_LABEL = "\n"
_LONGEST_TITLE = 60
_LONGEST_WRAP = 4

Pair = tuple[str, str]


@dataclass(slots=True)
class _Block:
    first_line: int
    title: str = ""
    pairs: list[Pair] = field(default_factory=list)
    labels: set[str] = field(default_factory=set)
    """The readings of those that we know, and the words of the others."""
    lines: list[int] = field(default_factory=list)
    prose: list[str] = field(default_factory=list)

    def add(self, number: int, pair: Pair) -> None:
        self.pairs.append(pair)
        self.labels.add(_key(pair[0]))
        self.lines.append(number)

    def go_on(self, words: str) -> None:
        label, value = self.pairs[-1]
        self.pairs[-1] = label, f"{value} {words}".strip()


def manual_entries(lines: Sequence[str]) -> tuple[list[Entry], list[int]]:
    """The entries, and the indexes of the lines that their labels stand on."""
    entries, taken = [], []
    for block in _blocks(lines):
        if len(block.labels & _OF_A_STAT_LINE) + ("name" in block.labels) > 1 and block.labels & _VITAL:
            if not _is_a_broken_stat_line(block, lines):
                entries.append(_entry(block))
                taken += block.lines
            if len(entries) > MAX_ENTRIES:
                raise too_many_entries()
    return entries, taken


def _blocks(lines: Sequence[str]) -> Iterator[_Block]:
    """`gap` holds the lines since the last label."""
    block, gap = _Block(0), list[str]()
    for number, pair in _labelled(lines):
        if pair is None:
            gap.append(lines[number])
            continue
        if pair[0] == _SAME_LABEL:
            block.go_on(pair[1])
            block.lines.append(number)
            continue
        title = _title(gap)
        if _starts_an_entry(block, pair[0], title, is_set_apart=bool(gap) and not gap[0].strip()):
            block.prose += gap[: gap.index(title)] if title else gap
            yield block
            block = _Block(number + 1, title)
            kinds = (_SIZE_AND_KIND.match(_bare(line)) for line in gap[-_LONGEST_WRAP:])
            block.pairs += [("Size", kind[1]) for kind in kinds if kind]
        elif 0 < len(gap) < _LONGEST_WRAP and all(map(str.strip, gap)):
            block.go_on(" ".join(map(_bare, gap)))
        else:
            block.prose += gap
        block.add(number, pair)
        gap = []
    block.prose += gap
    yield block


def _starts_an_entry(block: _Block, label: str, title: str, *, is_set_apart: bool) -> bool:
    """A short line straight after a label may be the rest of its value, and so no title."""
    key, is_heading = _key(label), title.startswith("#")
    if not 0 < len(block.pairs) < MAX_COLUMNS:
        return True
    if key in block.labels and (title or key in _VITAL or key == "name"):
        return True
    if not title or not (is_heading or is_set_apart):
        return False
    # The fifth edition has short lines, such as its abilities, before its last labels.
    is_late = key in ("challenge", "saves") or (meaning_of(label) is None and not is_heading)
    return not (is_late and block.labels & _VITAL)


def _labelled(lines: Sequence[str]) -> Iterator[tuple[int, Pair | None]]:
    """Each line's label and value, if it has them. A value may go on in the line below."""
    numbers = iter(range(len(lines)))
    for number in numbers:
        line, below = lines[number], lines[number + 1 : number + 4]
        if not line.strip():
            yield number, None
        elif line.lstrip().startswith("|"):
            cells = _table_cells(line)
            if len(cells) > 2 and _is_row_of_labels(cells, below):
                yield from ((number + 2, each) for each in zip(cells, _table_cells(below[1]), strict=False))
                next(numbers), next(numbers)
            elif len(cells) == 2 and cells[0] and cells[1].lower() != "value":
                yield number, (cells[0].rstrip(":"), cells[1])
            elif len(cells) == 2 and not cells[0]:
                yield number, ("Name", cells[1])
        else:
            pair = _pair(_bare(line))
            yield number, pair
            if pair and _UNFINISHED.search(pair[1]) and below and not _pair(_bare(below[0])):
                yield next(numbers), (_SAME_LABEL, _bare(below[0]))


def _table_cells(line: str) -> list[str]:
    return markdown_cells(line.strip().removesuffix("|"))


def _is_row_of_labels(cells: list[str], below: Sequence[str]) -> bool:
    has_one_row = [line.lstrip().startswith("|") for line in [*below, ""]][:3] == [True, True, False]
    return has_one_row and bool(meaning_of(cells[0])) and bool(_VITAL.intersection(map(_key, cells)))


def _pair(line: str) -> Pair | None:
    """An unknown label needs its colon, and a known one a colon or a figure. Several values make a table."""
    found = _WITH_A_MARK.match(line)
    if found and not _COLUMN_GAP.search(found["value"]):
        label, value = found["label"], found["value"].rstrip(" ;")
        has_colon = ":" in line[: found.start("value")]
        # In `Save As Fighter: 4` the colon is part of the value.
        if meaning_of(label) or (value and has_colon and not _known_label(label)):
            return label, value
    pair = _known_label(line)
    return None if pair and _COLUMN_GAP.search(line) else pair


def _known_label(line: str) -> Pair | None:
    words = line.split(" ", 3)
    for count in range(min(len(words), 3), 0, -1):
        label, value = " ".join(words[:count]), " ".join(words[count:]).rstrip(" ;")
        if _LIKE_A_LABEL.fullmatch(label) and (meaning := meaning_of(label)):
            is_short = meaning.reading in _WITHOUT_A_FIGURE and len(value) < 40 and not value.endswith(".")
            if FIGURE.match(value) or (is_short and label[0].isupper()):
                return label, value.rstrip(".")
            return (label, "") if not value and not meaning.loose else None
    return None


def _bare(line: str) -> str:
    """Without Markdown's marks."""
    line = line[:MAX_LIST_LENGTH].lstrip(" \t>•").removeprefix("- ").removeprefix("+ ").rstrip("\\ ")
    return (_EMPHASIS.sub("", line) if "*" in line or "_" in line else line).strip()


def _key(label: str) -> str:
    meaning = meaning_of(label)
    if meaning and meaning.unit.startswith("asc"):
        return "aac"
    return meaning.reading if meaning and meaning.reading not in ("ecology", "lore") else label.lower()


def _title(gap: list[str]) -> str:
    """The last of these lines that could be a name."""
    for line in reversed(gap):
        words = _bare(line) if len(line) < 2 * _LONGEST_TITLE else ""
        is_short = 0 < len(words) <= _LONGEST_TITLE and re.search(r"[^\W\d]", words) is not None
        if is_short and not (
            (words.endswith((".", ",", ";")) and line[0] != "#") or _SIZE_AND_KIND.match(words)
        ):
            return line
    return ""


def _is_a_broken_stat_line(block: _Block, lines: Sequence[str]) -> bool:
    """A PDF may start a line with a label too. But then other figures stand in the middle of lines."""
    above = lines[block.first_line - 2] if block.first_line > 1 else ""
    missing = _OF_A_STAT_LINE - block.labels
    return any(
        label.reading in missing and label.has_figure
        for text in [above, *(masked(value) for _, value in block.pairs)]
        for label in labels_in(text)
    )


def _entry(block: _Block) -> Entry:
    title = [] if "name" in block.labels else title_cells(block.title)
    prose = cell_text(" ".join(map(_bare, block.prose[:MAX_COLUMNS])))[:MAX_LIST_LENGTH]
    attacks = [] if "attacks" in block.labels else attack_cells(_actions(block))
    pairs = (each for pair in block.pairs for each in _abilities(pair) or [pair])
    return stat_block(f"Line {block.first_line}", [*title, *pairs, *attacks, Cell("Description", prose)])


def _abilities(pair: Pair) -> list[Pair]:
    """A character's sheet has all six on one line."""
    line = " ".join(pair)
    return _ABILITY.findall(line) if _ABILITY.match(line) and len(_ABILITY.findall(line)) > 2 else []


def _actions(block: _Block) -> list[str]:
    """The fifth edition tells of attacks in prose, where a colon may have passed for a label's."""
    lines = [*map(_bare, block.prose[:MAX_COLUMNS]), *(f"{label}: {value}" for label, value in block.pairs)]
    return [line for line in lines if "attack" in line.lower()]
