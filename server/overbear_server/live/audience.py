"""This server's subscribers to one stream. Each update is encoded once for all who get the same one."""

from collections.abc import Container
from typing import Generic

import msgspec

from overbear_domain.refusal import Refused
from overbear_domain.seats import COMMENTATOR, GALLERY, GM, REFEREE
from overbear_server import limits
from overbear_server.access.tokens import Grant, Seating
from overbear_server.live.aggregate import Aggregate, Step, Updates
from overbear_server.live.pauses import pause
from overbear_server.live.presence import Attendance
from overbear_server.live.subscriber import Subscriber
from overbear_server.wire.closing import Closing
from overbear_server.wire.encodings import Encoding
from overbear_server.wire.peer import Peer

GroupKey = tuple[str | None, Encoding]
"""A viewer's `listener`, and an encoding. All who share both get the same frames."""
Group = dict[Peer, Subscriber]

_SPECTATORS = (GALLERY, None)
"""Those who came by their own link, and those who only watch by the players'."""
_ONLOOKERS = (*_SPECTATORS, REFEREE, COMMENTATOR)

BYTES_AT_ONCE = 4 * limits.MIB
"""An update that comes to more, over all who get it, is sent in slices, between which other tables play."""


class Broadcast(msgspec.Struct, Generic[Step], gc=False):
    """One step's updates, encoded and not yet sent."""

    step: Step
    sender: Subscriber | None
    frames: dict[GroupKey, bytes]
    unencoded: Updates | None = None
    """In place of `frames`, where they are too much work to do at once."""


class Audience(Generic[Step]):
    __slots__ = ("_aggregate", "_checked_seating", "_groups")

    def __init__(self, aggregate: Aggregate[Step]) -> None:
        self._aggregate = aggregate
        self._groups: dict[GroupKey, Group] = {}
        self._checked_seating: Seating | None = None

    def __bool__(self) -> bool:
        return bool(self._groups)

    def admit(self, subscriber: Subscriber) -> None:
        """He gets every update that is sent from now on."""
        seat = subscriber.viewer.seat
        most = limits.SPECTATORS if seat is None else limits.CONNECTIONS_A_SEAT
        if self._count(_SPECTATORS if seat is None else (seat,)) >= most:
            raise Refused("limit", f"This link is already open in {most:,} places.")
        self._groups.setdefault(_key_of(subscriber), {})[subscriber.connection] = subscriber

    def remove(self, subscriber: Subscriber) -> None:
        if self._has(subscriber):
            key = _key_of(subscriber)
            del self._groups[key][subscriber.connection]
            if not self._groups[key]:
                del self._groups[key]

    def prepare(self, step: Step, updates: Updates, sender: Subscriber | None) -> Broadcast[Step]:
        """Encodes the updates of a step that is not stored yet, which leaves `send` only the writing."""
        if updates.on_demand or (frames := self._encode(updates)) is None:
            return Broadcast(step, sender, {}, updates)
        return Broadcast(step, sender, frames)

    async def publish(self, step: Step) -> None:
        """Projects and sends a step that was read from the store."""
        if self._groups:
            await self.send(self.prepare(step, self._project(step), None))

    async def send(self, broadcast: Broadcast[Step]) -> bytes:
        """Writes to everyone but the sender, whose frame is returned to go out with his `ok`."""
        sender, frames = broadcast.sender, broadcast.frames
        if (seating := self._aggregate.seating) is not self._checked_seating:
            self._dismiss_the_revoked(seating, sender)
        held_back = sender.connection if sender else None
        if self._groups.keys() <= frames.keys():
            own_frame = self._write_at_once(frames, held_back)
        else:
            # If they were encoded, someone has joined while the step was being stored.
            updates = broadcast.unencoded or self._project(broadcast.step)
            own_frame = await self._write_in_slices(updates, held_back)
        if self._aggregate.opens_history(broadcast.step):
            reason = f"The GM has opened the whole {self._aggregate.noun} to you."
            for subscriber in self._subscribers():
                if subscriber.viewer.seat != GM:
                    self._dismiss(subscriber, Closing.HISTORY_CHANGED, reason)
        return own_frame

    def announce(self, message: object, seats: Container[str | None] | None = None) -> None:
        """To everyone, unless it names the seats."""
        for (seat, encoding), group in self._groups.items():
            if seats is None or seat in seats:
                _write(group, encoding.frame(message))

    def announce_attendance(self, attendance: Attendance, *, to_players: bool) -> None:
        for (seat, encoding), group in self._groups.items():
            if seat == GM or (to_players and seat not in (*_SPECTATORS, COMMENTATOR)):
                _write(group, encoding.frame({"type": "presence", **attendance.as_seen_by(seat)}))

    def attendance(self) -> Attendance:
        online = sorted({seat for seat, _ in self._groups if seat and seat not in _ONLOOKERS})
        return Attendance(tuple(online), self._count(_SPECTATORS))

    def check_tokens(self) -> None:
        """For when the seating has changed by no commit of this stream."""
        self._dismiss_the_revoked(self._aggregate.seating, None)

    def dismiss_all(self, code: Closing, reason: str) -> None:
        for subscriber in self._subscribers():
            self._dismiss(subscriber, code, reason)

    def _project(self, step: Step) -> Updates:
        projection = self._aggregate.new_projection(step)
        for stage in self._aggregate.projection_stages:
            stage(projection)
        return projection.updates

    def _encode(self, updates: Updates) -> dict[GroupKey, bytes] | None:
        """None if they come to more than can be sent at once."""
        frames = {}
        public: dict[Encoding, bytes] = {}
        room = BYTES_AT_ONCE
        for key, group in self._groups.items():
            seat, encoding = key
            if (update := updates.of(seat)) is not updates.public:
                frame = encoding.frame(update)
            elif encoding in public:
                frame = public[encoding]
            else:
                frame = public[encoding] = encoding.frame(update)
            frames[key] = frame
            if (room := room - len(frame) * len(group)) < 0:
                return None
        return frames

    def _write_at_once(self, frames: dict[GroupKey, bytes], held_back: Peer | None) -> bytes:
        own_frame = b""
        for key, group in self._groups.items():
            frame = frames[key]
            for connection in group:
                if connection is held_back:
                    own_frame = frame
                else:
                    connection.write(frame)
        return own_frame

    async def _write_in_slices(self, updates: Updates, held_back: Peer | None) -> bytes:
        """Whoever joins in a pause has the step in his view already, and so gets no update."""
        own_frame, room = b"", BYTES_AT_ONCE
        for key, members in [(key, list(group.values())) for key, group in self._groups.items()]:
            seat, encoding = key
            if seat in updates.on_demand:
                await pause(after_slow_work=True)
            frame = encoding.frame(updates.of(seat))
            for subscriber in members:
                if subscriber.connection is held_back:
                    own_frame = frame
                elif self._has(subscriber):
                    subscriber.connection.write(frame)
                if (room := room - len(frame)) < 0:
                    room = BYTES_AT_ONCE
                    await pause(after_slow_work=True)
        return own_frame

    def _has(self, subscriber: Subscriber) -> bool:
        return self._groups.get(_key_of(subscriber), {}).get(subscriber.connection) is subscriber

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

    def _count(self, seats: Container[str | None]) -> int:
        return sum(len(group) for (own, _), group in self._groups.items() if own in seats)


def _key_of(subscriber: Subscriber) -> GroupKey:
    return subscriber.viewer.listener, subscriber.connection.encoding


def _write(group: Group, frame: bytes) -> None:
    for connection in group:
        connection.write(frame)
