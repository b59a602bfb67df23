"""How combatants and sides are marked, the same on every board and in every list."""

from collections.abc import Mapping
from itertools import chain, product
from string import ascii_lowercase, digits
from typing import Any

from rich.text import Text

from overbear_clients.terminal.text import printable

View = Mapping[str, Any]

# A side has brackets as well as a colour, for terminals and eyes without colour.
_SIDES = [("cyan", "()"), ("red", "[]"), ("yellow", "<>"), ("green", "{}"), ("magenta", "||"), ("blue", "::")]


class Tokens:
    def __init__(self, view: View, actor: str | None = None) -> None:
        self._view = view
        self._actor = actor
        self._initials: dict[str, str] = {}
        taken: set[str] = set()
        spare = map("".join, product(digits + ascii_lowercase, repeat=2))
        next(spare)  # Counting starts at 01.
        for id, combatant in view["combatants"].items():
            choices = chain(_initials(combatant["name"]), spare)
            self._initials[id] = next(choice for choice in choices if choice not in taken)
            taken.add(self._initials[id])

    def initials(self, id: str) -> str:
        return self._initials[id]

    def token(self, id: str) -> Text:
        """Four characters wide, such as `(Ca)`."""
        combatant = self._view["combatants"][id]
        colour, brackets = self._marks(combatant["side"])
        emphasis = "dim strike" if combatant["health"] == "down" else "bold"
        style = f"{colour} {emphasis}{' reverse' if id == self._actor else ''}"
        return Text.assemble((f"{brackets[0]}{self._initials[id]}{brackets[1]}", style))

    def name(self, id: str) -> Text:
        combatant = self._view["combatants"][id]
        return Text.assemble((printable(combatant["name"]), self._marks(combatant["side"])[0]))

    def side(self, side: str) -> Text:
        return Text.assemble((printable(side), f"bold {self._marks(side)[0]}"))

    def _marks(self, side: str) -> tuple[str, str]:
        sides = self._view["sides"]
        return _SIDES[sides.index(side) % len(_SIDES) if side in sides else 0]


def _initials(name: str) -> list[str]:
    """Pairs of narrow characters, the best first: `T3` for Thug 3, `Ca` and then `Ci` for Caitlyn."""
    letters = [letter for letter in name if letter.isalnum() and letter < "\u0530"]
    if not letters:
        return []
    first = letters[0].upper()[0]
    last_word = name.split()[-1]
    if last_word.isascii() and last_word.isdigit():
        return [(first + last_word)[-2:]]
    return [first + letter for letter in letters[1:] or "."]
