import pytest

from overbear_server.store import Location
from tests.faults.crowd import Crowd


@pytest.fixture
def two_servers(serve):
    """Starts two servers on the Redis at a URL. All guests share one address, so rate limits are lifted."""
    return lambda url, *flags: [serve("--rate-limit", "0", *flags, redis_url=url) for _ in range(2)]


@pytest.fixture
def nothing_lost(request):
    """Ends the play, records its figures under a fault's name, and checks the promise."""

    async def check(fault: str, crowd: Crowd, store: Location | str) -> None:
        tally = await crowd.tally(Location("redis", store) if isinstance(store, str) else store)
        # pytest-xdist can send only built-in types from a worker.
        request.node.user_properties.append(("tally", (fault, tuple(tally))))
        assert (tally.lost, tally.doubled, tally.disagreeing) == (0, 0, 0), crowd.heard()

    return check
