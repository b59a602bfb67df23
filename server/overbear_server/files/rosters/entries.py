"""One creature as its file gives it. Every form of file comes down to these."""

import html
import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal
from itertools import islice

from msgspec import Struct

from overbear_server.files.rosters.headings import field_of, meaning_of
from overbear_server.files.rosters.limits import MAX_COLUMNS, MAX_LIST_LENGTH

# Terminal colours, byte-order marks, zero-width spaces and control codes, which come along with pasted text.
INVISIBLE = re.compile(
    r"[\ufeff\u200b\xad\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\ud800-\udfff](?:(?<=\x1b)\[[\d;]*m)?"
)
_LINE_BREAK = re.compile(r"(?<=[^/:,;. ]) ?<br ?/?>(?! ?(?:\(|$))", re.IGNORECASE)
SIGNED = re.compile(r"[+-] ?\d+")
_LIKELY = ("name", "hp", "max_hp", "ac", "attacks", "damage", "morale")
_HAS_DICE = re.compile(r"\b\d*d\d")
_TAG = re.compile(r"</?[a-z][^<>]*+>", re.IGNORECASE)


class Cell(Struct, array_like=True):
    heading: str
    text: str
    reading: str = ""
    """How to read it: see `headings.py`. With none, it is for the GM's note."""
    unit: str = ""
    """What the heading or the rest of the file adds, such as `kg` or the base of an ascending AC."""
    decimal_commas: bool = False
    doubt: str = ""
    """Why the form's reader is not sure of it."""

    @property
    def field(self) -> str:
        return field_of(self.reading)


class Entry(Struct, omit_defaults=True):
    place: str
    """Where its owner would look for it, such as `Row 3`."""
    cells: list[Cell]
    is_stat_block: bool = True
    """A stat block's gaps are filled with guesses. A roster's row means just what it says."""
    cell_word: str = "label"
    source: str = ""
    """Its own words, where the cells would not do them justice."""
    problem: str = ""
    """Why it cannot be read at all."""

    def cell(self, reading: str) -> Cell | None:
        return next((cell for cell in self.cells if cell.reading == reading and cell.text), None)

    def text(self, reading: str) -> str:
        return cell.text if (cell := self.cell(reading)) else ""


def stat_block(place: str, labelled: Iterable[tuple[str, object] | Cell], source: str = "") -> Entry:
    """From labels and their values. Of two for one figure, the surer or else the first counts."""
    given = (
        each if isinstance(each, Cell) else labelled_cell(*each) for each in islice(labelled, MAX_COLUMNS)
    )
    cells = [cell for cell in given if cell.text or cell.reading == "name"]
    seen = set()
    for cell in sorted(
        cells, key=lambda cell: (meaning := meaning_of(cell.heading)) is None or meaning.loose
    ):
        cell.reading = "" if cell.reading in seen else cell.reading
        seen.add(cell.reading)
    return Entry(place, cells, source=cell_text(source[:MAX_LIST_LENGTH]))


def labelled_cell(label: str, value: object) -> Cell:
    """One entry cannot bear out a doubtful label as a column can, so `GP: 50` is no weight."""
    cell, meaning = Cell(cell_text(label), plain_text(cell_text(value))), meaning_of(label)
    if meaning and meaning.reading == "attacks" and SIGNED.fullmatch(cell.text):
        cell.reading = "attack_bonus"
    elif cell.heading.lower() == "weapon" and _HAS_DICE.search(cell.text):
        cell.reading = "damage"
    elif (
        meaning
        and meaning.reading not in ("id", "secret")
        and (not meaning.loose or meaning.reading in _LIKELY)
    ):
        cell.reading, cell.unit = meaning.reading, meaning.unit
    return cell


def plain_text(text: str) -> str:
    """Without the HTML that bestiaries keep from the web pages that they were made of."""
    text = text[: MAX_LIST_LENGTH + 1]
    if "<" in text or "&" in text:
        # A very long number in a character reference is more than `unescape` can convert.
        text = re.sub(r"&#\d{9,}", "", _TAG.sub(" ", _LINE_BREAK.sub("; ", text)))
        return cell_text(html.unescape(text))
    return text


def cell_text(value: object) -> str:
    match value:
        case str():
            if value.isascii() and value.isprintable():
                return " ".join(value.split()) if "  " in value else value.strip()
            return unicodedata.normalize("NFC", " ".join(INVISIBLE.sub("", value).split()))
        case None:
            return ""
        case bool():
            return "yes" if value else "no"
        case float() if value.is_integer():
            return f"{value:.0f}"
        case float():
            # 1.234 could be a thousand and more; 1.2340 could not.
            return re.sub(r"(?<=\.\d{3})$", "0", f"{Decimal(repr(value)):f}")
        case list() | tuple():
            return ", ".join(cell_text(item) for item in value)
        case dict():
            return ", ".join(f"{cell_text(key)} {cell_text(item)}" for key, item in value.items())
        case _:
            return cell_text(str(value))
