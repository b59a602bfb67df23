"""Finds the campaigns that have news for their channels. No command or request ever waits for it."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from math import inf

import structlog

from overbear_domain.campaign.model.state import Campaign
from overbear_domain.fight.projection.view import view
from overbear_domain.refusal import Refused
from overbear_domain.seats import SPECTATOR
from overbear_domain.values import Message
from overbear_server.access.tokens import is_campaign
from overbear_server.announcing import messages, news
from overbear_server.announcing.channel import Channel, Channels
from overbear_server.announcing.courier import Courier
from overbear_server.announcing.discord import Discord
from overbear_server.background import Background
from overbear_server.jobs import definitions as jobs
from overbear_server.jobs.pool import Pool, PoolIsFull
from overbear_server.live import registry
from overbear_server.live.campaign_registry import CampaignRegistry
from overbear_server.live.fight_registry import FightRegistry
from overbear_server.live.process_manager import ProcessManager
from overbear_server.store import Store, Unavailable

SWEEP_SECONDS = 600
"""Between two searches of the store, for what a server that has died was waiting to post."""
AGAIN_SECONDS = 5
SECONDS_AFTER_A_FAULT = 60

log = structlog.get_logger()


class Announcer:
    def __init__(
        self,
        api: str,
        base: Callable[[], str | None],
        store: Store,
        campaigns: CampaignRegistry,
        fights: FightRegistry,
        process_manager: ProcessManager,
        pool: Pool,
    ) -> None:
        """`base` gives the address that links begin with, if others can reach it."""
        self._base, self._store, self._pool = base, store, pool
        self._campaigns, self._fights, self._process_manager = campaigns, fights, process_manager
        self._discord = Discord(api)
        self.channels = Channels(store)
        self.courier = Courier(self.channels, self._discord)
        self._due: dict[str, float] = {}
        """When to look at each campaign again, even if nothing happens in it."""
        self._looking: set[str] = set()
        self._in_memory: dict[str, tuple[str, str]] = {}
        """The heads of each campaign in memory and of its fight, at the latest tick."""
        self._swept: dict[str, object] = {}
        """Likewise of each with a channel, at the latest sweep."""

    def link_to(self, campaign: str) -> str | None:
        """It has no token, so it opens only in a browser that has been in that campaign."""
        return (base := self._base()) and f"<{base}/c/{campaign}>"

    def look_soon(self, campaign: str) -> None:
        self._due[campaign] = 0

    async def keep_watch(self, background: Background) -> None:
        background.start(self._keep_sweeping())
        while True:
            await asyncio.sleep(registry.TICK_SECONDS)
            self._notice_changes()
            now = time.time()
            for id in [id for id, due in self._due.items() if due <= now and id not in self._looking]:
                del self._due[id]
                self._looking.add(id)
                background.start(self._look_and_plan(id))

    async def drain(self) -> None:
        """Gives the posts under way a moment to be answered."""
        self.courier.is_stopping = True
        with suppress(TimeoutError):
            async with asyncio.timeout(registry.DRAIN_SECONDS):
                while self.courier.under_way:
                    await asyncio.sleep(0.01)

    async def close(self) -> None:
        await self._discord.close()

    def _notice_changes(self) -> None:
        before, self._in_memory = self._in_memory, {}
        for live in self._campaigns.in_memory():
            if live.timeline.seq and not live.queue.ending:
                fight = self._fights.find(live.state.current or "")
                heads = live.state.hash, fight.fight.hash if fight and fight.timeline.seq else ""
                was = before.get(live.id, ("", ""))
                # A fight that has only left memory has not changed.
                self._in_memory[live.id] = heads = heads[0], heads[1] or was[1]
                if heads != was:
                    self.look_soon(live.id)

    async def _keep_sweeping(self) -> None:
        while True:
            try:
                await self._sweep()
                await asyncio.sleep(SWEEP_SECONDS)
            except Unavailable:
                await asyncio.sleep(AGAIN_SECONDS)

    async def _sweep(self) -> None:
        """One campaign at a time, and only those that have changed, since looking may replay a fight."""
        before, swept = self._swept, {}
        for id in filter(is_campaign, await self._store.streams()):
            if (channel := await self.channels.get(id)) and not channel.is_dead:
                fight = news.latest_begun(channel.told)
                swept[id] = channel, await self._store.head(id), fight and await self._store.head(fight)
                if swept[id] != before.get(id) and id not in self._looking:
                    self._looking.add(id)
                    await self._look_and_plan(id)
        self._swept = dict(swept)

    async def _look_and_plan(self, id: str) -> None:
        try:
            due = await self._look(id)
        except Unavailable:
            due = time.time() + AGAIN_SECONDS
        except Refused as refused:
            due = time.time() + AGAIN_SECONDS if refused.code in ("unavailable", "limit") else inf
            log.debug("a campaign's news must wait", campaign=id, cause=refused.message)
        except Exception:  # One campaign's trouble must not end the sweep of the others.
            due = time.time() + SECONDS_AFTER_A_FAULT
            log.exception("a campaign's news could not be posted", campaign=id)
        finally:
            self._looking.discard(id)
        if due < self._due.get(id, inf):
            self._due[id] = due

    async def _look(self, id: str) -> float:
        """Posts the oldest news, if there is any. Gives the time to look again."""
        if (channel := await self.channels.get(id)) is None or channel.is_dead:
            return inf
        if (free_at := max(self.courier.free_at(channel), channel.retry_at)) > time.time():
            return min(free_at, time.time() + AGAIN_SECONDS) if channel.claimed_until else free_at
        async with self._campaigns.inspect(id) as live:
            await self._process_manager.settle(live)
            campaign = live.state
        for each in news.news_of_fights(campaign):
            if each.key not in channel.told:
                await self.courier.deliver(id, channel, await self._words(id, campaign, each), each.key)
                return 0
        if campaign.current is None or not channel.turn_seconds:
            return inf
        return await self._post_turn(id, channel, campaign.current)

    async def _words(self, id: str, campaign: Campaign, piece: news.FightNews) -> str:
        if piece.kind == "begun":
            return messages.begun(campaign, piece.fight, self.link_to(id))
        return messages.recap(campaign, piece.fight, await self._combatants(piece.fight), self.link_to(id))

    async def _combatants(self, fight: str) -> list[Message]:
        """Of the spectators' report. A fight that is gone or damaged still has its result and receipt."""
        try:
            async with self._fights.inspect(fight) as live:
                commits = live.timeline.packed.copy()
            return list((await self._pool.run(jobs.report, SPECTATOR, commits=commits))["combatants"])
        except Refused as refused:
            if refused.code == "unavailable" or isinstance(refused, PoolIsFull):
                raise
            return []

    async def _post_turn(self, id: str, channel: Channel, fight: str) -> float:
        async with self._fights.inspect(fight) as live:
            # Its bots go first, as a restart may have stopped them half way to a person's turn.
            live.is_in_play = True
            while live.has_bots_to_move and not live.audience:
                await asyncio.sleep(registry.TICK_SECONDS)
            await live.queue.sync()
            if live.fight.status != "playing":
                return inf
            if (due := news.still_since(live.timeline) + channel.turn_seconds) > time.time():
                return due
            if live.has_bots_to_move:
                return time.time() + AGAIN_SECONDS
            shown = view(live.fight, SPECTATOR, live=False)
        if (key := news.turn_key(fight, shown)) in channel.told:
            return inf
        await self.courier.deliver(
            id, channel, messages.turn(shown, news.awaited(shown), self.link_to(id)), key
        )
        return 0
