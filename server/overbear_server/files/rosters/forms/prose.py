"""Text as it is pasted from a page: tables, manuals' entries, stat lines and Obsidian blocks, in any mix."""

import csv
import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby

from overbear_server.files.rosters.entries import INVISIBLE, Entry, stat_block
from overbear_server.files.rosters.errors import RosterError, too_many_entries
from overbear_server.files.rosters.forms.found import Found
from overbear_server.files.rosters.forms.labels import labels_in
from overbear_server.files.rosters.forms.layout import Row, is_heading
from overbear_server.files.rosters.forms.manual_entries import manual_entries
from overbear_server.files.rosters.forms.objects import flattened, known_entry
from overbear_server.files.rosters.forms.stat_lines import stat_lines
from overbear_server.files.rosters.forms.tables import table_entries
from overbear_server.files.rosters.forms.text_files import SPLITTERS, Splitter, text_layout
from overbear_server.files.rosters.forms.yaml_files import yaml_documents
from overbear_server.files.rosters.headings import meaning_of
from overbear_server.files.rosters.limits import MAX_ENTRIES, MAX_LINES, MAX_LIST_LENGTH
from overbear_server.files.text import unfenced

_STATBLOCK = re.compile(r"^(?:```|~~~)statblock[ ]*\n(?P<yaml>(?:(?!```|~~~).*\n)*+).*", re.MULTILINE)
_NAMES_HIT_POINTS = re.compile(r"hp|hit|hd|health|life", re.IGNORECASE)
# Labels and figures, as a Japanese keyboard types them.
_FULL_WIDTH = re.compile(r"[\uff21-\uff5a][\uff21-\uff5a]{1,4} ?[\uff10-\uff19]+")
_TITLE_LINES = 5


def prose_entries(text: str, rules: str | None) -> Found:
    """Each reader's lines are emptied before the next reads the text, and so keep their numbers."""
    if text.count("\n") > MAX_LINES:
        raise RosterError(f"A text may have {MAX_LINES:,} lines at most.", code="limit")
    text = "\n".join(line.rstrip(" ") for line in INVISIBLE.sub("", text).split("\n"))
    text = _FULL_WIDTH.sub(lambda letters: unicodedata.normalize("NFKC", letters[0]), text)
    found, text = Found(), f"{text}\n"
    if "statblock" in text:
        found.entries += _obsidian_entries(text)
        text = _STATBLOCK.sub(lambda block: "\n" * block[0].count("\n"), text)
    lines = unfenced(text).split("\n")
    in_tables = set(_table_lines(lines))
    rest = ["" if index in in_tables else line for index, line in enumerate(lines)]
    if any(rest):
        entries, taken = manual_entries(rest)
        for index in taken:
            rest[index] = ""
        found += Found(entries) + stat_lines("\n".join(rest))
    if not found.entries:
        layout = text_layout(lines)
        return table_entries(layout, rules) if layout else found
    if in_tables and (layout := text_layout([line * (at in in_tables) for at, line in enumerate(lines)])):
        found += table_entries(layout, rules)
    found.entries.sort(key=lambda entry: int(entry.place.split()[-1]))
    return found


def _obsidian_entries(text: str) -> Iterator[Entry]:
    line, counted_to = 1, 0
    for count, block in enumerate(_STATBLOCK.finditer(text)):
        if count >= MAX_ENTRIES:
            raise too_many_entries()
        line, counted_to = line + text.count("\n", counted_to, block.start()), block.start()
        place = f"Line {line}"
        try:
            documents = [each for each in yaml_documents(block["yaml"], line + 1) if isinstance(each, dict)]
        except RosterError as error:
            name = re.search(r"^name: *(.*)", block["yaml"], re.MULTILINE)
            entry = stat_block(place, [("Name", name and name[1])], block["yaml"])
            entry.problem = str(error)
            yield entry
        else:
            yield from (known_entry(place, each) or stat_block(place, flattened(each)) for each in documents)


def _table_lines(lines: list[str]) -> Iterator[int]:
    """The paragraphs that have a row of headings, and those after one whose rows are as wide."""
    table: tuple[Splitter, int] | None = None
    for is_filled, group in groupby(range(len(lines)), key=lambda index: bool(lines[index].strip())):
        if is_filled:
            indexes = list(group)
            head = [lines[index][:MAX_LIST_LENGTH] for index in indexes[:_TITLE_LINES]]
            heading = next(filter(None, map(_as_heading, head)), None)
            table = heading or table
            if heading or (table and _continues(head[0], *table)):
                yield from indexes


def _as_heading(line: str) -> tuple[Splitter, int] | None:
    """The way to split this row of headings, and its width."""
    is_sentence = line.rstrip().endswith(".") and line[-9:].islower()
    if not is_sentence and _NAMES_HIT_POINTS.search(line) and not _has_figures(line):
        for split in SPLITTERS:
            cells = _cells(line, split)
            has_names = any((meaning := meaning_of(cell)) and meaning.field == "name" for cell in cells)
            if has_names and is_heading(Row(0, cells)):
                return split, len(cells)
    return None


def _continues(line: str, split: Splitter, width: int) -> bool:
    cells = _cells(line, split)
    return len(cells) == width and not _has_figures(cells[0])


def _has_figures(text: str) -> bool:
    return any(label.has_figure for label in labels_in(text))


def _cells(line: str, split: Splitter) -> list[str]:
    with suppress(csv.Error):
        return [cell.strip() for cell in next(iter(split([line])), ())]
    return []
