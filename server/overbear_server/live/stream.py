"""Any stream while it is in memory: its aggregate, command queue, audience, witnesses and presence."""

from functools import partial
from typing import Generic

from msgspec import Struct

from overbear_server.access.tokens import Seating, TokenSigner
from overbear_server.live.aggregate import Step
from overbear_server.live.audience import Audience
from overbear_server.live.changes import Changes
from overbear_server.live.command_queue import CommandQueue
from overbear_server.live.pipeline import Pipeline
from overbear_server.live.presence import Attendance, Presence
from overbear_server.live.secrets import Secrets
from overbear_server.live.stored_timeline import StoredTimeline
from overbear_server.live.witnesses import Witnesses
from overbear_server.store import Head, Store
from overbear_server.telemetry.metrics import Counters


class Machinery(Struct, frozen=True):
    """What all the streams of one server share."""

    store: Store
    pipeline: Pipeline
    counters: Counters
    server_id: str
    changes: Changes


class LiveStream(Generic[Step]):
    """It is also the store's `Follower` for that stream."""

    def __init__(self, timeline: StoredTimeline[Step], secrets: Secrets, machinery: Machinery) -> None:
        id, aggregate = timeline.id, timeline.aggregate
        self.id, self.secrets = id, secrets
        self.signer = TokenSigner(secrets.tokens)
        self.audience = Audience(aggregate)
        self.send_note = partial(machinery.store.send_note, id)
        timeline.before_append = machinery.changes.note
        self.witnesses = Witnesses(machinery.server_id, self.send_note)
        self.queue = CommandQueue(
            timeline, self.audience, self.witnesses, machinery.pipeline, self._read_seating
        )
        self.visitors = 0
        self.presence = Presence(machinery.server_id, self.send_note)
        self._any_aggregate = aggregate
        self._announced = Attendance()

    @property
    def seating(self) -> Seating:
        """What its tokens are derived from."""
        return self._any_aggregate.seating

    @property
    def is_idle(self) -> bool:
        """Whether it may be dropped from memory once it has no visitor."""
        return self.queue.is_idle

    async def sync(self) -> None:
        """Returns once memory has all that any server had acknowledged. Raises `Refused`."""
        await self.queue.sync()

    async def _read_seating(self) -> None:
        """For a stream that borrows its seating. Raises `Refused` or `Unavailable`."""

    async def load_past(self) -> None:
        """Returns once memory has every commit, even if it was opened from a snapshot. Raises `Refused`."""

    def attendance(self) -> Attendance:
        """On every server."""
        return self.presence.everyone(self.audience.attendance())

    def on_head(self, head: Head | None) -> None:
        self.queue.on_head(head)
        self.witnesses.introduce()

    def on_note(self, note: bytes) -> None:
        self.presence.hear(note)
        if (head := self.witnesses.hear(note)) is not None:
            self.queue.on_head(head)

    def tick(self) -> None:
        """Once a second."""
        here = self.audience.attendance()
        self.presence.tick(here)
        self.witnesses.tick()
        if (everyone := self.presence.everyone(here)) != self._announced:
            self.audience.announce_attendance(everyone, to_players=everyone.online != self._announced.online)
            self._announced = everyone
