"""How many fights the store holds, which bounds what anyone but the host may add to it."""

import asyncio

from overbear_domain.refusal import Refused
from overbear_server import limits
from overbear_server.access.tokens import family_of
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
                self._fights = len(await self._every_fight())
                self._recount_at = now + RECOUNT_SECONDS
        if self._fights >= limits.PUBLIC_FIGHTS:
            raise Refused(
                "limit", f"This server is full, at {limits.PUBLIC_FIGHTS:,} fights. Its host can make room."
            )
        self._fights += 1

    async def admit_fork(self, id: str) -> None:
        """Raises `Refused` if the fight that it comes from has all the forks that it may."""
        family = [each for each in await self._every_fight() if family_of(each) == family_of(id)]
        if id not in family and len(family) > limits.FORKS:
            raise Refused(
                "limit",
                f"A fight may have {limits.FORKS} forks. A deleted one counts for {limits.DELETED_DAYS} "
                "days, or until the host erases it.",
            )

    async def _every_fight(self) -> list[str]:
        """A deleted fight takes up room until it is erased."""
        return [*await self._store.streams(), *await self._store.deletions()]
