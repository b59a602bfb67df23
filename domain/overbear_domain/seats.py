"""Who can send commands and receive updates. A player's seat has an id of its own, such as `p1`."""

from typing import Literal

from overbear_domain.values import Value

GM = "gm"
BOT = "bot"
SERVER = "server"
REFEREE = "referee"
"""Sees what the GM sees, but for whispers, and gives no commands."""
LINKS = ("gm", "player", "spectator")
"""Those that a new fight comes with. The GM asks for a referee's."""


class Viewer(Value):
    role: Literal["gm", "player", "spectator", "referee"]
    seat: str | None = None


THE_GM = Viewer("gm", GM)
THE_REFEREE = Viewer("referee", REFEREE)
SPECTATOR = Viewer("spectator")
