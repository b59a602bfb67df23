"""Trying again, with pauses between the attempts."""

import asyncio
import random
import time
from collections.abc import Awaitable, Callable
from contextlib import aclosing
from typing import TypeVar

from overbear_clients.client.connection import TOO_LARGE, Connection
from overbear_clients.client.errors import Disconnected
from overbear_domain import Refused

Answer = TypeVar("Answer")

PATIENCE = 60
FIRST_PAUSE = 0.05
LONGEST_PAUSE = 3.0


class Backoff:
    """The pauses of one outage, which is timed from its first failure."""

    def __init__(self, patience: float | None) -> None:
        self._patience = patience
        self._began: float | None = None
        self._pause = FIRST_PAUSE

    async def pause_or_raise(self, failure: Exception) -> None:
        if self._began is None:
            self._began = time.monotonic()
        if self._patience is not None and time.monotonic() - self._began >= self._patience:
            raise failure
        # The spread keeps a restarted server's clients from all coming back in the same instant.
        await asyncio.sleep(self._pause * random.uniform(0.5, 1))
        self._pause = min(self._pause * 2, LONGEST_PAUSE)


async def once_available(ask: Callable[[], Awaitable[Answer]], patience: float | None) -> Answer:
    """Asks again for as long as the store is away, so `ask` must send the same id each time."""
    backoff = Backoff(patience)
    while True:
        try:
            return await ask()
        except Refused as refusal:
            if refusal.code != "unavailable":
                raise
            await backoff.pause_or_raise(refusal)


async def reconnecting(
    base: str, ask: Callable[[Connection], Awaitable[Answer]], patience: float | None
) -> Answer:
    """Asks again on a new connection when one is lost, so `ask` must send the same id each time."""
    backoff, reached = Backoff(patience), False
    while True:
        try:
            async with aclosing(await Connection.open(base)) as connection:
                reached = True
                return await ask(connection)
        except Disconnected as loss:
            # A server that has never answered is more likely a wrong address than an outage.
            if not reached or loss.code == TOO_LARGE:
                raise
            await backoff.pause_or_raise(loss)
