"""A stream's pictures on Redis: two hashes, in the slot of its log."""

from collections.abc import Awaitable, Callable
from typing import Any

from overbear_server.store.redis import layout
from overbear_server.store.redis.connection import Command

Call = Callable[[str, Command], Awaitable[Any]]


class RedisPictureTables:
    def __init__(self, read: Call, write: Call) -> None:
        self._read, self._write = read, write

    async def put_piece(self, stream: str, name: str, piece: bytes) -> bool:
        return await self._put(stream, "pieces", name, piece)

    async def put_label(self, stream: str, id: str, label: bytes) -> bool:
        return await self._put(stream, "labels", id, label)

    async def drop_pieces(self, stream: str, id: str, names: list[str]) -> None:
        keys = layout.pictures_key(stream, "labels"), layout.pictures_key(stream, "pieces")
        await self._write(stream, ("EVAL", layout.DROP_PIECES, 2, *keys, id, *names))

    async def piece(self, stream: str, name: str) -> bytes | None:
        piece: bytes | None = await self._read(stream, ("HGET", layout.pictures_key(stream, "pieces"), name))
        return piece

    async def labels(self, stream: str, id: str | None, deleted: bool) -> dict[str, bytes]:
        log = layout.deleted_key(stream, "log") if deleted else layout.log_key(stream)
        keys, ids = (log, layout.pictures_key(stream, "labels")), () if id is None else (id,)
        found = await self._read(stream, ("EVAL", layout.LABELS, 2, *keys, *ids))
        return {id.decode(errors="replace"): label for id, label in zip(found[::2], found[1::2], strict=True)}

    async def _put(self, stream: str, part: str, field: str, value: bytes) -> bool:
        keys = layout.log_key(stream), layout.pictures_key(stream, part)
        return bool(await self._write(stream, ("EVAL", layout.PUT_OF_PICTURE, 2, *keys, field, value)))
