"""What stands after a label in a stat line: its value, and whatever has run on from that."""

import re
from collections.abc import Iterator

from overbear_server.files.rosters.entries import Cell, cell_text, labelled_cell
from overbear_server.files.rosters.forms.labels import Label
from overbear_server.files.rosters.values.brackets import masked
from overbear_server.files.rosters.values.dice import DIE

_ONE_FIGURE = ("hp", "ac", "thac0", "str", "dex")
_IN_FIGURES = (*_ONE_FIGURE, "hit_dice", "damage", "attacks", "morale")
_BEFORE_THE_NEXT = re.compile(r"(?: [–—•·/-]| and)$")
# Such as the sword in `hp 17, long sword 1d8`.
_WEAPON = re.compile(rf"(?!each|and )[A-Za-z][a-z' -]{{2,30}} \(?{DIE}")
_BEFORE_A_WEAPON = re.compile(rf"(?<=[\d)\]])(?P<mark>,| [–—-])? (?={_WEAPON.pattern})")
_OTHER_ABILITIES = re.compile(r",? (Co?:? ?\d.*)")
# A scanner takes 1 for l or I, and 0 for O.
_SCANNED = re.compile(r"(?<![^\s/(+–-])(?=[lIOd+–-]*\d)[\dlIOd+–-]+(?![\w'’])")
_AS_FIGURES = str.maketrans("lIO", "110")


def value_cells(label: Label, text: str) -> Iterator[Cell]:
    words = cell_text(re.sub(r"(?<=\d[–-])\n\s*", "", text))
    words = words if label.reading == "hit_dice" else words.replace("**", "")
    # What follows a semicolon is under some label that we do not know.
    cut = len(masked(words).partition(";")[0])
    value, rest = _BEFORE_THE_NEXT.sub("", words[:cut].strip(" ,.|_")), words[cut:].strip(" ,;.|_*")
    if label.text in ("Str", "Dex") and (others := _OTHER_ABILITIES.search(value)):
        value, rest = value[: others.start()], f"{others[1]}; {rest}".strip("; ")
    weapon = _BEFORE_A_WEAPON.search(value)
    if weapon and label.reading in _ONE_FIGURE:
        yield labelled_cell(label.text, value[: weapon.start()])
        yield _weapon(value[weapon.end() :], is_sure=bool(weapon["mark"]))
    else:
        yield _unscanned(labelled_cell(label.text, value))
    if _WEAPON.match(rest):
        words, _, rest = rest.partition("; ")
        yield _weapon(words, is_sure=False)
    if rest:
        yield Cell("Also", rest)


def _weapon(text: str, *, is_sure: bool) -> Cell:
    """It counts only if the line has no damage under a label."""
    return Cell("Weapon", text, "damage", doubt="" if is_sure else "dice that have no label")


def _unscanned(cell: Cell) -> Cell:
    text = _SCANNED.sub(lambda figure: figure[0].translate(_AS_FIGURES), cell.text)
    if text != cell.text and cell.reading in _IN_FIGURES:
        cell.text, cell.doubt = text, f"the text has {cell.text}, with letters for figures"
    return cell
