"""One connection that has joined a stream."""

from overbear_domain.seats import GM, REFEREE, SPECTATOR, THE_GM, THE_REFEREE, Viewer
from overbear_server.access.tokens import Grant
from overbear_server.wire.peer import Peer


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
    return {"spectator": SPECTATOR, GM: THE_GM, REFEREE: THE_REFEREE}.get(holder) or Viewer("player", holder)
