"""One fight while it is in memory: its aggregate, command queue, audience, witnesses, presence and bots."""

from functools import partial

from overbear_domain.fight.model.state import Fight
from overbear_domain.timeline import Timeline
from overbear_server.access.tokens import TokenSigner
from overbear_server.live.audience import Audience
from overbear_server.live.bots import Bots
from overbear_server.live.command_queue import CommandQueue
from overbear_server.live.fight_aggregate import FightAggregate
from overbear_server.live.pipeline import Pipeline
from overbear_server.live.pointing import Pointing
from overbear_server.live.presence import Attendance, Presence
from overbear_server.live.secrets import Secrets
from overbear_server.live.stored_timeline import StoredTimeline
from overbear_server.live.witnesses import Witnesses
from overbear_server.store import Head, Store
from overbear_server.telemetry.metrics import Counters


class LiveFight:
    """It is also the store's `Follower` for that fight."""

    def __init__(
        self, id: str, secrets: Secrets, store: Store, pipeline: Pipeline, counters: Counters, server_id: str
    ) -> None:
        self.id, self.secrets = id, secrets
        self.signer = TokenSigner(secrets.tokens)
        self._aggregate = FightAggregate(secrets)
        self.audience = Audience(self._aggregate)
        timeline = StoredTimeline(id, secrets.pack(), self._aggregate, store, counters)
        self.witnesses = Witnesses(server_id, partial(store.send_note, id))
        self.queue = CommandQueue(timeline, self.audience, self.witnesses, pipeline)
        self.visitors = 0
        self.presence = Presence(server_id, partial(store.send_note, id))
        self.pointing = Pointing(self.audience, partial(store.send_note, id))
        self._bots = Bots(id, self._aggregate, self.queue)
        self._announced = Attendance()

    @property
    def timeline(self) -> Timeline:
        return self._aggregate.timeline

    @property
    def fight(self) -> Fight:
        return self._aggregate.timeline.fight

    def attendance(self) -> Attendance:
        """On every server."""
        return self.presence.everyone(self.audience.attendance())

    def on_head(self, head: Head | None) -> None:
        self.queue.on_head(head)
        self.witnesses.introduce()

    def on_note(self, note: bytes) -> None:
        self.presence.hear(note)
        self.pointing.hear(note)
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
        if self.audience:
            self._bots.tick()
