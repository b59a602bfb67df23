"""How far a missile carries, in hexes (H15)."""

import re

from overbear_server.files.rosters.errors import CellError
from overbear_server.files.rosters.values.guesses import Guess, guessed

_FEET_IN_A_HEX = 5  # H14
_FEET_IN = {"'": 1, "f": 1, "y": 3, '"': 10, "m": 3.28, "h": _FEET_IN_A_HEX, "s": _FEET_IN_A_HEX}
_UNIT = r"'|\"|ft|feet|yards?|yds?|m\b|hex(?:es)?|squares?"
_BANDS = re.compile(
    rf"\d{{1,4}}(?: ?(?:{_UNIT})\.?)?(?:(?: ?[/,;-] ?| )\d{{1,4}}(?: ?(?:{_UNIT})\.?)?){{0,2}}"
)
_STATED = re.compile(rf"range:? ({_BANDS.pattern})|(\d{{1,4}}') range")
# The long range of each, which the shorter bands divide in three.
_USUAL = {
    r"long ?bow": 42,
    r"crossbow|quarrel": 48,
    r"(short ?)?bows?\b|arrow": 30,
    r"sling": 30,
    r"javelin": 18,
    r"darts?\b": 9,
    r"(rock|boulder)s?\b": 39,
}


def read_range(text: str, unit: str = "hexes") -> list[int]:
    """`10/20/30`, `50/100/150 ft`, or the long range alone. `unit` is for figures that name none."""
    if not _BANDS.fullmatch(text):
        raise CellError("is not a range. Write its three bands in hexes, as 3/6/9, or add ft.")
    bands = _in_hexes(text, unit)
    if len(bands) == 2:
        return [bands[0], sum(bands) // 2, bands[1]]
    return bands if len(bands) == 3 else _in_thirds(bands[0])


def read_distance(text: str, unit: str = "hexes") -> int:
    if not _BANDS.fullmatch(text) or len(hexes := _in_hexes(text, unit)) > 1:
        raise CellError("has a distance that is unclear. Write it in hexes, or as 20 ft.")
    return hexes[0]


def missile_range(text: str) -> object:
    """What a blow's words say or imply of its range, or None for a blow in melee."""
    if stated := _STATED.search(text):
        bands = read_range(stated[1] or stated[2], "feet")
        doubt = None if len(re.findall(r"\d+", stated[0])) == 3 else "its range, cut into three bands"
        # Nothing is shot at the next hex, so a shorter range is no range.
        return guessed([max(band, 2) for band in bands], doubt) if bands[2] > 2 else None
    long = next((hexes for name, hexes in _USUAL.items() if re.search(rf"\b{name}", text)), None)
    return Guess(_in_thirds(long), "the usual range of such a missile") if long else None


def _in_hexes(text: str, unit: str) -> list[int]:
    named = re.search(_UNIT, text)
    feet = _FEET_IN.get((named[0] if named else unit or "hexes")[0], _FEET_IN_A_HEX)
    return [int(int(figure) * feet / _FEET_IN_A_HEX) for figure in re.findall(r"\d+", text)]


def _in_thirds(long: int) -> list[int]:
    return [max(long // 3, 1), max(long * 2 // 3, 1), long]
