"""This server's subscribers to one stream. Each update is encoded once for all who get the same one."""

from typing import Generic

from overbear_domain.refusal import Refused
from overbear_domain.seats import GM
from overbear_server import limits
from overbear_server.access.tokens import Grant, Seating
from overbear_server.live.aggregate import Aggregate, Step, Updates
from overbear_server.live.presence import Attendance
from overbear_server.live.subscriber import Subscriber
from overbear_server.wire.closing import Closing
from overbear_server.wire.encodings import Encoding
from overbear_server.wire.peer import Peer

Group = dict[Peer, Subscriber]
"""Those who have one seat, or none, and one encoding."""


class Broadcast(Generic[Step]):
    """One step's updates, not yet sent."""

    __slots__ = ("_frames", "_updates", "sender", "step")

    def __init__(self, step: Step, updates: Updates, sender: Subscriber | None) -> None:
        self.step, self.sender = step, sender
        self._updates = updates
        self._frames: dict[tuple[int, Encoding], bytes] = {}

    def frame(self, seat: str | None, encoding: Encoding) -> bytes:
        update = self._updates.of(seat)
        if (frame := self._frames.get(key := (id(update), encoding))) is None:
            frame = self._frames[key] = encoding.frame(update)
        return frame


class Audience(Generic[Step]):
    def __init__(self, aggregate: Aggregate[Step]) -> None:
        self._aggregate = aggregate
        self._groups: dict[tuple[str | None, Encoding], Group] = {}
        self._checked_seating: Seating | None = None

    def __bool__(self) -> bool:
        return bool(self._groups)

    def admit(self, subscriber: Subscriber) -> None:
        """He gets every update that is sent from now on."""
        seat, connection = subscriber.viewer.seat, subscriber.connection
        most = limits.SPECTATORS if seat is None else limits.CONNECTIONS_A_SEAT
        if self._count(seat) >= most:
            raise Refused("limit", f"This link is already open in {most:,} places.")
        self._groups.setdefault((seat, connection.encoding), {})[connection] = subscriber

    def remove(self, subscriber: Subscriber) -> None:
        key = (subscriber.viewer.seat, subscriber.connection.encoding)
        if self._groups.get(key, {}).get(subscriber.connection) is subscriber:
            del self._groups[key][subscriber.connection]
            if not self._groups[key]:
                del self._groups[key]

    def prepare(self, step: Step, updates: Updates, sender: Subscriber | None) -> Broadcast[Step]:
        """Encodes the updates of a step that is not stored yet, which leaves `send` only the writing."""
        broadcast = Broadcast(step, updates, sender)
        for seat, encoding in self._groups:
            broadcast.frame(seat, encoding)
        return broadcast

    def publish(self, step: Step) -> None:
        """Projects and sends a step that was read from the store."""
        if self._groups:
            projection = self._aggregate.new_projection(step)
            for stage in self._aggregate.projection_stages:
                stage(projection)
            self.send(Broadcast(step, projection.updates, None))

    def send(self, broadcast: Broadcast[Step]) -> bytes:
        """Writes to everyone but the sender, whose frame is returned to go out with his `ok`."""
        sender = broadcast.sender
        if (seating := self._aggregate.seating) is not self._checked_seating:
            self._dismiss_the_revoked(seating, sender)
        held_back = sender.connection if sender else None
        own_frame = b""
        for (seat, encoding), group in self._groups.items():
            frame = broadcast.frame(seat, encoding)
            for connection in group:
                if connection is held_back:
                    own_frame = frame
                else:
                    connection.write(frame)
        if self._aggregate.opens_history(broadcast.step):
            reason = f"The GM has opened the whole {self._aggregate.noun} to you."
            for subscriber in self._subscribers():
                if subscriber.viewer.seat != GM:
                    self._dismiss(subscriber, Closing.HISTORY_CHANGED, reason)
        return own_frame

    def announce(self, message: object) -> None:
        for (_, encoding), group in self._groups.items():
            _write(group, encoding.frame(message))

    def announce_attendance(self, attendance: Attendance, *, to_players: bool) -> None:
        for (seat, encoding), group in self._groups.items():
            if seat == GM or (seat is not None and to_players):
                _write(group, encoding.frame({"type": "presence", **attendance.as_seen_by(seat)}))

    def attendance(self) -> Attendance:
        online = sorted({seat for seat, _ in self._groups if seat is not None})
        return Attendance(tuple(online), self._count(None))

    def dismiss_all(self, code: Closing, reason: str) -> None:
        for subscriber in self._subscribers():
            self._dismiss(subscriber, code, reason)

    def _dismiss_the_revoked(self, seating: Seating, sender: Subscriber | None) -> None:
        """The GM who reissues his own link stays, and is given the new one."""
        self._checked_seating = seating
        verdicts: dict[Grant, bool] = {}
        for subscriber in self._subscribers():
            if subscriber.grant not in verdicts:
                verdicts[subscriber.grant] = subscriber.grant.holds(seating)
            if not verdicts[subscriber.grant] and subscriber is not sender:
                self._dismiss(subscriber, Closing.REVOKED, "The GM has revoked this link.")

    def _dismiss(self, subscriber: Subscriber, code: Closing, reason: str) -> None:
        subscriber.is_dismissed = True
        self.remove(subscriber)
        subscriber.connection.close(code, reason)

    def _subscribers(self) -> list[Subscriber]:
        return [subscriber for group in self._groups.values() for subscriber in group.values()]

    def _count(self, seat: str | None) -> int:
        return sum(len(group) for (own, _), group in self._groups.items() if own == seat)


def _write(group: Group, frame: bytes) -> None:
    for connection in group:
        connection.write(frame)
