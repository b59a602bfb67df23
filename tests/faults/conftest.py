import pytest

from overbear_server.store import Location
from tests.faults.workload import Workload


@pytest.fixture
def two_servers(serve):
    """Starts two servers on the Redis at a URL. All clients share one address, so rate limits are lifted."""
    return lambda url, *flags: [serve("--rate-limit", "0", *flags, redis_url=url) for _ in range(2)]


@pytest.fixture
def nothing_lost(request):
    """Ends the play, records its figures under a fault's name, and checks the promise."""

    async def check(fault: str, workload: Workload, store: Location | str) -> None:
        counts = await workload.finish(Location("redis", store) if isinstance(store, str) else store)
        # pytest-xdist can send only built-in types from a worker.
        request.node.user_properties.append(("counts", (fault, tuple(counts))))
        assert (counts.lost, counts.doubled, counts.disagreeing) == (0, 0, 0), workload.heard()

    return check
