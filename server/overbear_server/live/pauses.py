"""Long work on the event loop stops now and then, so that no other table waits for it."""

from overbear_domain.fight.model.commit import Step
from overbear_domain.fight.model.events import Undone
from overbear_server import limits

_COMMITS_BETWEEN_PAUSES = 16
_LARGE_COMMIT_BYTES = 8 * limits.KIB
_CROWD = 50


def calls_for_a_pause(step: Step) -> bool:
    """After every few commits, and after any that may be slow to replay.

    It asks no clock, so that a simulated server takes the same course from the same seed.
    """
    return (
        step.commit.seq % _COMMITS_BETWEEN_PAUSES == 0
        or len(step.packed) > _LARGE_COMMIT_BYTES
        or len(step.after.game.combatants) > _CROWD
        or isinstance(step.commit.closed.events[0], Undone)
    )
