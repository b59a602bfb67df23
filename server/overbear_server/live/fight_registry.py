"""The fights in this server's memory. One that is in a campaign keeps that in memory too."""

import asyncio
from contextlib import suppress

from overbear_domain.campaign import crossing
from overbear_domain.refusal import Refused
from overbear_domain.seats import GM
from overbear_server.access.tokens import FIGHT_ID, Grant
from overbear_server.live.campaign import LiveCampaign
from overbear_server.live.campaign_registry import CampaignRegistry
from overbear_server.live.fight import LiveFight
from overbear_server.live.pictures import PictureShares
from overbear_server.live.registry import Registry
from overbear_server.live.secrets import Secrets
from overbear_server.live.stream import Machinery
from overbear_server.store import Unavailable
from overbear_server.wire.closing import Closing

SECONDS_BETWEEN_SNAPSHOTS = 5
"""Of one fight, while it has viewers."""


class FightRegistry(Registry[LiveFight]):
    noun = "fight"
    id_pattern = FIGHT_ID

    def __init__(self, machinery: Machinery, campaigns: CampaignRegistry, pictures: PictureShares) -> None:
        super().__init__(machinery)
        self._campaigns, self._pictures = campaigns, pictures
        self._busy: set[LiveFight] = set()
        """Those whose past is being checked, or whose snapshot is being saved."""
        self._next_snapshot_at: dict[LiveFight, float] = {}

    def name_of(self, id: str) -> str | None:
        """If that fight is in memory."""
        live = self.find(id)
        return live.fight.game.settings.name if live and live.timeline.seq else None

    async def attach(self, live: LiveFight) -> LiveCampaign | None:
        """Any campaign that it is in, at the store's head. Raises `Refused` if that cannot be had.

        Making a fight the first of a campaign takes three writes, and this makes the second and the third:
        the campaign is created, and the fight notes that it has been.
        """
        if (enrolment := live.membership.campaign) is None:
            return None
        is_founding = enrolment.founded is not None and not enrolment.followed
        if is_founding:
            await live.load_past()
            founding = crossing.found_from(live.id, live.timeline)
            await self._campaigns.create(enrolment.id, live.secrets.sharing_tokens(), founding)
            portraits = crossing.portraits_in(founding.command["first"].get("party", ()))
            await self._pictures.carry(portraits, live.id, enrolment.id)
        async with self._campaigns.inspect(enrolment.id) as campaign:
            if campaign.secrets.tokens != live.secrets.tokens:
                raise Refused("illegal", "This fight's campaign has been replaced by another.")
            if live.campaign is not campaign:
                self._campaigns.hold(campaign)
                self._detach(live)
                live.follow_seating_of(campaign)
        if is_founding:
            with suppress(Refused):
                await live.queue.execute(crossing.follow_seats(campaign.state, live.id))
        return campaign

    async def save_snapshots(self) -> None:
        """Raises `Unavailable`."""
        await asyncio.gather(*(live.save_snapshot() for live in self.in_memory() if live.is_snapshot_due()))

    def _new(self, id: str, secrets: Secrets) -> LiveFight:
        self._machinery.counters.fights += 1
        return LiveFight(id, secrets, self._machinery)

    async def _admit(self, live: LiveFight, grant: Grant) -> None:
        campaign = await self.attach(live)
        await super()._admit(live, grant)
        if campaign is None or campaign.state.has_begun(live.id):
            return
        if grant.holder != GM:
            raise Refused("forbidden", "This fight has not begun. The campaign will say when it does.")
        # Its server died just after creating it, or it was deleted and has been brought back.
        if live.id not in campaign.state.fights:
            with suppress(Refused):
                await campaign.queue.execute(crossing.prepare(campaign.state, live.id, live.fight))

    def _tick(self, live: LiveFight) -> None:
        live.tick()
        if live.audience and live.membership.campaign and (not live.campaign or live.campaign.queue.ending):
            self._background.start(self._attach_under_its_audience(live))
        if live not in self._busy and (self._is_check_due(live) or self._is_snapshot_due(live)):
            self._busy.add(live)
            self._background.start(self._check_and_save(live))

    def _is_check_due(self, live: LiveFight) -> bool:
        """One that is only being listed has neither viewers nor, as a rule, commits past its snapshot."""
        timeline = live.timeline
        is_in_use = bool(live.audience) or timeline.seq > timeline.base
        return timeline.base > 0 and is_in_use and live.queue.ending is None

    def _is_snapshot_due(self, live: LiveFight) -> bool:
        if not live.is_snapshot_due():
            return False
        return not live.audience or self._next_snapshot_at.get(live, 0) <= asyncio.get_running_loop().time()

    async def _check_and_save(self, live: LiveFight) -> None:
        """Replaying the commits before its snapshot finds any damage in them, or in the snapshot."""
        if live not in self._open_streams:
            self._busy.remove(live)
            return
        self.hold(live)
        try:
            with suppress(Refused, Unavailable):
                await live.load_past()
                self._next_snapshot_at[live] = asyncio.get_running_loop().time() + SECONDS_BETWEEN_SNAPSHOTS
                await live.save_snapshot()
        finally:
            self._busy.remove(live)
            self._note_any_ending(live)
            self.release(live)

    async def _attach_under_its_audience(self, live: LiveFight) -> None:
        """It has joined a campaign on another server, or its campaign has been deleted or damaged."""
        self.hold(live)
        try:
            await self.attach(live)
        except (Refused, Unavailable):
            live.audience.dismiss_all(Closing.RESTARTING, "This fight's campaign cannot be reached.")
        finally:
            self.release(live)

    def _dropped(self, live: LiveFight) -> None:
        super()._dropped(live)
        self._machinery.counters.fights -= 1
        self._next_snapshot_at.pop(live, None)
        self._detach(live)

    def _detach(self, live: LiveFight) -> None:
        if (campaign := live.campaign) is not None:
            live.follow_seating_of(None)
            self._campaigns.release(campaign)
