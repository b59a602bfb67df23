"""One fight while it is in memory, with its bots and any campaign that it is in."""

from overbear_domain.fight.model.commit import Step
from overbear_domain.fight.model.membership import Membership
from overbear_domain.fight.model.state import Fight
from overbear_domain.timeline import Timeline
from overbear_server.live.bots import Bots
from overbear_server.live.campaign import LiveCampaign
from overbear_server.live.fight_aggregate import FightAggregate
from overbear_server.live.pointing import Pointing
from overbear_server.live.secrets import Secrets
from overbear_server.live.stored_fight import StoredFight
from overbear_server.live.stream import LiveStream, Machinery
from overbear_server.wire.refusals import STORE_AWAY, raised


class LiveFight(LiveStream[Step]):
    def __init__(self, id: str, secrets: Secrets, machinery: Machinery) -> None:
        self._aggregate = FightAggregate(secrets)
        self._stored = StoredFight(id, secrets, self._aggregate, machinery)
        super().__init__(self._stored, secrets, machinery)
        self.campaign: LiveCampaign | None = None
        self.pointing = Pointing(self.audience, self.send_note)
        self.is_in_play = False
        """Whether somebody has joined it since it was loaded. Being listed or exported sets no bot going."""
        self._bots = Bots(id, self._aggregate, self.queue)

    @property
    def timeline(self) -> Timeline:
        return self._aggregate.timeline

    @property
    def fight(self) -> Fight:
        return self._aggregate.timeline.fight

    @property
    def membership(self) -> Membership:
        """Its own. In a campaign, `seating` is the campaign's."""
        return self.fight.membership

    @property
    def device_scope(self) -> str:
        """An import keeps its original's id, and so knows the same browsers."""
        return self.fight.id

    @property
    def link_path(self) -> str:
        """Where its invitations lead."""
        return self.campaign.link_path if self.campaign else f"f/{self.id}"

    @property
    def has_bots_to_move(self) -> bool:
        return self.is_in_play and self._bots.keep_someone_waiting

    @property
    def is_idle(self) -> bool:
        return super().is_idle and not self.has_bots_to_move

    def follow_seating_of(self, campaign: LiveCampaign | None) -> None:
        """From now on its tokens are that campaign's. None lets the campaign go."""
        if self.campaign is not None:
            self.campaign.fight_audiences.remove(self.audience)
        self.campaign, self._aggregate.campaign = campaign, campaign.aggregate if campaign else None
        if campaign is not None:
            campaign.fight_audiences.append(self.audience)
            self.audience.check_tokens()

    async def sync(self) -> None:
        await self.queue.sync()
        if self._aggregate.borrows_seating:
            await self._read_seating()

    async def _read_seating(self) -> None:
        if self.campaign is None:
            # It has just been made the first of a campaign, which the registry attaches within a second.
            raise raised(STORE_AWAY)
        await self.campaign.sync_if_behind()

    async def load_past(self, through: int | None = None) -> None:
        timeline = self.timeline
        await self._stored.load_past(through)
        if self._stored.failure is not None or self.timeline is not timeline:
            # This ends a fight that is damaged, and replays one whose snapshot is wrong.
            await self.queue.sync()

    async def timeline_of(self, after: int, through: int) -> Timeline:
        """One that has these commits, as soon as there is one. It may end before the head."""
        if after < self.timeline.base:
            await self.load_past(through if through < self.timeline.base else None)
        return self._stored.past if after < self.timeline.base else self.timeline

    def is_snapshot_due(self) -> bool:
        is_due = self._stored.snapshots.is_due(self.timeline, is_in_play=bool(self.audience))
        return is_due and self._stored.has_caught_up and self.queue.ending is None

    async def save_snapshot(self) -> None:
        """If one is due. Raises `Unavailable`."""
        if self.is_snapshot_due():
            await self._stored.snapshots.save(self.timeline)

    def on_note(self, note: bytes) -> None:
        super().on_note(note)
        self.pointing.hear(note)

    def tick(self) -> None:
        super().tick()
        if self.audience or self.has_bots_to_move:
            self._bots.tick()
