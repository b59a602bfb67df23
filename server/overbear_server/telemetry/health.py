"""Whether the store is answering."""

import asyncio
from collections.abc import Callable

import structlog

from overbear_server.store import Store, Unavailable

PROBE_SECONDS = 1

log = structlog.get_logger()


class Health:
    """Calls `on_change` with each change. However many ask at once, the store is pinged once."""

    def __init__(self, store: Store, on_change: Callable[[bool], None]) -> None:
        self.is_up = True
        self._store, self._on_change = store, on_change
        self._probe: asyncio.Task[bool] | None = None
        self._causes: set[str] = set()
        """Those of this outage that are in the log. The first is often only a symptom of a later one."""

    async def check(self) -> bool:
        if self._probe is None or self._probe.done():
            self._probe = asyncio.create_task(self._ping())
        return await asyncio.shield(self._probe)

    async def watch(self) -> None:
        try:
            while True:
                await asyncio.sleep(PROBE_SECONDS)
                await self.check()
        finally:
            if self._probe is not None:
                self._probe.cancel()

    async def _ping(self) -> bool:
        was_up = self.is_up
        try:
            await self._store.ping()
        except Unavailable as error:
            self.is_up = False
            if str(error) not in self._causes:
                self._causes.add(str(error))
                log.error("the store is away", cause=str(error))
        else:
            self.is_up = True
            self._causes.clear()
            if not was_up:
                log.info("the store is back")
        if self.is_up != was_up:
            self._on_change(self.is_up)
        return self.is_up
