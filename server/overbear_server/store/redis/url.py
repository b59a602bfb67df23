"""Redis URLs: redis-py's own, plus a list of hosts, a scheme for Sentinel, and others' spellings."""

from typing import Any, Self
from urllib.parse import parse_qs, unquote, urlsplit

from msgspec import Struct
from redis.asyncio.connection import AbstractConnection, Connection, SSLConnection, parse_url
from redis.exceptions import RedisError

from overbear_server.store.protocol import CannotOpen

REDIS_PORT = 6379
SENTINEL_PORT = 26379
_PLACE = frozenset({"host", "port", "path"})
_TRUTHS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}

FIXED_OPTIONS = {
    # One shape of reply, whatever the versions of Redis and redis-py.
    "protocol": 2,
    "decode_responses": False,
    # Our own timer bounds each wait. redis-py's would cut a quiet subscription, and costs a task a write.
    "socket_timeout": None,
    "socket_connect_timeout": None,
    "health_check_interval": 0,
    # A write that is sent again could happen twice.
    "retry_on_timeout": False,
    "retry_on_error": (),
}


class Address(Struct, frozen=True):
    """A host and port, or with no port the path of a Unix socket."""

    host: str
    port: int | None = None

    def __str__(self) -> str:
        if self.port is None:
            return self.host
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


class RedisUrl:
    """Makes the connections that a URL describes. Its text never shows a password."""

    def __init__(self, seeds: list[Address], service: str | None, options: dict[str, Any]) -> None:
        self.seeds = seeds
        self.service = service
        self._connection_class: type[AbstractConnection] = options.pop("connection_class", Connection)
        self._sentinel_options = {
            "username": options.pop("sentinel_username", None),
            "password": options.pop("sentinel_password", None),
            "db": 0,
        }
        self._options = options | FIXED_OPTIONS

    @classmethod
    def parse(cls, url: str) -> Self:
        try:
            parsed = cls._parse(url)
            parsed.connection(parsed.seeds[0])
        except (ValueError, TypeError, LookupError, AttributeError, RedisError):
            # The cause is left out, since it may quote a password that was taken for a port.
            raise CannotOpen(
                "The Redis URL cannot be read. Write redis://[USER:PASSWORD@]HOST:PORT[/DB] (or rediss://, "
                "unix:///PATH, redis+sentinel://HOST:PORT,HOST:PORT/NAME), with the password percent-encoded "
                "and only redis-py's connection options after a ?."
            ) from None
        return parsed

    @classmethod
    def _parse(cls, url: str) -> Self:
        scheme, _, rest = url.partition("://")
        scheme = scheme.lower().replace("valkey", "redis")
        parts = urlsplit(url)
        if not _PLACE.isdisjoint(parse_qs(parts.query)):
            raise ValueError("an address among the options")
        if scheme == "unix":
            if parts.hostname not in (None, "localhost"):
                raise ValueError("a path that is not absolute")
            options: dict[str, Any] = dict(parse_url(url))
            return cls([Address(options.pop("path", ""))], None, options)

        if "@" in parts.path + parts.fragment or "@" in parts.query.partition("=")[0]:
            raise ValueError("a password that is not percent-encoded")
        scheme, sentinel = scheme.removesuffix("+sentinel"), scheme.endswith("+sentinel")
        login, at, hosts = parts.netloc.rpartition("@")
        database = parts.path.strip("/")
        service = None
        if sentinel:
            service, _, database = unquote(database).partition("/")
        if not rest or service == "" or ("," in hosts and not all(hosts.split(","))):
            raise ValueError("a part is missing")

        options = dict(parse_url(f"{scheme}://{login}{at}host/{int(database or 0)}?{parts.query}"))
        del options["host"]
        if _TRUTHS[options.pop("ssl", "no").lower()]:
            options["connection_class"] = SSLConnection
        default_port = SENTINEL_PORT if sentinel else REDIS_PORT
        return cls([_address(host, default_port) for host in hosts.split(",")], service, options)

    def connection(self, address: Address, *, to_sentinel: bool = False) -> AbstractConnection:
        place = (
            {"path": address.host} if address.port is None else {"host": address.host, "port": address.port}
        )
        return self._connection_class(
            **self._options | place | (self._sentinel_options if to_sentinel else {})
        )

    def __str__(self) -> str:
        seeds = ", ".join(map(str, self.seeds))
        return (
            f"Redis at {seeds}" if self.service is None else f"Redis {self.service!r} of Sentinel at {seeds}"
        )


def _address(text: str, default_port: int) -> Address:
    parts = urlsplit(f"//{text}")
    return Address(parts.hostname or "localhost", parts.port or default_port)
