"""Long work on the event loop stops now and then, so that no other table waits for it."""

import asyncio

from overbear_domain.fight.model.commit import Step
from overbear_domain.fight.model.events import Undone
from overbear_server import limits

_COMMITS_BETWEEN_PAUSES = 16
LARGE_COMMIT_BYTES = 8 * limits.KIB
_CROWD = 50
_TURNS_OF_A_COMMAND = 16


async def pause(*, after_slow_work: bool) -> None:
    """A command takes many turns of the event loop, and would otherwise wait for slow work in every one."""
    for _ in range(_TURNS_OF_A_COMMAND if after_slow_work else 1):
        await asyncio.sleep(0)


def calls_for_a_pause(step: Step) -> bool:
    """After every few commits, and after any that may be slow to replay.

    It asks no clock, so that a simulated server takes the same course from the same seed.
    """
    return (
        step.commit.seq % _COMMITS_BETWEEN_PAUSES == 0
        or len(step.packed) > LARGE_COMMIT_BYTES
        or len(step.after.game.combatants) > _CROWD
        or isinstance(step.commit.closed.events[0], Undone)
    )
