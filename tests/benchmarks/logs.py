"""Fights that are played in this process, and then put in a store."""

import asyncio
import os
from collections.abc import Iterable

from overbear_domain.log.envelope import CommandEnvelope
from overbear_domain.seats import GM, SERVER
from overbear_domain.timeline import Timeline
from overbear_server.access.tokens import TokenSigner, fight_id
from overbear_server.lists.summaries import for_each
from overbear_server.live.creation import extend
from overbear_server.live.secrets import Secrets
from overbear_server.store import Location, open_store
from tests.benchmarks.sockets import Message


class Log:
    def __init__(self, rules: str, commands: Iterable[Message], options: Message | None = None) -> None:
        self.id = fight_id(os.urandom(16), "benchmark")
        self.timeline = Timeline()
        self._secrets = Secrets.fresh()
        self._entries = []
        self.add({"do": "create", "fight": self.id, "rules": rules, "options": options}, SERVER)
        for command in commands:
            self.add(command)

    @property
    def gm_token(self) -> str:
        return TokenSigner(self._secrets.tokens).token(self.timeline.fight.membership, GM)

    def add(self, command: Message, seat: str = GM) -> None:
        self._entries.append(
            extend(self.timeline, CommandEnvelope(seat, os.urandom(12).hex(), command), self._secrets)
        )

    def store(self, redis_url: str, copies: int = 1) -> None:
        """Each further copy has an id of its own."""
        ids = [self.id, *(fight_id(os.urandom(16), "benchmark") for _ in range(copies - 1))]
        asyncio.run(self._store(redis_url, ids))

    async def _store(self, redis_url: str, ids: list[str]) -> None:
        store = await open_store(Location("redis", redis_url))
        try:
            await for_each(lambda id: store.create(id, self._secrets.pack(), self._entries), ids)
        finally:
            await store.close()
