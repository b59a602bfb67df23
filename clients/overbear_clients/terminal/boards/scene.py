"""What a board is drawn from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from overbear_clients.terminal.menu import Aim, Move
from overbear_clients.terminal.tokens import Tokens, View


@dataclass(frozen=True, slots=True)
class Scene:
    """`focus` is the combatant to keep in sight when the board does not fit in `width` by `height`."""

    view: View
    tokens: Tokens
    focus: str | None
    moves: Sequence[Move]
    width: int
    height: int
    aim: Aim | None = None
    out_of_sight: Sequence[str] = ()
    preview: Mapping[str, Any] = field(default_factory=dict)
    """Of the move that has been aimed, and waits to be chosen."""

    def destinations(self) -> set[str]:
        """The places that the combatant whose turn it is can walk to."""
        commands = (move["command"] for move in self.moves if not move.get("refused"))
        return {command["to"] for command in commands if command["do"] == "move" and command.get("to")}


def window(filled: Sequence[int], focus: int | None, room: int, size: int, margin: int) -> range:
    """At most `room` of the lines 1 to `size`: round all the filled ones if they fit, or else the focus."""
    low, high = min(filled, default=1), max(filled, default=1)
    length = max(min(high - low + 1 + 2 * margin, room, size), 1)
    if high - low >= length:
        low = high = sorted(filled)[len(filled) // 2] if focus is None else focus
    first = min(max((low + high + 1 - length + 1) // 2, 1), size - length + 1)
    return range(first, first + length)
