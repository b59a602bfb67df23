"""A stream's pictures, in any store. Each is kept in small pieces, so that no call holds up an append."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Literal, Protocol

import msgspec
from msgspec import Struct

PIECE_BYTES = 256 * 1024
PIECES_AT_ONCE = 2
"""However many people fetch a map, other calls wait behind no more than this."""

Size = Literal["small", "full"]


class Label(Struct, frozen=True):
    """What is known of a picture without reading it."""

    owner: str
    """Whose share of the stream's room it takes."""
    salt: str
    small: int
    full: int
    """The bytes of each size."""


class Picture(Struct, frozen=True):
    id: str
    owner: str
    salt: str
    small: bytes
    full: bytes

    @property
    def label(self) -> Label:
        return Label(self.owner, self.salt, len(self.small), len(self.full))


class PieceLost(Exception):
    """Its stream was erased while it was being read, or the store is damaged."""


class PictureTables(Protocol):
    """What each store provides. A write does nothing, and gives False, unless the stream exists."""

    async def put_piece(self, stream: str, name: str, piece: bytes) -> bool: ...

    async def put_label(self, stream: str, id: str, label: bytes) -> bool: ...

    async def drop_pieces(self, stream: str, id: str, names: list[str]) -> None:
        """Unless that picture has a label."""

    async def piece(self, stream: str, name: str) -> bytes | None: ...

    async def labels(self, stream: str, id: str | None, deleted: bool) -> dict[str, bytes]:
        """By id: that one's, or with None all."""


class Pictures:
    """A picture exists once it has a label, which is written last. Every call may raise `Unavailable`."""

    def __init__(self, tables: PictureTables) -> None:
        self._tables = tables
        self._turn = asyncio.Semaphore(PIECES_AT_ONCE)

    async def add(self, stream: str, picture: Picture) -> bool:
        """True once it is on disk; False if there is no such stream. To add it again does no harm."""
        written = []
        try:
            for size, content in (("small", picture.small), ("full", picture.full)):
                for start in range(0, len(content), PIECE_BYTES):
                    written.append(name := _name(picture.id, size, start))
                    async with self._turn:
                        if not await self._tables.put_piece(
                            stream, name, content[start : start + PIECE_BYTES]
                        ):
                            return False
        except Exception:
            with suppress(Exception):  # They may be what has filled the store.
                await self._tables.drop_pieces(stream, picture.id, written)
            raise
        return await self._tables.put_label(stream, picture.id, msgspec.msgpack.encode(picture.label))

    async def labels(self, stream: str, *, deleted: bool = False) -> dict[str, Label]:
        return _decoded(await self._tables.labels(stream, None, deleted))

    async def label(self, stream: str, id: str) -> Label | None:
        return _decoded(await self._tables.labels(stream, id, False)).get(id)

    async def pieces(self, stream: str, id: str, size: Size, length: int) -> AsyncIterator[bytes]:
        """`length` is from its label. Raises `PieceLost`."""
        for start in range(0, length, PIECE_BYTES):
            async with self._turn:
                piece = await self._tables.piece(stream, _name(id, size, start))
            if piece is None:
                raise PieceLost(f"A piece of a picture of {stream} is missing.")
            yield piece

    async def read(self, stream: str, id: str, label: Label) -> Picture | None:
        """None if it is not all there."""
        try:
            small = [piece async for piece in self.pieces(stream, id, "small", label.small)]
            full = [piece async for piece in self.pieces(stream, id, "full", label.full)]
        except PieceLost:
            return None
        return Picture(id, label.owner, label.salt, b"".join(small), b"".join(full))


def _name(id: str, size: str, start: int) -> str:
    return f"{id}:{size}:{start // PIECE_BYTES}"


def _decoded(labels: dict[str, bytes]) -> dict[str, Label]:
    """A damaged label costs its picture, and not the others."""
    decoded = {}
    for id, packed in sorted(labels.items()):
        with suppress(msgspec.DecodeError):
            decoded[id] = msgspec.msgpack.decode(packed, type=Label)
    return decoded
