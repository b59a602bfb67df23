"""One server, put together."""

import asyncio
from contextlib import suppress
from pathlib import Path

from overbear_server.handlers.services import Services
from overbear_server.http.listener import Listener
from overbear_server.http.routes import new_app
from overbear_server.settings import Settings
from overbear_server.store import Store, Unavailable
from overbear_server.telemetry.metrics import Metrics
from overbear_server.websocket.session import Session

SHARE_SECONDS = 1
LAST_WRITES_SECONDS = 2


class Server:
    """Runs from its making until `close`. Hand `listener.accept` to the event loop as a protocol factory."""

    def __init__(self, settings: Settings, store: Store, *, counters_file: Path | None = None) -> None:
        services = self._services = Services(settings, store)
        metrics = Metrics(services.counters, counters_file)
        app = new_app(services, metrics)
        self.listener = Listener(settings, services.counters, app, lambda each: Session(each, services))
        services.background.start(services.health.watch())
        services.background.start(services.deleted.keep_erasing())
        services.background.start(services.summaries.keep_renewing())
        services.background.start(services.summaries.keep_sweeping())
        services.background.start(services.process_manager.keep_watch(services.background))
        if services.announcer:
            services.background.start(services.announcer.keep_watch(services.background))
        if counters_file is not None:
            services.background.start(_keep_sharing(metrics))

    async def close(self) -> None:
        """Takes no new request, answers the commands under way, and asks every client to reconnect."""
        services = self._services
        services.is_stopping = True
        await asyncio.gather(services.fights.drain(), services.campaigns.drain())
        await self.listener.close()
        if services.announcer:
            await services.announcer.drain()
        await services.background.stop()
        await self._leave_things_ready()
        if services.announcer:
            await services.announcer.close()
        await services.fights.close()
        await services.campaigns.close()
        await services.pool.close()
        await services.scheduler.aclose()

    async def _leave_things_ready(self) -> None:
        """So that the next server lists and opens these fights at once. It can do without."""
        services = self._services
        if services.counters.store_up:
            with suppress(Unavailable, TimeoutError):
                async with asyncio.timeout(LAST_WRITES_SECONDS):
                    await asyncio.gather(services.fights.save_snapshots(), services.summaries.renew_changed())


async def _keep_sharing(metrics: Metrics) -> None:
    while True:
        metrics.share()
        await asyncio.sleep(SHARE_SECONDS)
