"""What only the SQLite store does."""

import resource
from contextlib import contextmanager

import pytest

from overbear_server.store import Location, Unavailable
from tests.server.store.entries import append, entries


@contextmanager
def no_room_to_grow(file):
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (file.stat().st_size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@pytest.fixture
async def store(tmp_path, opened):
    store = await opened(Location("sqlite", str(tmp_path / "fights.sqlite3")))
    await store.create("inn", b"secret", entries(1))
    return store


async def test_a_full_disk_is_not_healthy_until_it_has_room_again(store, tmp_path):
    with no_room_to_grow(tmp_path / "fights.sqlite3-wal"):
        with pytest.raises(Unavailable):
            await append(store, "inn", 2)
        for _ in range(2):
            with pytest.raises(Unavailable):
                await store.ping()
    await store.ping()
    assert await append(store, "inn", 2)


async def test_checking_a_healthy_store_writes_nothing(store, tmp_path):
    log = (tmp_path / "fights.sqlite3-wal").read_bytes()
    await store.ping()
    assert (tmp_path / "fights.sqlite3-wal").read_bytes() == log
