"""The store's calls, as SQL. No transaction is long, since every fight waits for the one writer."""

import asyncio
import sqlite3
import time
import uuid
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path

from overbear_server.store.batches import Batcher
from overbear_server.store.following import Following
from overbear_server.store.pages import BYTES_A_PAGE, ENTRIES_A_PAGE, pages
from overbear_server.store.pictures import Pictures
from overbear_server.store.protocol import Deletion, Entry, Follower, Head, Unavailable
from overbear_server.store.sqlite.damage import HEAD, read_entries, read_head
from overbear_server.store.sqlite.index import SqliteIndex, remove_row
from overbear_server.store.sqlite.layout import FORMAT, INSERT_COMMIT
from overbear_server.store.sqlite.pictures import SqlitePictureTables, remove_some_pieces
from overbear_server.store.sqlite.thread import DatabaseThread
from overbear_server.store.sqlite.values import SqliteValues

Append = tuple[str, str, Entry, bytes]

ABANDONED_MS = 20_000
"""An arriving stream that has had no page for so long has lost its writer."""
PAUSE_SECONDS = 0.05
FREE_PAGES_AT_ONCE = 256


class SqliteStore:
    def __init__(self, path: Path) -> None:
        self._writer = DatabaseThread(path)
        self._reader = DatabaseThread(path)
        self._appends: Batcher[Append, bool] = Batcher(self._append_all)
        self._following = Following(self._heads)
        self.pictures = Pictures(SqlitePictureTables(self._reader, self._writer))
        self.index = SqliteIndex(self._reader, self._writer)
        self.values = SqliteValues(self._reader, self._writer)

    async def create(self, stream: str, secrets: bytes, entries: Iterable[Entry]) -> bool:
        mark, paged = uuid.uuid4().hex, pages(entries)
        first, is_last = next(paged)

        def add_page(page: list[Entry], is_last_page: bool, database: sqlite3.Connection) -> None:
            _add_page(stream, mark, page, is_last_page, database)
            if is_last_page:
                self.index.note_change(database, stream)

        def begin(database: sqlite3.Connection) -> bool | None:
            """None while another is on its way in or out under this id."""
            if (state := _state(database, stream)) in ("arriving", "leaving"):
                return None
            if state is None and _head_to_write_at(database, stream) is None:
                database.execute(
                    "DELETE FROM fights WHERE id = ?", (stream,)
                )  # Any that has lost its commits.
            if not database.execute("INSERT OR IGNORE INTO fights VALUES (?, ?)", (stream, secrets)).rowcount:
                return False
            database.execute("INSERT INTO hidden VALUES (?, 'arriving', 0, ?)", (stream, mark))
            add_page(first, is_last, database)
            return True

        while (has_begun := await self._writer.write(begin)) is None:
            await self._clear_away()
            await asyncio.sleep(PAUSE_SECONDS)
        try:
            for page, is_last_page in paged if has_begun else ():
                await self._writer.write(partial(add_page, page, is_last_page))
        except Exception:
            with suppress(Unavailable):
                await self._execute("UPDATE hidden SET state = 'leaving' WHERE name = ?", mark)
                await self._clear_away()
            raise
        return has_begun

    async def replace(self, stream: str, previous: Head, secrets: bytes, entries: Iterable[Entry]) -> bool:
        rows = [_row(stream, entry) for entry in entries]

        def swap(database: sqlite3.Connection) -> bool:
            if (head := _head_to_write_at(database, stream)) is None or head.seq != previous.seq:
                return False
            if previous.hash not in ("", head.hash):
                return False
            database.execute("DELETE FROM reservations WHERE fight = ?", (stream,))
            database.execute("UPDATE fights SET secrets = ? WHERE id = ?", (secrets, stream))
            query = "SELECT hash = ?3 AND packed = ?4 FROM commits WHERE fight = ?1 AND seq = ?2"
            differing = (row[1] for row in rows if database.execute(query, row).fetchone() != (1,))
            first = next(differing, len(rows) + 1)
            database.execute("DELETE FROM commits WHERE fight = ? AND seq >= ?", (stream, first))
            database.executemany(INSERT_COMMIT, rows[first - 1 :])
            self.index.note_change(database, stream)
            return True

        return await self._writer.write(swap)

    def append(self, stream: str, previous: str, entry: Entry, known: bytes = b"") -> asyncio.Future[bool]:
        return self._appends.submit((stream, previous, entry, known))

    async def reserve(self, stream: str, previous: str, reservation: bytes, known: bytes = b"") -> bool:
        def reserve(database: sqlite3.Connection) -> bool:
            if is_free := _take_next_place(database, stream, previous, known):
                database.execute(
                    "REPLACE INTO reservations VALUES (?, ?, ?)", (stream, previous, reservation)
                )
            return is_free

        return await self._writer.write(reserve)

    async def reservation(self, stream: str, previous: str) -> bytes:
        return await self._reader.read(lambda database: _reservation(database, stream, previous))

    async def head(self, stream: str) -> Head | None:
        return await self._reader.read(lambda database: _head(database, stream))

    async def read(self, stream: str, after: int, limit: int, *, deleted: bool = False) -> list[Entry]:
        def read(database: sqlite3.Connection) -> list[Entry]:
            return read_entries(database, stream, after, limit) if _is(database, stream, deleted) else []

        return await self._reader.read(read)

    async def secrets(self, stream: str, *, deleted: bool = False) -> bytes | None:
        def read(database: sqlite3.Connection) -> bytes | None:
            row = database.execute("SELECT secrets FROM fights WHERE id = ?", (stream,)).fetchone()
            return bytes(row[0]) if row and _is(database, stream, deleted) else None

        return await self._reader.read(read)

    async def streams(self) -> list[str]:
        query = "SELECT id FROM fights WHERE id NOT IN (SELECT fight FROM hidden) ORDER BY id"
        return await self._reader.read(lambda database: [stream for (stream,) in database.execute(query)])

    async def delete(self, stream: str, deletion: Deletion) -> None:
        query = "INSERT OR IGNORE INTO hidden SELECT id, 'deleted', ?, ? FROM fights WHERE id = ?"
        await self._change(stream, query, deletion.time, deletion.name, stream)

    async def deletion(self, stream: str) -> Deletion | None:
        query = "SELECT time, name FROM hidden WHERE fight = ? AND state = 'deleted'"
        row = await self._reader.read(lambda database: database.execute(query, (stream,)).fetchone())
        return Deletion(*row) if row else None

    async def deletions(self) -> dict[str, Deletion]:
        query = "SELECT fight, time, name FROM hidden WHERE state = 'deleted'"
        rows = await self._reader.read(lambda database: database.execute(query).fetchall())
        return {stream: Deletion(time, name) for stream, time, name in rows}

    async def undelete(self, stream: str) -> bool:
        return await self._change(stream, "DELETE FROM hidden WHERE fight = ? AND state = 'deleted'", stream)

    async def erase(self, stream: str) -> None:
        query = "UPDATE hidden SET state = 'leaving', name = '' WHERE fight = ? AND state = 'deleted'"
        if await self._change(stream, query, stream):
            await self._writer.write(lambda database: remove_row(database, stream))

    async def tidy(self) -> None:
        await self._clear_away()
        while await self._writer.write(_shrink):
            pass
        # The log still has pages as they were before they were wiped.
        await self._writer.run(
            lambda database: database.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()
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
            # Only a write shows whether a full disk has room again. Otherwise an idle disk is left alone.
            if self._writer.has_failed:
                database.execute(f"PRAGMA user_version = {FORMAT}")

        if damage := self._reader.damage or self._writer.damage:
            raise Unavailable(damage)
        await self._writer.write(probe)

    async def warnings(self) -> list[str]:
        return []

    async def close(self) -> None:
        await self._following.close()
        await self._appends.drain()
        await self._reader.close()
        await self._writer.close()

    async def _execute(self, statement: str, *parameters: str | int) -> int:
        return await self._writer.write(lambda database: database.execute(statement, parameters).rowcount)

    async def _change(self, stream: str, statement: str, *parameters: str | int) -> bool:
        """For a statement that changes a stream as a whole. False if it changed nothing."""

        def change(database: sqlite3.Connection) -> bool:
            if has_changed := database.execute(statement, parameters).rowcount > 0:
                self.index.note_change(database, stream)
            return has_changed

        return await self._writer.write(change)

    async def _clear_away(self) -> None:
        while await self._writer.write(_remove_page):
            pass

    async def _heads(self, streams: list[str]) -> dict[str, Head | None]:
        return await self._reader.read(lambda database: {each: _head(database, each) for each in streams})

    async def _append_all(self, appends: list[Append]) -> list[bool]:
        return await self._writer.write(lambda database: [_append(database, *append) for append in appends])


def _state(database: sqlite3.Connection, stream: str) -> str | None:
    row = database.execute("SELECT state FROM hidden WHERE fight = ?", (stream,)).fetchone()
    return None if row is None else str(row[0])


def _is(database: sqlite3.Connection, stream: str, deleted: bool) -> bool:
    return _state(database, stream) == ("deleted" if deleted else None)


def _head(database: sqlite3.Connection, stream: str) -> Head | None:
    return None if _state(database, stream) else read_head(database, stream)


def _head_to_write_at(database: sqlite3.Connection, stream: str) -> Head | None:
    """Damage is not got round here, so that it has the file rebuilt."""
    row = None if _state(database, stream) else database.execute(HEAD, (stream,)).fetchone()
    return None if row is None else Head(*row)


def _reservation(database: sqlite3.Connection, stream: str, previous: str) -> bytes:
    query = "SELECT reservation FROM reservations WHERE fight = ? AND previous = ?"
    row = database.execute(query, (stream, previous)).fetchone()
    return bytes(row[0]) if row else b""


def _take_next_place(database: sqlite3.Connection, stream: str, previous: str, known: bytes) -> bool:
    """Whether the place after `previous` is ours to fill. If so, it is no longer reserved."""
    head = _head_to_write_at(database, stream)
    if head is None or head.hash != previous:
        return False
    standing = _reservation(database, stream, previous)
    if standing and standing == known:
        database.execute("DELETE FROM reservations WHERE fight = ?", (stream,))
    return standing in (b"", known)


def _append(database: sqlite3.Connection, stream: str, previous: str, entry: Entry, known: bytes) -> bool:
    if is_free := _take_next_place(database, stream, previous, known):
        database.execute(INSERT_COMMIT, _row(stream, entry))
    return is_free


def _add_page(stream: str, mark: str, page: list[Entry], is_last: bool, database: sqlite3.Connection) -> None:
    ours = "fight = ? AND state = 'arriving' AND name = ?"
    if not database.execute(f"UPDATE hidden SET time = ? WHERE {ours}", (_now(), stream, mark)).rowcount:
        raise sqlite3.OperationalError("part of the new fight was lost on its way in")
    database.executemany(INSERT_COMMIT, (_row(stream, entry) for entry in page))
    if is_last:
        database.execute(f"DELETE FROM hidden WHERE {ours}", (stream, mark))


def _remove_page(database: sqlite3.Connection) -> bool:
    """A page of a stream that was erased or abandoned. False if there is none."""
    abandoned = "state = 'arriving' AND abs(time - ?) > ?"
    database.execute(f"UPDATE hidden SET state = 'leaving' WHERE {abandoned}", (_now(), ABANDONED_MS))
    if (found := database.execute("SELECT fight FROM hidden WHERE state = 'leaving'").fetchone()) is None:
        return False
    query = "SELECT rowid, length(packed) FROM commits WHERE fight = ? LIMIT ?"
    rows, size = database.execute(query, (*found, ENTRIES_A_PAGE)).fetchall(), 0
    for rowid, length in rows:
        database.execute("DELETE FROM commits WHERE rowid = ?", (rowid,))
        if (size := size + length) >= BYTES_A_PAGE:
            break
    if not rows and not remove_some_pieces(database, *found):
        database.execute("DELETE FROM fights WHERE id = ?", found)
    return True


def _shrink(database: sqlite3.Connection) -> bool:
    """Gives some free pages back to the disk. A file of release 1.0.0 cannot, and uses them again."""
    (can_shrink,) = database.execute("PRAGMA auto_vacuum").fetchone()
    (free,) = database.execute("PRAGMA freelist_count").fetchone()
    # One at a time, since Python steps only once through a statement that has no columns.
    for _ in range(min(free, FREE_PAGES_AT_ONCE) if can_shrink else 0):
        database.execute("PRAGMA incremental_vacuum(1)").fetchall()
    return bool(can_shrink and free > FREE_PAGES_AT_ONCE)


def _row(stream: str, entry: Entry) -> tuple[str, int, str, bytes]:
    return stream, entry.seq, entry.hash, entry.packed


def _now() -> int:
    return time.time_ns() // 1_000_000
