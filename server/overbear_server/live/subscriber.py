"""One connection that has joined a stream."""

from overbear_domain.seats import (
    COMMENTATOR,
    GM,
    IN_THE_GALLERY,
    REFEREE,
    THE_COMMENTATOR,
    THE_GM,
    THE_REFEREE,
    Viewer,
)
from overbear_server.access.tokens import Grant
from overbear_server.wire.peer import Peer

_VIEWERS = {"spectator": IN_THE_GALLERY, GM: THE_GM, REFEREE: THE_REFEREE, COMMENTATOR: THE_COMMENTATOR}


class Subscriber:
    __slots__ = ("asks_open", "connection", "grant", "is_dismissed", "viewer", "work_seconds")

    def __init__(self, connection: Peer, grant: Grant) -> None:
        self.connection = connection
        self.grant = grant
        self.viewer = viewer_of(grant.holder)
        self.is_dismissed = False
        self.work_seconds = 0.0
        """How long his latest command has kept the event loop busy."""
        self.asks_open = 0
        """How many answers he owes as a witness."""


def viewer_of(holder: str) -> Viewer:
    """Who holds the token of this link or seat."""
    return _VIEWERS.get(holder) or Viewer("player", holder)
