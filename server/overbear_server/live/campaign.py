"""One campaign while it is in memory."""

import asyncio
from typing import Any

from overbear_domain.campaign.model.commit import Step
from overbear_domain.campaign.model.state import Campaign
from overbear_domain.campaign.timeline import CampaignTimeline
from overbear_domain.fight.model.membership import Membership
from overbear_server.live.audience import Audience
from overbear_server.live.campaign_aggregate import CampaignAggregate
from overbear_server.live.secrets import Secrets
from overbear_server.live.stored_timeline import StoredTimeline
from overbear_server.live.stream import LiveStream, Machinery
from overbear_server.wire.closing import Closing


class LiveCampaign(LiveStream[Step]):
    def __init__(self, id: str, secrets: Secrets, machinery: Machinery) -> None:
        self.aggregate = CampaignAggregate(self._on_reseating, self._on_reset)
        stored = StoredTimeline(id, secrets.pack(), self.aggregate, machinery.store, machinery.counters)
        super().__init__(stored, secrets, machinery)
        self._store = machinery.store
        self.fight_audiences: list[Audience[Any]] = []
        """Of those of its fights that are in memory, whose tokens are its own."""
        self.settling = asyncio.Lock()
        """The process manager's. Two at once would do no harm, only each step twice."""
        self.settlings_begun = self.latest_settled = 0

    @property
    def timeline(self) -> CampaignTimeline:
        return self.aggregate.timeline

    @property
    def state(self) -> Campaign:
        return self.aggregate.timeline.campaign

    @property
    def membership(self) -> Membership:
        return self.state.membership

    @property
    def device_scope(self) -> str:
        return self.state.device_scope

    @property
    def link_path(self) -> str:
        return f"c/{self.id}"

    async def sync_if_behind(self) -> None:
        """Like `sync`, but as a rule it neither fetches a commit nor waits for the campaign's commands."""
        if await self._store.head(self.id) != self.aggregate.head or self.queue.ending:
            await self.sync()

    def _on_reseating(self) -> None:
        for audience in self.fight_audiences:
            audience.check_tokens()

    def _on_reset(self) -> None:
        """Until it has been read again, nobody can tell whose token holds."""
        for audience in self.fight_audiences:
            audience.dismiss_all(Closing.RESTARTING, "The campaign is being loaded afresh.")
