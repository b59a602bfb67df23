"""What all the connections of one server share."""

import asyncio
import hmac
import os
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager

import structlog

from overbear_domain.refusal import Refused
from overbear_server import limits
from overbear_server.access.quota import FightQuota
from overbear_server.access.rate_limits import Throttle
from overbear_server.access.tokens import Grant
from overbear_server.announcing.announcer import Announcer
from overbear_server.background import Background
from overbear_server.jobs.cores import spare_cores
from overbear_server.jobs.forecasts import RunningForecast
from overbear_server.jobs.graph_job import Means
from overbear_server.jobs.graphs import Graphs
from overbear_server.jobs.pool import Pool
from overbear_server.jobs.scheduler import Scheduler
from overbear_server.lists.deleted import DeletedFights
from overbear_server.lists.listing import Listing
from overbear_server.lists.summaries import Summaries
from overbear_server.live.campaign import LiveCampaign
from overbear_server.live.campaign_registry import CampaignRegistry
from overbear_server.live.changes import Changes
from overbear_server.live.fight import LiveFight
from overbear_server.live.fight_registry import FightRegistry
from overbear_server.live.pictures import PictureShares
from overbear_server.live.pipeline import Pipeline
from overbear_server.live.process_manager import ProcessManager
from overbear_server.live.registry import Live, Registry, Verify, verify_link_token
from overbear_server.live.stream import Machinery
from overbear_server.settings import Settings
from overbear_server.store import Store
from overbear_server.telemetry.health import Health
from overbear_server.telemetry.metrics import Counters
from overbear_server.wire.refusals import NO_SUCH_CAMPAIGN, NO_SUCH_FIGHT, WRONG_TOKEN

_TOO_MANY_GUESSES = "There have been too many wrong keys or links from your address. Wait a minute."

log = structlog.get_logger()


class Services:
    def __init__(self, settings: Settings, store: Store) -> None:
        self.settings, self.store = settings, store
        self.counters = Counters()
        self.pictures = PictureShares(store)
        self.background = Background()
        changes = Changes(store.index, self.background)
        machinery = Machinery(store, Pipeline(), self.counters, os.urandom(8).hex(), changes)
        self.campaigns = CampaignRegistry(machinery)
        self.fights = FightRegistry(machinery, self.campaigns, self.pictures)
        self.process_manager = ProcessManager(store, self.campaigns, self.fights, self.pictures)
        self.summaries = Summaries(store, self.fights, self.campaigns, changes)
        self.listing = Listing(store, self.fights, self.summaries)
        self.deleted = DeletedFights(store, self.fights, self.campaigns, self.listing)
        self.quota = FightQuota(store)
        self.health = Health(store, self._store_changed)
        self.pool = Pool()
        self.scheduler = Scheduler(spare_cores(settings.workers))
        self.graphs = Graphs(Means(store, self.fights, self.pool, self.scheduler), self.background)
        self.forecasts: dict[RunningForecast, str] = {}
        """Those under way, oldest first, each with its fight's id."""
        self.announcer: Announcer | None = None
        if api := settings.discord_api:
            sources = store, self.campaigns, self.fights, self.process_manager, self.pool
            self.announcer = Announcer(api, self._shared_base, *sources)
        self.is_stopping = False
        enforced = settings.rate_limit > 0
        self._wrong_keys = Throttle(limits.WRONG_KEYS_A_MINUTE, 60, enforced=enforced)
        self._wrong_tokens = Throttle(limits.WRONG_KEYS_A_MINUTE, 60, enforced=enforced)
        self._new_fights = Throttle(limits.PUBLIC_FIGHTS_AN_HOUR, 3600, enforced=enforced)
        self._jobs = Throttle(limits.JOBS_A_MINUTE, 60, enforced=enforced)

    def check_host_key(self, key: str | None, address: str) -> None:
        """The host may have chosen a weak key, so after too many guesses even the right one must wait."""
        if self._wrong_keys.is_spent(address, _now()):
            raise Refused("limit", _TOO_MANY_GUESSES)
        current = self.settings.current_host_key()
        if not (key and current and hmac.compare_digest(key.encode(), current.encode())):
            if key:
                self._wrong_keys.take(address, _now())
                log.info("wrong host key", address=address)
            raise Refused(
                "forbidden", "That takes the host key, which is in the link that “overbear link” prints."
            )

    def visit(
        self, id: str, token: str, address: str, verify: Verify = verify_link_token, *, with_past: bool = True
    ) -> AbstractAsyncContextManager[tuple[LiveFight, Grant]]:
        return self._visit(self.fights, id, token, address, verify, with_past)

    def visit_campaign(
        self, id: str, token: str, address: str
    ) -> AbstractAsyncContextManager[tuple[LiveCampaign, Grant]]:
        return self._visit(self.campaigns, id, token, address, verify_link_token, with_past=True)

    @asynccontextmanager
    async def _visit(
        self, registry: Registry[Live], id: str, token: str, address: str, verify: Verify, with_past: bool
    ) -> AsyncIterator[tuple[Live, Grant]]:
        """Tokens cannot be guessed, so a right one always passes: a prankster cannot lock out his club."""
        try:
            async with registry.visit(id, token, verify, with_past=with_past) as visit:
                yield visit
        except Refused as refused:
            is_guess = refused.refusal in (WRONG_TOKEN, NO_SUCH_FIGHT, NO_SUCH_CAMPAIGN)
            if is_guess and not self._wrong_tokens.take(address, _now()):
                raise Refused("limit", _TOO_MANY_GUESSES) from None
            raise

    def count_new_fight(self, address: str) -> None:
        if not self._new_fights.take(address, _now()):
            raise Refused("limit", f"One address may make {limits.PUBLIC_FIGHTS_AN_HOUR} fights an hour.")

    def count_job(self, address: str) -> None:
        if not self._jobs.take(address, _now()):
            raise Refused("limit", "That is too many uploads, exports and reports for now. Wait a minute.")

    def _shared_base(self) -> str | None:
        reach = self.settings.current_reach()
        return None if reach.local_only else reach.base

    def _store_changed(self, is_up: bool) -> None:
        self.counters.store_up = is_up
        for registry in (self.fights, self.campaigns):
            registry.announce({"type": "status", "store": "back" if is_up else "away"})


def _now() -> float:
    return asyncio.get_running_loop().time()
