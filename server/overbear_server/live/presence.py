"""Who is at one table, on every server. It is never stored: servers tell each other, and it expires."""

from collections.abc import Callable

import msgspec

from overbear_domain.seats import GM

HEARTBEAT_TICKS = 10
EXPIRY_TICKS = 25


class Attendance(msgspec.Struct, frozen=True):
    online: tuple[str, ...] = ()
    watching: int = 0

    def as_seen_by(self, seat: str | None) -> dict[str, object]:
        return {"online": self.online, "watching": self.watching} if seat == GM else {"online": self.online}


class _Note(msgspec.Struct, frozen=True):
    server: str
    attendance: Attendance = msgspec.field(name="company")
    is_new: bool


class Presence:
    """Ticks once a second, so a crowd arriving costs one note and one message to each seat."""

    def __init__(self, server: str, send_note: Callable[[bytes], None]) -> None:
        self._server, self._send_note = server, send_note
        self._ticks = 0
        self._elsewhere: dict[str, tuple[Attendance, int]] = {}
        self._told: Attendance | None = None
        self._tell_again_at = 0

    def everyone(self, here: Attendance) -> Attendance:
        if not self._elsewhere:
            return here
        everywhere = [here, *(attendance for attendance, _ in self._elsewhere.values())]
        online = sorted({seat for attendance in everywhere for seat in attendance.online})
        return Attendance(tuple(online), sum(attendance.watching for attendance in everywhere))

    def hear(self, packed: bytes) -> None:
        try:
            note = msgspec.msgpack.decode(packed, type=_Note)
        except msgspec.DecodeError:
            return  # A later release may say more than this one understands.
        if note.server != self._server:
            self._elsewhere[note.server] = (note.attendance, self._ticks + EXPIRY_TICKS)
            if note.is_new:
                self._tell_again_at = 0

    def tick(self, here: Attendance) -> None:
        self._ticks += 1
        for server, (_, expiry) in list(self._elsewhere.items()):
            if expiry <= self._ticks:
                del self._elsewhere[server]
        if here != self._told or self._tell_again_at <= self._ticks:
            self._announce(here)

    def depart(self) -> None:
        if self._told not in (None, Attendance()):
            self._announce(Attendance())

    def _announce(self, here: Attendance) -> None:
        self._send_note(msgspec.msgpack.encode(_Note(self._server, here, is_new=self._told is None)))
        self._told, self._tell_again_at = here, self._ticks + HEARTBEAT_TICKS
