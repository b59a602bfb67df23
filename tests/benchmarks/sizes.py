"""How large each workload is."""

from msgspec import Struct

from tests.support.serving import OVERBEAR

GROWTH = 10
"""Each test of growth sets a size against one so many times larger."""


class Sizes(Struct, frozen=True):
    seconds: float = 4
    tables: int = 100
    spectators: int = 2_000
    commits: int = 1_000
    fights: int = 100
    combatants: int = 20
    repeats: int = 200
    """How often a single request is made, to find its mean cost."""
    share: float = 1
    """How much of each limit on a fight the `limits` workload takes up."""
    scenes: tuple[str, ...] = ()
    """Those of its scenes to play, if not all."""
    program: str = OVERBEAR
    """The `overbear` whose pages are loaded, or whose play-outs are timed beside these."""
