"""Who can send commands and receive updates. A player's seat has an id of its own, such as `p1`."""

from hashlib import sha256
from typing import Literal

from overbear_domain.values import Value

GM = "gm"
BOT = "bot"
SERVER = "server"
REFEREE = "referee"
"""Sees what the GM sees, but for whispers, and gives no commands."""
COMMENTATOR = "commentator"
"""Sees what spectators see, and speaks to them alone."""
GALLERY = "gallery"
"""All who came by the spectators' link, as those to whom the commentary is addressed."""
COMMENTARY = (COMMENTATOR, GALLERY)
"""Those who hear it, besides the GM and the referee."""
LINKS = ("gm", "player", "spectator")
"""Those that a new fight comes with. The GM asks for a referee's, a commentator's and the sides'."""
_SIDE_LINK = "side"


class Viewer(Value):
    role: Literal["gm", "player", "spectator", "referee", "commentator"]
    seat: str | None = None
    is_in_gallery: bool = False

    @property
    def listener(self) -> str | None:
        """The name under which private talk reaches him."""
        return GALLERY if self.is_in_gallery else self.seat


THE_GM = Viewer("gm", GM)
THE_REFEREE = Viewer("referee", REFEREE)
THE_COMMENTATOR = Viewer("commentator", COMMENTATOR)
SPECTATOR = Viewer("spectator")
"""The public. A player can get all that it gets, so it hears no commentary."""
IN_THE_GALLERY = Viewer("spectator", is_in_gallery=True)


def side_link(side: str) -> str:
    """The name of a side's own link, which must fit in a token."""
    return _SIDE_LINK + sha256(side.encode()).hexdigest()[:12]


def is_side_link(link: str) -> bool:
    return link.startswith(_SIDE_LINK)


def is_invitation(link: str) -> bool:
    """Whether it makes a seat for whoever opens it."""
    return link == "player" or is_side_link(link)
