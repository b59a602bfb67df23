"""Carries the party from a campaign into its fight, and home again.

It keeps no state of its own. It compares the two streams, and sends whichever command of `crossing` is due.
Each of those happens once however often it is sent, so any server can take over from one that died.
"""

import asyncio
from contextlib import suppress

import structlog

from overbear_domain.campaign import crossing
from overbear_domain.campaign.model.state import Campaign
from overbear_domain.refusal import Refused, illegal
from overbear_server.background import Background
from overbear_server.live import registry
from overbear_server.live.campaign import LiveCampaign
from overbear_server.live.campaign_registry import CampaignRegistry
from overbear_server.live.fight import LiveFight
from overbear_server.live.fight_registry import FightRegistry
from overbear_server.live.pictures import PictureShares
from overbear_server.store import Store, Unavailable

REST_SECONDS = 30
"""Before it tries again by itself with a fight that is damaged or missing."""

log = structlog.get_logger()


class ProcessManager:
    def __init__(
        self, store: Store, campaigns: CampaignRegistry, fights: FightRegistry, pictures: PictureShares
    ) -> None:
        self._store, self._campaigns, self._fights = store, campaigns, fights
        self._pictures = pictures
        self._watched: dict[LiveCampaign, LiveFight] = {}
        """The fight under way, kept in memory while its campaign has viewers, so that its finish is seen."""
        self._resting: dict[str, float] = {}
        self._renaming: set[str] = set()

    async def settle(self, campaign: LiveCampaign) -> None:
        """Takes every step that is due. Raises `Unavailable`, or `Refused` if the campaign is unusable."""
        began_before = campaign.settlings_begun
        async with campaign.settling:
            # A crowd that arrives together is served by the first look that begins after it came.
            if campaign.latest_settled <= began_before:
                campaign.settlings_begun += 1
                await self._take_steps(campaign)
                campaign.latest_settled = campaign.settlings_begun

    async def _take_steps(self, campaign: LiveCampaign) -> None:
        tried = None
        while True:
            await campaign.sync()
            if (id := campaign.state.active) is None:
                return
            before = campaign.state.hash
            try:
                if not await self._step(campaign, id):
                    return
            except Refused as refused:
                if refused.code == "unavailable":
                    raise
                # As a rule another server was quicker. If nothing has moved, that was not it.
                if tried == before:
                    log.warning("a campaign waits on its fight", fight=id, cause=refused.message)
                    self._resting[id] = asyncio.get_running_loop().time() + REST_SECONDS
                    return
                tried = before

    async def forget_deleted(self, campaign: LiveCampaign, ids: list[str]) -> None:
        """Tells the campaign of any of these fights that has been deleted."""
        found = await asyncio.gather(*(self._is_deleted(id) for id in ids))
        for id in [id for id, is_deleted in zip(ids, found, strict=True) if is_deleted]:
            try:
                await campaign.queue.execute(crossing.forget(campaign.state, id))
            except Refused as refused:
                if refused.code != "stale":
                    raise

    async def forget_soon(self, campaign: str, fight: str) -> None:
        """If this fails, the GM's next visit to the campaign makes up for it."""
        with suppress(Refused, Unavailable):
            async with self._campaigns.inspect(campaign) as live:
                await self.forget_deleted(live, [fight])

    async def keep_watch(self, background: Background) -> None:
        """For the steps whose own server has died, or lost the store, half way."""
        while True:
            await asyncio.sleep(registry.TICK_SECONDS)
            now = asyncio.get_running_loop().time()
            self._resting = {id: until for id, until in self._resting.items() if until > now}
            for campaign, fight in list(self._watched.items()):
                if not campaign.audience or campaign.state.active != fight.id or fight.queue.ending:
                    self._fights.release(self._watched.pop(campaign))
            for campaign in self._campaigns.in_memory():
                if self._is_due(campaign):
                    background.start(self._settle_unasked(campaign))
            for fight in self._fights.in_memory():
                if fight.id not in self._renaming and _is_misnamed(fight):
                    self._renaming.add(fight.id)
                    background.start(self._rename(fight.id))

    async def _rename(self, id: str) -> None:
        """Tells a campaign what its fight is now called at the table."""
        try:
            async with self._fights.inspect(id, with_past=False) as fight:
                await fight.sync()
                if (campaign := fight.campaign) is not None and _is_misnamed(fight):
                    await campaign.queue.execute(crossing.rename(campaign.state, id, fight.fight))
        except (Refused, Unavailable) as failure:
            log.debug("a fight's new name must wait", fight=id, cause=str(failure))
        finally:
            self._renaming.discard(id)

    def _is_due(self, campaign: LiveCampaign) -> bool:
        id = campaign.state.active
        if id is None or id in self._resting or campaign.settling.locked() or campaign.queue.ending:
            return False
        if _awaits_arrival(campaign.state) or (campaign.audience and campaign not in self._watched):
            return True
        fight = self._fights.find(id)
        return fight is not None and fight.timeline.seq > 0 and _is_owed_a_step(campaign.state, fight)

    async def _settle_unasked(self, campaign: LiveCampaign) -> None:
        if self._campaigns.find(campaign.id) is not campaign:
            return
        self._campaigns.hold(campaign)
        try:
            await self.settle(campaign)
        except (Refused, Unavailable) as failure:
            log.debug("a campaign's next step must wait", campaign=campaign.id, cause=str(failure))
        finally:
            self._campaigns.release(campaign)

    async def _step(self, campaign: LiveCampaign, id: str) -> bool:
        """False if none is due."""
        state = campaign.state
        try:
            async with self._fights.inspect(id, with_past=False) as fight:
                self._watch(campaign, fight)
                if campaign.state is not state:
                    return True
                if (enrolment := fight.membership.campaign) is None or enrolment.id != campaign.id:
                    raise illegal("It was restored to a time before it was in this campaign.")
                if _awaits_arrival(state):
                    await self._send_party(campaign, fight)
                elif not _is_owed_a_step(state, fight):
                    return False
                elif fight.membership.finished:
                    await self._bring_home(campaign, fight)
                else:
                    await fight.queue.execute(crossing.follow_seats(state, id))
        except Refused as refused:
            if refused.code == "not_found" and await self._is_deleted(id):
                await campaign.queue.execute(crossing.forget(state, id))
            elif _awaits_arrival(state) and refused.code != "unavailable":
                await campaign.queue.execute(crossing.call_off(state, id, refused.message))
            else:
                raise
        return True

    async def _send_party(self, campaign: LiveCampaign, fight: LiveFight) -> None:
        state, envelope = campaign.state, crossing.send_party(campaign.timeline, fight.id)
        await self._pictures.carry(crossing.portraits_in(envelope.command["party"]), campaign.id, fight.id)
        seq = await fight.queue.execute(envelope)
        await campaign.queue.execute(crossing.report_arrival(state, fight.id, fight.timeline.at(seq)))

    async def _bring_home(self, campaign: LiveCampaign, fight: LiveFight) -> None:
        await fight.load_past()
        envelope = crossing.bring_home(fight.id, fight.timeline)
        recruits = [sheet for each in envelope.command.get("recruits", ()) for sheet in each.values()]
        portraits = crossing.portraits_in([*envelope.command.get("party", ()), *recruits])
        await self._pictures.carry(portraits, fight.id, campaign.id)
        await campaign.queue.execute(envelope)

    def _watch(self, campaign: LiveCampaign, fight: LiveFight) -> None:
        if campaign.audience and campaign not in self._watched:
            self._fights.hold(fight)
            self._watched[campaign] = fight

    async def _is_deleted(self, id: str) -> bool:
        """One that is merely missing may be about to be restored."""
        return await self._store.secrets(id, deleted=True) is not None


def _awaits_arrival(campaign: Campaign) -> bool:
    """Of the party, or of latecomers."""
    return campaign.active is not None and campaign.fights[campaign.active].awaited is not None


def _is_misnamed(live: LiveFight) -> bool:
    if live.campaign is None or live.timeline.seq == 0 or live.queue.ending:
        return False
    encounter = live.campaign.state.fights.get(live.id)
    return encounter is not None and encounter.is_misnamed(live.fight.game.settings.name)


def _is_owed_a_step(campaign: Campaign, live: LiveFight) -> bool:
    enrolment = live.membership.campaign
    return live.membership.finished or (enrolment is not None and enrolment.followed < campaign.reseated)
