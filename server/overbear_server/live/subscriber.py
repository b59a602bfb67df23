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
from overbear_server.access.tokens import Grant, Seating
from overbear_server.wire.peer import Peer

_VIEWERS = {"spectator": IN_THE_GALLERY, GM: THE_GM, REFEREE: THE_REFEREE, COMMENTATOR: THE_COMMENTATOR}


class Subscriber:
    __slots__ = ("_granted_by", "asks_open", "connection", "grant", "is_dismissed", "viewer", "work_seconds")

    def __init__(self, connection: Peer, grant: Grant) -> None:
        self.connection = connection
        self.grant = grant
        self.viewer = viewer_of(grant.holder)
        self.is_dismissed = False
        self.work_seconds = 0.0
        """How long his latest command has kept the event loop busy."""
        self.asks_open = 0
        """How many answers he owes as a witness."""
        self._granted_by: Seating | None = None

    def has_access(self, seating: Seating) -> bool:
        """He may have left before his link was revoked, so being dismissed is not the only way to lose it."""
        if seating is not self._granted_by:
            self._granted_by = seating if self.grant.holds(seating) else None
        return seating is self._granted_by and not self.is_dismissed


def viewer_of(holder: str) -> Viewer:
    """Who holds the token of this link or seat."""
    return _VIEWERS.get(holder) or Viewer("player", holder)
