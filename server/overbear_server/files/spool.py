"""Commits on their way from a job to the store, in a file that is read a little at a time."""

import struct
from collections.abc import Iterable, Iterator
from typing import BinaryIO

import msgspec

from overbear_server.store import Entry

_LENGTH = struct.Struct("!I")


class _Name(msgspec.Struct):
    seq: int
    hash: str


def write_spool(file: BinaryIO, commits: Iterable[bytes]) -> None:
    for packed in commits:
        file.write(_LENGTH.pack(len(packed)) + packed)


def read_spool(file: BinaryIO) -> Iterator[Entry]:
    while length := file.read(_LENGTH.size):
        packed = file.read(*_LENGTH.unpack(length))
        name = msgspec.msgpack.decode(packed, type=_Name)
        yield Entry(name.seq, name.hash, packed)
