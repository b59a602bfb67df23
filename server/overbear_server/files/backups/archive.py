"""The backup file: gzip, whose checksum covers all of it, over a stream of msgpack records."""

import gzip
import os
import tempfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import msgpack
import msgspec
from msgspec import Struct
from msgspec.structs import astuple

from overbear_server.store import Deletion, Entry, Picture

FORMAT = 1
LARGEST_RECORD = 64 * 1024 * 1024


class UnreadableBackup(Exception):
    """The message is one line, which names the file."""


class Header(Struct, frozen=True, tag="overbear-backup"):
    format: int
    host_key: str | None = None


class FightRecord(Struct, frozen=True, tag="fight", omit_defaults=True):
    """Followed by its commits, and then its pictures."""

    id: str
    secrets: bytes
    deletion: Deletion | None = None
    channel: bytes | None = None
    """A campaign's Discord webhook, and what has been posted to it."""


class CommitRecord(Struct, frozen=True, tag="commit"):
    seq: int
    hash: str
    packed: bytes


class PictureRecord(Picture, frozen=True, tag="picture"):
    pass


class Footer(Struct, frozen=True, tag="end"):
    fights: int


Record = Header | FightRecord | CommitRecord | PictureRecord | Footer


class SavedFight(Struct, frozen=True):
    id: str
    secrets: bytes
    entries: list[Entry]
    deletion: Deletion | None = None
    pictures: list[Picture] = []
    channel: bytes | None = None


@contextmanager
def writing(
    path: Path, host_key: str | None, place: Callable[[], Path] | None = None
) -> Iterator[Callable[[SavedFight], None]]:
    """Gives a function that adds a fight. The file is private, and appears only once it is whole.

    `place` is asked at the end, and may give it another name in the same folder.
    """
    handle, draft = tempfile.mkstemp(prefix=f".{path.name}.", dir=path.parent)
    count = 0

    def add(fight: SavedFight) -> None:
        nonlocal count
        count += 1
        commits = [CommitRecord(entry.seq, entry.hash, entry.packed) for entry in fight.entries]
        pictures = [PictureRecord(*astuple(picture)) for picture in fight.pictures]
        opening = FightRecord(fight.id, fight.secrets, fight.deletion, fight.channel)
        for record in (opening, *commits, *pictures):
            stream.write(msgspec.msgpack.encode(record))

    try:
        with os.fdopen(handle, "wb") as file:
            with gzip.GzipFile("", "wb", compresslevel=3, fileobj=file) as stream:
                stream.write(msgspec.msgpack.encode(Header(FORMAT, host_key)))
                yield add
                stream.write(msgspec.msgpack.encode(Footer(count)))
            file.flush()
            os.fsync(handle)
        os.replace(draft, place() if place else path)
        _sync_folder(path.parent)
    finally:
        Path(draft).unlink(missing_ok=True)


def _sync_folder(folder: Path) -> None:
    """Or a power cut could undo the renaming. Windows and some file systems have no such call."""
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


class Archive:
    """A backup that has been read through once and found whole, so a restore never stops half way for it."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self.host_key = _header(path, _records(path)).host_key
        self.ids = [fight.id for fight in self.fights()]

    def fights(self) -> Iterator[SavedFight]:
        return read_fights(self._path)


def is_backup(path: Path) -> bool:
    """Whether it begins as one, of any format."""
    try:
        with gzip.open(path) as stream:
            return b"overbear-backup" in stream.read(len(msgspec.msgpack.encode(Header(FORMAT))))
    except (gzip.BadGzipFile, EOFError, zlib.error):
        return False


def read_fights(path: Path) -> Iterator[SavedFight]:
    """Raises `UnreadableBackup`, perhaps after some fights."""
    records = _records(path)
    _header(path, records)
    fight, count, closed = None, 0, False
    for record in records:
        if isinstance(record, CommitRecord) and fight is not None:
            fight.entries.append(Entry(record.seq, record.hash, record.packed))
            continue
        if isinstance(record, PictureRecord) and fight is not None:
            fight.pictures.append(Picture(*astuple(record)))
            continue
        if fight is not None:
            yield fight
        match record:
            case FightRecord() if not closed:
                fight = SavedFight(record.id, record.secrets, [], record.deletion, channel=record.channel)
                count += 1
            case Footer() if record.fights == count:
                fight, closed = None, True
            case _:
                raise _unreadable(path)
    if not closed:
        raise _unreadable(path)


def _header(path: Path, records: Iterator[Record]) -> Header:
    if not isinstance(header := next(records, None), Header):
        raise _unreadable(path)
    if header.format > FORMAT:
        raise UnreadableBackup(f"{path} was made by a newer Overbear. Upgrade this one.")
    return header


def _records(path: Path) -> Iterator[Record]:
    try:
        with gzip.open(path) as stream:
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
        raise _unreadable(path) from None


def _unreadable(path: Path) -> UnreadableBackup:
    return UnreadableBackup(
        f"{path} is damaged, cut short, or not a backup. For an export, use `overbear import`."
    )
