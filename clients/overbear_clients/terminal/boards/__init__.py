"""One board for each rule set. A rule set without one is played from the list of combatants."""

from collections.abc import Callable

from rich.console import RenderableType

from overbear_clients.terminal.boards import brawl, hex, shove
from overbear_clients.terminal.boards.scene import Scene

BOARDS: dict[str, Callable[[Scene], RenderableType | None]] = {
    "hex": hex.draw,
    "brawl": brawl.draw,
    "shove": shove.draw,
}
