"""From a location to an open store."""

from pathlib import Path
from typing import assert_never

from overbear_server.store.protocol import CannotOpen, Location, Safety, Store
from overbear_server.store.redis.store import RedisStore
from overbear_server.store.redis.url import RedisUrl
from overbear_server.store.sqlite import SqliteStore


async def open_store(location: Location, safety: Safety | None = None) -> Store:
    """Connect to a store. Raises `CannotOpen`, also for one that is less safe than `safety` allows."""
    safety = safety or Safety()
    match location.kind:
        case "redis":
            return await RedisStore.open(location, safety)
        case "sqlite":
            if safety.replicas:
                raise CannotOpen("SQLite has no replicas to wait for. Give --redis-url, or do not wait.")
            return SqliteStore(Path(location.address))
        case _:
            assert_never(location.kind)


def describe_location(location: Location) -> str:
    """Such as "Redis at 10.0.0.5:6379", and never with a password."""
    if location.kind == "redis":
        return str(RedisUrl.parse(location.address))
    return f"SQLite at {location.address}"
