"""A stream's named values on Redis: one hash, in the slot of its log."""

from typing import Any

from overbear_server.store.redis import layout
from overbear_server.store.redis.connection import Command
from overbear_server.store.redis.pictures import Call


class RedisValues:
    def __init__(self, read: Call, write: Call) -> None:
        self._read, self._write = read, write

    async def get(self, stream: str, name: str) -> bytes | None:
        value: bytes | None = await self._read(stream, _script(layout.GET_VALUE, stream, name))
        return value

    async def put(self, stream: str, name: str, value: bytes | None) -> bool:
        return bool(await self._write(stream, _script(layout.SET_VALUE, stream, name, *_optional(value))))

    async def compare_and_set(
        self, stream: str, name: str, expected: bytes | None, value: bytes | None
    ) -> bool:
        script = _script(layout.SET_VALUE, stream, name, *_optional(value), *_optional(expected))
        return bool(await self._write(stream, script))


def _script(script: bytes, stream: str, *arguments: Any) -> Command:
    return "EVAL", script, 2, layout.log_key(stream), layout.values_key(stream), *arguments


def _optional(value: bytes | None) -> tuple[int, bytes]:
    return int(value is not None), value or b""
