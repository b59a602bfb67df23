"""How many fights the store holds, which bounds what strangers may add to a public server."""

import asyncio

from overbear_domain.refusal import Refused
from overbear_server import limits
from overbear_server.store import Store

RECOUNT_SECONDS = 10


class FightQuota:
    """Counting looks through the whole store, so between counts it adds up the fights that it admits."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._fights = 0
        self._recount_at = float("-inf")
        self._counting = asyncio.Lock()

    async def admit(self, id: str) -> None:
        """Raises `Refused` if there is no room for that fight. A resend needs none."""
        if await self._store.head(id) is not None:
            return
        async with self._counting:
            if (now := asyncio.get_running_loop().time()) >= self._recount_at:
                self._fights = len(await self._store.streams())
                self._recount_at = now + RECOUNT_SECONDS
        if self._fights >= limits.PUBLIC_FIGHTS:
            raise Refused(
                "limit", f"This server is full, at {limits.PUBLIC_FIGHTS:,} fights. Its host can make room."
            )
        self._fights += 1
