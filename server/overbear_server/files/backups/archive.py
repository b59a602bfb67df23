"""The backup file: gzip, whose checksum covers all of it, over a stream of msgpack records."""

import gzip
import os
import tempfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import msgpack
import msgspec
from msgspec import Struct

from overbear_server.store import Entry

FORMAT = 1
LARGEST_RECORD = 64 * 1024 * 1024


class UnreadableBackup(Exception):
    """The message is one line, which names the file."""


class Header(Struct, frozen=True, tag="overbear-backup"):
    format: int
    host_key: str | None = None


class FightRecord(Struct, frozen=True, tag="fight"):
    """Followed by its commits."""

    id: str
    secrets: bytes


class CommitRecord(Struct, frozen=True, tag="commit"):
    seq: int
    hash: str
    packed: bytes


class Footer(Struct, frozen=True, tag="end"):
    fights: int


Record = Header | FightRecord | CommitRecord | Footer


class SavedFight(Struct, frozen=True):
    id: str
    secrets: bytes
    entries: list[Entry]


@contextmanager
def writing(path: Path, host_key: str | None) -> Iterator[Callable[[SavedFight], None]]:
    """Gives a function that adds a fight. The file is private, and appears only once it is whole."""
    handle, draft = tempfile.mkstemp(prefix=f".{path.name}.", dir=path.parent)
    count = 0

    def add(fight: SavedFight) -> None:
        nonlocal count
        count += 1
        commits = [CommitRecord(entry.seq, entry.hash, entry.packed) for entry in fight.entries]
        stream.write(b"".join(map(msgspec.msgpack.encode, [FightRecord(fight.id, fight.secrets), *commits])))

    try:
        with os.fdopen(handle, "wb") as file:
            with gzip.GzipFile("", "wb", compresslevel=3, fileobj=file) as stream:
                stream.write(msgspec.msgpack.encode(Header(FORMAT, host_key)))
                yield add
                stream.write(msgspec.msgpack.encode(Footer(count)))
            file.flush()
            os.fsync(handle)
        os.replace(draft, path)
    finally:
        Path(draft).unlink(missing_ok=True)


class Archive:
    """A backup that has been read through once and found whole, so a restore never stops half way for it."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self.host_key: str | None = None
        self.ids = [fight.id for fight in self.fights()]

    def fights(self) -> Iterator[SavedFight]:
        records = self._records()
        match next(records, None):
            case Header(format=version) if version > FORMAT:
                raise UnreadableBackup(f"{self._path} was made by a newer Overbear. Upgrade this one.")
            case Header(host_key=host_key):
                self.host_key = host_key
            case _:
                raise self._unreadable()

        fight, count, closed = None, 0, False
        for record in records:
            if isinstance(record, CommitRecord) and fight is not None:
                fight.entries.append(Entry(record.seq, record.hash, record.packed))
                continue
            if fight is not None:
                yield fight
            match record:
                case FightRecord() if not closed:
                    fight, count = SavedFight(record.id, record.secrets, []), count + 1
                case Footer() if record.fights == count:
                    fight, closed = None, True
                case _:
                    raise self._unreadable()
        if not closed:
            raise self._unreadable()

    def _records(self) -> Iterator[Record]:
        try:
            with gzip.open(self._path) as stream:
                for record in msgpack.Unpacker(stream, max_buffer_size=LARGEST_RECORD):
                    yield msgspec.convert(record, Record)
        except (
            gzip.BadGzipFile,
            EOFError,
            zlib.error,
            ValueError,
            msgpack.UnpackException,
            msgspec.MsgspecError,
        ):
            raise self._unreadable() from None

    def _unreadable(self) -> UnreadableBackup:
        return UnreadableBackup(
            f"{self._path} is damaged, cut short, or not a backup. For an export, use `overbear import`."
        )
