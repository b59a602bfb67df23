"""The store in one SQLite file, for a machine without Redis. It serves one process."""

import asyncio
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

from overbear_server.store.batches import Batcher
from overbear_server.store.following import Following
from overbear_server.store.protocol import CannotOpen, Entry, Follower, Head, Unavailable

Result = TypeVar("Result")
Append = tuple[str, str, Entry]

APPLICATION_ID = int.from_bytes(b"Ovbr")
FORMAT = 1
BUSY_SECONDS = 3.0

SCHEMA = f"""
    BEGIN IMMEDIATE;
    CREATE TABLE IF NOT EXISTS fights (
        id TEXT PRIMARY KEY,
        secrets BLOB NOT NULL
    );
    CREATE TABLE IF NOT EXISTS commits (
        fight TEXT NOT NULL REFERENCES fights ON DELETE CASCADE,
        seq INTEGER NOT NULL,
        hash TEXT NOT NULL,
        packed BLOB NOT NULL,
        PRIMARY KEY (fight, seq)
    );
    PRAGMA application_id = {APPLICATION_ID};
    PRAGMA user_version = {FORMAT};
    COMMIT;
"""
INSERT_COMMIT = "INSERT INTO commits VALUES (?, ?, ?, ?)"


def connect(path: Path) -> sqlite3.Connection:
    """Open the file, and lay out its tables if it is new."""
    try:
        if not path.exists():
            path.touch(mode=0o600)
        database = sqlite3.connect(path, timeout=BUSY_SECONDS, isolation_level=None, check_same_thread=False)
        try:
            _prepare(database, path)
        except BaseException:
            database.close()
            raise
    except (OSError, sqlite3.Error) as error:
        raise CannotOpen(f"Cannot open {path}: {error}. Mend the file, or restore a backup.") from error
    return database


def _prepare(database: sqlite3.Connection, path: Path) -> None:
    (application,) = database.execute("PRAGMA application_id").fetchone()
    (version,) = database.execute("PRAGMA user_version").fetchone()
    is_new = database.execute("SELECT 1 FROM sqlite_master").fetchone() is None
    if not is_new and application != APPLICATION_ID:
        raise CannotOpen(f"{path} is some other program's database. Choose another data folder.")
    if version > FORMAT:
        raise CannotOpen(f"{path} was written by a newer Overbear (format {version}). Upgrade this one.")
    for setting in ("journal_mode = WAL", "synchronous = FULL", "fullfsync = ON", "foreign_keys = ON"):
        database.execute(f"PRAGMA {setting}")
    if is_new:
        database.executescript(SCHEMA)


class DatabaseThread:
    """A connection on a thread of its own, so that the event loop never waits for the disk."""

    def __init__(self, path: Path) -> None:
        self._database = connect(path)
        self._thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="sqlite")
        self.has_failed = False
        """Whether its latest work did."""

    async def run(self, work: Callable[[sqlite3.Connection], Result]) -> Result:
        try:
            result = await asyncio.get_running_loop().run_in_executor(self._thread, work, self._database)
        except sqlite3.Error as error:
            self.has_failed = True
            raise Unavailable(f"SQLite: {error}") from error
        self.has_failed = False
        return result

    async def close(self) -> None:
        await self.run(sqlite3.Connection.close)
        self._thread.shutdown()


class SqliteStore:
    def __init__(self, path: Path) -> None:
        self._writer = DatabaseThread(path)
        self._reader = DatabaseThread(path)
        self._appends: Batcher[Append, bool] = Batcher(self._append_all)
        self._following = Following(self._heads)

    async def create(self, stream: str, secrets: bytes, entries: Sequence[Entry]) -> bool:
        def insert(database: sqlite3.Connection) -> bool:
            with _transaction(database):
                added = database.execute("INSERT OR IGNORE INTO fights VALUES (?, ?)", (stream, secrets))
                if added.rowcount == 0:
                    return False
                database.executemany(INSERT_COMMIT, (_row(stream, entry) for entry in entries))
                return True

        return await self._writer.run(insert)

    def append(self, stream: str, previous: str, entry: Entry) -> asyncio.Future[bool]:
        return self._appends.submit((stream, previous, entry))

    async def head(self, stream: str) -> Head | None:
        return await self._reader.run(lambda database: _head(database, stream))

    async def read(self, stream: str, after: int, limit: int) -> list[Entry]:
        query = """
            SELECT seq, hash, CAST(packed AS BLOB) FROM commits
            WHERE fight = ? AND seq > ? ORDER BY seq LIMIT ?
        """
        return [Entry(*row) for row in await self._select(query, stream, after, limit)]

    async def secrets(self, stream: str) -> bytes | None:
        rows = await self._select("SELECT secrets FROM fights WHERE id = ?", stream)
        return bytes(rows[0][0]) if rows else None

    async def streams(self) -> list[str]:
        return [stream for (stream,) in await self._select("SELECT id FROM fights ORDER BY id")]

    async def delete(self, stream: str) -> None:
        await self._writer.run(
            lambda database: database.execute("DELETE FROM fights WHERE id = ?", (stream,))
        )

    def follow(self, stream: str, follower: Follower) -> None:
        self._following.add(stream, follower)
        self._following.check_soon(stream)

    def unfollow(self, stream: str) -> None:
        self._following.discard(stream)

    def send_note(self, stream: str, note: bytes) -> None:
        """There is no other server to send it to."""

    async def ping(self) -> None:
        def probe(database: sqlite3.Connection) -> None:
            with _transaction(database):
                # Only a write shows whether a full disk has room again. Otherwise an idle disk is left alone.
                if self._writer.has_failed:
                    database.execute(f"PRAGMA user_version = {FORMAT}")

        await self._writer.run(probe)

    async def warnings(self) -> list[str]:
        return []

    async def close(self) -> None:
        await self._following.close()
        await self._appends.drain()
        await self._reader.close()
        await self._writer.close()

    async def _select(self, query: str, *parameters: str | int) -> list[tuple[Any, ...]]:
        return await self._reader.run(lambda database: database.execute(query, parameters).fetchall())

    async def _heads(self, streams: list[str]) -> dict[str, Head | None]:
        return await self._reader.run(
            lambda database: {stream: _head(database, stream) for stream in streams}
        )

    async def _append_all(self, appends: list[Append]) -> list[bool]:
        def insert(database: sqlite3.Connection) -> list[bool]:
            with _transaction(database):
                return [_append(database, *append) for append in appends]

        return await self._writer.run(insert)


@contextmanager
def _transaction(database: sqlite3.Connection) -> Iterator[None]:
    database.execute("BEGIN IMMEDIATE")
    with database:
        yield


def _head(database: sqlite3.Connection, stream: str) -> Head | None:
    query = "SELECT seq, hash FROM commits WHERE fight = ? ORDER BY seq DESC LIMIT 1"
    row = database.execute(query, (stream,)).fetchone()
    return None if row is None else Head(*row)


def _append(database: sqlite3.Connection, stream: str, previous: str, entry: Entry) -> bool:
    head = _head(database, stream)
    if head is None or head.hash != previous:
        return False
    database.execute(INSERT_COMMIT, _row(stream, entry))
    return True


def _row(stream: str, entry: Entry) -> tuple[str, int, str, bytes]:
    return stream, entry.seq, entry.hash, entry.packed
