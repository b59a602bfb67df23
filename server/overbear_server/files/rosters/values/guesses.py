"""Figures that a reader is not sure of."""

import re
from dataclasses import dataclass

Figures = dict[str, object]
"""Values by the name of their field. Any of them may be a `Guess`."""

KEEP = "keep"
"""Among figures, this key says that the cell holds more than they do, and so belongs in the GM's note."""

# What manuals print where they give no figure.
NO_FIGURE = re.compile(r"nil|none|n/?a|varies|variable|special|(see|as|per|by|immune|can)\b.*")


@dataclass(frozen=True, slots=True)
class Guess:
    value: object
    why: str


def guessed(value: object, why: str | None) -> object:
    return Guess(value, why) if why else value
