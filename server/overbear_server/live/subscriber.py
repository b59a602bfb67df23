"""One connection that has joined a stream."""

from overbear_domain.seats import GM, Viewer
from overbear_server.access.tokens import Grant
from overbear_server.wire.peer import Peer

SPECTATOR = Viewer("spectator")


class Subscriber:
    __slots__ = ("connection", "grant", "is_dismissed", "viewer", "work_seconds")

    def __init__(self, connection: Peer, grant: Grant) -> None:
        self.connection = connection
        self.grant = grant
        self.viewer = viewer_of(grant.holder)
        self.is_dismissed = False
        self.work_seconds = 0.0
        """How long his latest command has kept the event loop busy."""


def viewer_of(holder: str) -> Viewer:
    """Who holds the token of this link or seat."""
    if holder == "spectator":
        return SPECTATOR
    return Viewer("gm", GM) if holder == GM else Viewer("player", holder)
