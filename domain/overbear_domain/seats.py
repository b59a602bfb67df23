"""Who can send commands and receive updates. A player's seat has an id of its own, such as `p1`."""

from typing import Literal

from overbear_domain.values import Value

GM = "gm"
BOT = "bot"
SERVER = "server"
LINKS = ("gm", "player", "spectator")


class Viewer(Value):
    role: Literal["gm", "player", "spectator"]
    seat: str | None = None
