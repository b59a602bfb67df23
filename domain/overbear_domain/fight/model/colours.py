"""The sides' colours. They are names, so that each client can give them a shade that reads on its ground."""

from collections.abc import Mapping, Sequence
from typing import Literal, get_args

Colour = Literal["blue", "red", "green", "purple", "teal", "gold", "orange", "pink", "lime", "grey"]
COLOURS: tuple[Colour, ...] = get_args(Colour)
_USUAL = COLOURS[:6]
"""Those that the sides have in turn, until the GM picks."""


def colours_of(sides: Sequence[str], picked: Mapping[str, Colour]) -> dict[str, Colour]:
    """One for each of these sides. A side with no pick keeps its usual colour, if that is still free."""
    taken = {picked[side] for side in sides if side in picked}
    usual = {side: _USUAL[place % len(_USUAL)] for place, side in enumerate(sides) if side not in picked}
    spare = (colour for colour in COLOURS if colour not in taken and colour not in usual.values())
    rest = {side: next(spare, colour) if colour in taken else colour for side, colour in usual.items()}
    return {side: picked.get(side) or rest[side] for side in sides}


def merged(*picks: Mapping[str, Colour]) -> dict[str, Colour]:
    """A pick gives way to an earlier one for the same side, or of the same colour."""
    colours: dict[str, Colour] = {}
    for side, colour in (pick for each in picks for pick in each.items()):
        if colour not in colours.values():
            colours.setdefault(side, colour)
    return colours
