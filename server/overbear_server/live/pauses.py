"""Long work on the event loop stops now and then, so that no other table waits for it."""

import asyncio

from overbear_server import limits

LARGE_COMMIT_BYTES = 8 * limits.KIB
_TURNS_OF_A_COMMAND = 16


async def pause(*, after_slow_work: bool) -> None:
    """A command takes many turns of the event loop, and would otherwise wait for slow work in every one."""
    for _ in range(_TURNS_OF_A_COMMAND if after_slow_work else 1):
        await asyncio.sleep(0)
