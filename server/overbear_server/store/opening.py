"""From a location to an open store."""

from pathlib import Path
from typing import assert_never

from overbear_server.store.protocol import CannotOpen, Location, Store
from overbear_server.store.redis.store import RedisStore
from overbear_server.store.redis.url import RedisUrl
from overbear_server.store.sqlite import SqliteStore


async def open_store(location: Location, *, replicas: int = 0) -> Store:
    """Connect to a store. With `replicas`, nothing counts as stored until that many of them have it."""
    match location.kind:
        case "redis":
            return await RedisStore.open(location.address, replicas)
        case "sqlite":
            if replicas:
                raise CannotOpen("SQLite has no replicas to wait for. Give --redis-url, or do not wait.")
            return SqliteStore(Path(location.address))
        case _:
            assert_never(location.kind)


def describe_location(location: Location) -> str:
    """Such as "Redis at 10.0.0.5:6379", and never with a password."""
    if location.kind == "redis":
        return str(RedisUrl.parse(location.address))
    return f"SQLite at {location.address}"
