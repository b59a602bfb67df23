"""This server's viewers of one fight. Each update is encoded once for all who get the same one."""

from overbear_domain.fight.model.membership import GM, Membership
from overbear_domain.fight.model.sight import Viewer
from overbear_domain.fight.projection.updates import Projection
from overbear_domain.fight.stream.step import Step
from overbear_domain.refusal import Refused
from overbear_domain.stages import Stages, complete
from overbear_server import limits
from overbear_server.access.tokens import Grant
from overbear_server.live.presence import Company
from overbear_server.websocket.connection import Connection
from overbear_server.wire.closing import Closing
from overbear_server.wire.encodings import Encoding

SPECTATOR = Viewer("spectator")

Row = dict[Connection, "Subscriber"]
"""Those who have one seat, or none, and one encoding."""

Deliveries = list[tuple[Row, bytes]]


class Subscriber:
    """One joined connection."""

    __slots__ = ("connection", "grant", "is_dismissed", "viewer", "work_seconds")

    def __init__(self, connection: Connection, grant: Grant) -> None:
        self.connection = connection
        self.grant = grant
        self.viewer = viewer_of(grant.holder)
        self.is_dismissed = False
        self.work_seconds = 0.0
        """How long his latest command has kept the event loop busy."""

    def may_act(self, membership: Membership) -> bool:
        """He may have left before his link was revoked, with a command still waiting."""
        return not self.is_dismissed and self.grant.holds(membership)


def viewer_of(holder: str) -> Viewer:
    """Who holds the token of this link or seat."""
    if holder == "spectator":
        return SPECTATOR
    return Viewer("gm", GM) if holder == GM else Viewer("player", holder)


class Audience:
    def __init__(self) -> None:
        self._rows: dict[tuple[str | None, Encoding], Row] = {}
        self._projection = Projection()
        self._prepared: tuple[Step, Deliveries] | None = None

    def __bool__(self) -> bool:
        return bool(self._rows)

    def admit(self, subscriber: Subscriber) -> None:
        """He gets every update that is published from now on."""
        seat = subscriber.viewer.seat
        most = limits.SPECTATORS if seat is None else limits.CONNECTIONS_A_SEAT
        if self._count(seat) >= most:
            raise Refused("limit", f"This link is already open in {most:,} places.")
        self._prepared = None
        self._rows.setdefault((seat, subscriber.connection.encoding), {})[subscriber.connection] = subscriber

    def remove(self, subscriber: Subscriber) -> None:
        place = (subscriber.viewer.seat, subscriber.connection.encoding)
        if self._rows.get(place, {}).get(subscriber.connection) is subscriber:
            del self._rows[place][subscriber.connection]
            if not self._rows[place]:
                del self._rows[place]

    def preparing(self, step: Step) -> Stages[Deliveries]:
        """Encodes a step's updates, and sends nothing.

        Done while the processor's cache still holds the step, this leaves `publish` only the writing.
        """
        deliveries: Deliveries = []
        self._prepared = step, deliveries
        if not self._rows:
            return deliveries
        updates = yield from self._projection.advancing(step)
        public_frames: dict[Encoding, bytes] = {}
        for (seat, encoding), row in self._rows.items():
            if seat == GM:
                frame = encoding.frame(updates.gm)
            elif seat in updates.seats:
                frame = encoding.frame(updates.seats[seat])
            elif not (frame := public_frames.get(encoding, b"")):
                frame = public_frames[encoding] = encoding.frame(updates.public)
            deliveries.append((row, frame))
        return deliveries

    def publish(self, step: Step, sender: Subscriber | None = None) -> bytes:
        """Sends the step to everyone but its sender, whose frame is returned to go out with his `ok`."""
        membership = step.after.membership
        if membership is not step.before.membership:
            self._dismiss_the_revoked(membership, sender)
        if self._prepared is not None and self._prepared[0] is step:
            deliveries = self._prepared[1]
        else:
            deliveries = complete(self.preparing(step))
        self._prepared = None
        held_back = sender.connection if sender else None
        own_frame = b""
        for row, frame in deliveries:
            for connection in row:
                if connection is held_back:
                    own_frame = frame
                else:
                    connection.write(frame)
        if membership.published and not step.before.membership.published:
            for subscriber in self._subscribers():
                if subscriber.viewer.seat != GM:
                    self._dismiss(
                        subscriber, Closing.HISTORY_CHANGED, "The GM has opened the whole fight to you."
                    )
        return own_frame

    def announce(self, message: object) -> None:
        for (_, encoding), row in self._rows.items():
            _send(row, encoding.frame(message))

    def announce_company(self, company: Company, *, to_players: bool) -> None:
        for (seat, encoding), row in self._rows.items():
            if seat == GM or (seat is not None and to_players):
                _send(row, encoding.frame({"type": "presence", **company.as_seen_by(seat)}))

    def company(self) -> Company:
        online = sorted({seat for seat, _ in self._rows if seat is not None})
        return Company(tuple(online), self._count(None))

    def dismiss_all(self, code: Closing, reason: str) -> None:
        for subscriber in self._subscribers():
            self._dismiss(subscriber, code, reason)

    def _dismiss_the_revoked(self, membership: Membership, sender: Subscriber | None) -> None:
        """The GM who reissues his own link stays, and is given the new one."""
        verdicts: dict[Grant, bool] = {}
        for subscriber in self._subscribers():
            if subscriber.grant not in verdicts:
                verdicts[subscriber.grant] = subscriber.grant.holds(membership)
            if not verdicts[subscriber.grant] and subscriber is not sender:
                self._dismiss(subscriber, Closing.REVOKED, "The GM has revoked this link.")

    def _dismiss(self, subscriber: Subscriber, code: Closing, reason: str) -> None:
        subscriber.is_dismissed = True
        self.remove(subscriber)
        subscriber.connection.close(code, reason)

    def _subscribers(self) -> list[Subscriber]:
        return [subscriber for row in self._rows.values() for subscriber in row.values()]

    def _count(self, seat: str | None) -> int:
        return sum(len(row) for (own, _), row in self._rows.items() if own == seat)


def _send(row: Row, frame: bytes) -> None:
    for connection in row:
        connection.write(frame)
