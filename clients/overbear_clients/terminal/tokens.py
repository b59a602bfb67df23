"""How combatants and sides are marked, the same on every board and in every list."""

import re
from collections.abc import Iterable, Mapping
from itertools import chain, product
from string import ascii_lowercase, digits
from typing import Any

from rich.text import Text

from overbear_clients.terminal.text import printable

View = Mapping[str, Any]

# A side has brackets as well as a colour, for terminals and eyes without colour.
_SIDES = [("cyan", "()"), ("red", "[]"), ("yellow", "<>"), ("green", "{}"), ("magenta", "||"), ("blue", "::")]
_PICKED = {
    "blue": "bright_blue",
    "red": "red",
    "green": "green",
    "purple": "magenta",
    "teal": "cyan",
    "gold": "yellow",
    "orange": "dark_orange",
    "pink": "hot_pink",
    "lime": "chartreuse3",
    "grey": "grey58",
}
"""The GM's colours, as a terminal names them."""
_LOOK_ALIKES = str.maketrans("oil", "011")
_NUMBERED = re.compile(r"(.*\S)\s+([0-9]+)")
_OUT = frozenset({"fled", "fallen", "surrendered"})


def is_out(combatant: Mapping[str, Any]) -> bool:
    return combatant["health"] == "down" or not _OUT.isdisjoint(combatant["conditions"])


class Tokens:
    def __init__(self, view: View, actor: str | None = None) -> None:
        self._view = view
        self._actor = actor
        self._initials = _hand_out(view["combatants"])

    def initials(self, id: str) -> str:
        return self._initials[id]

    def token(self, id: str) -> Text:
        """Four characters wide, such as `(Ca)`."""
        combatant = self._view["combatants"][id]
        colour, brackets = self._marks(combatant["side"])
        emphasis = "dim strike" if is_out(combatant) else "bold"
        style = f"{colour} {emphasis}{' reverse' if id == self._actor else ''}"
        return Text.assemble((f"{brackets[0]}{self._initials[id]}{brackets[1]}", style))

    def name(self, id: str) -> Text:
        combatant = self._view["combatants"][id]
        return Text.assemble((printable(combatant["name"]), self._marks(combatant["side"])[0]))

    def side(self, side: str) -> Text:
        return Text.assemble((printable(side), f"bold {self._marks(side)[0]}"))

    def _marks(self, side: str) -> tuple[str, str]:
        sides = self._view["sides"]
        usual, brackets = _SIDES[sides.index(side) % len(_SIDES) if side in sides else 0]
        colour = self._view.get("colours", {}).get(side)
        return _PICKED.get(colour, usual), brackets


def _hand_out(combatants: Mapping[str, Any]) -> dict[str, str]:
    """Two narrow characters each: `Ca` for Caitlyn, `O1` for Orc 1, and then `A1` for Orc archer 1."""
    initials: dict[str, str] = {}
    prefixes: dict[str, str] = {}
    taken: set[str] = set()
    taken_prefixes: set[str] = set()
    spare = map("".join, product(digits[::-1] + ascii_lowercase, repeat=2))
    # The hidden choose last, so that the GM and the players see the same initials.
    for id in sorted(combatants, key=lambda id: bool(combatants[id].get("hidden"))):
        name = combatants[id]["name"]
        if numbered := _NUMBERED.fullmatch(name):
            stem, number = numbered.groups()
            if stem not in prefixes:
                heads = [letter for word in stem.split() for letter in _letters(word)[:1]]
                free = _claim((letter.upper()[0] for letter in heads + _letters(stem)), taken_prefixes)
                prefixes[stem] = free or "#"
            choices = [(prefixes[stem] + number)[-2:]]
        else:
            letters = _letters(name)
            choices = [first.upper()[0] + second for first in letters[:1] for second in letters[1:] or "."]
        initials[id] = _claim(chain(choices, spare), taken) or "??"
    return initials


def _claim(choices: Iterable[str], taken: set[str]) -> str | None:
    """The first choice that could not be mistaken for one already taken, as `01` could for `O1`."""
    for choice in choices:
        if (look := choice.lower().translate(_LOOK_ALIKES)) not in taken:
            taken.add(look)
            return choice
    return None


def _letters(name: str) -> list[str]:
    return [letter for letter in name if letter.isalnum() and letter < "\u0530"]
