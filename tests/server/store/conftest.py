from contextlib import AsyncExitStack

import pytest

from overbear_server.store import Location, Safety, following, open_store
from tests.support.topologies import cluster


@pytest.fixture
async def opened():
    """Opens a store at a location or a Redis URL, and closes it after the test."""

    async def open_one(place, **safety):
        location = Location("redis", place) if isinstance(place, str) else place
        store = await open_store(location, Safety(**safety))
        stores.push_async_callback(store.close)
        return store

    async with AsyncExitStack() as stores:
        yield open_one


@pytest.fixture(scope="session")
def shared_cluster(tmp_path_factory):
    with cluster(tmp_path_factory.mktemp("cluster")) as running:
        yield running


@pytest.fixture
def no_timer(monkeypatch):
    monkeypatch.setattr(following, "RECHECK_SECONDS", 3600)


@pytest.fixture
def quick_timer(monkeypatch):
    monkeypatch.setattr(following, "RECHECK_SECONDS", 0.05)
