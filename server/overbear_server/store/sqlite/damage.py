"""A file with damaged pages. A commit that cannot be read is passed on empty, and costs only its fight."""

import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

from overbear_server.store.protocol import Entry, Head
from overbear_server.store.sqlite import layout

_ENTRIES = """
    SELECT seq, hash, CAST(packed AS BLOB) FROM commits {} WHERE fight = ? AND seq > ? ORDER BY seq LIMIT ?
"""
HEAD = "SELECT seq, hash FROM commits WHERE fight = ? ORDER BY seq DESC LIMIT 1"


def is_damage(error: sqlite3.Error) -> bool:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF == sqlite3.SQLITE_CORRUPT


def read_entries(database: sqlite3.Connection, stream: str, after: int, limit: int) -> list[Entry]:
    if (rows := readable_rows(database, _ENTRIES.format(""), stream, after, limit)) is not None:
        return [_entry(*row) for row in rows]
    query = "SELECT seq FROM commits WHERE fight = ? AND seq > ? ORDER BY seq LIMIT ?"
    if (seqs := readable_rows(database, query, stream, after, limit)) is not None:
        query = "SELECT seq, hash, CAST(packed AS BLOB) FROM commits WHERE fight = ? AND seq = ?"
        return [_entry(*(readable_rows(database, query, stream, seq) or [(seq,)])[0]) for (seq,) in seqs]
    # The index is damaged. If the table is too, there is no telling where the stream ends.
    rows = readable_rows(database, _ENTRIES.format("NOT INDEXED"), stream, after, limit)
    return [_entry(after + 1)] if rows is None else [_entry(*row) for row in rows]


def read_head(database: sqlite3.Connection, stream: str) -> Head | None:
    by_index = "SELECT seq, '' FROM commits WHERE fight = ? ORDER BY seq DESC LIMIT 1"
    by_table = "SELECT seq, hash FROM commits NOT INDEXED WHERE fight = ? ORDER BY seq DESC LIMIT 1"
    for query in (HEAD, by_index, by_table):
        if (rows := readable_rows(database, query, stream)) is not None:
            return Head(rows[0][0], rows[0][1] or "") if rows else None
    return Head(1, "")


def rebuild(path: Path, database: sqlite3.Connection) -> Path:
    """Makes the file fit to be written to again, and gives the place of a copy of it as it was.

    SQLite can neither drop a damaged page nor add a row beside one. So all that can be read goes into a new
    database, which takes the old one's place in one transaction.
    """
    with (
        closing(layout.connect(path)) as source,
        closing(sqlite3.connect("", isolation_level=None)) as mended,
    ):
        version = source.execute("PRAGMA data_version").fetchone()
        mended.execute(f"PRAGMA page_size = {source.execute('PRAGMA page_size').fetchone()[0]}")
        mended.execute(layout.SHRINKABLE)
        mended.executescript(layout.SCHEMA)
        with layout.transaction(mended):
            mended.executemany("INSERT INTO fights VALUES (?, ?)", source.execute("SELECT * FROM fights"))
            mended.executemany(
                "INSERT INTO hidden VALUES (?, ?, ?, ?)", source.execute("SELECT * FROM hidden")
            )
            mended.executemany(layout.INSERT_COMMIT, _every_commit(source))
            for table in layout.SIDE_TABLES:
                mended.executemany(f"INSERT INTO {table} VALUES (?, ?, ?)", _side_rows(source, table))

        def check_nobody_wrote(_status: int, remaining: int, _total: int) -> None:
            # From the first page on we hold the write lock, and raising rolls the copy back.
            if remaining and source.execute("PRAGMA data_version").fetchone() != version:
                raise sqlite3.OperationalError("another process wrote to the file meanwhile")

        kept = _copy(path, source)
        try:
            mended.backup(database, pages=1, progress=check_nobody_wrote)
        except BaseException:
            kept.unlink()
            raise
    return kept


def _every_commit(database: sqlite3.Connection) -> Iterator[tuple[Any, ...]]:
    """The table tells which there are, or else its index. If both are damaged it raises, and skips none."""
    if readable_rows(database, "SELECT sum(length(hex(packed))) FROM commits NOT INDEXED") is not None:
        yield from database.execute("SELECT * FROM commits NOT INDEXED")
        return
    for fight, seq in database.execute("SELECT fight, seq FROM commits ORDER BY fight, seq").fetchall():
        (entry,) = read_entries(database, fight, seq - 1, 1)
        yield fight, seq, entry.hash, entry.packed


def _side_rows(database: sqlite3.Connection, table: str) -> Iterator[tuple[Any, ...]]:
    """Each row that can be read, as the index lists them or else the table. Play needs none of them."""
    query = f"SELECT rowid FROM {table}"
    by_index = readable_rows(database, f"{query} ORDER BY fight, name")
    for (rowid,) in by_index or readable_rows(database, f"{query} NOT INDEXED") or ():
        yield from readable_rows(database, f"SELECT * FROM {table} WHERE rowid = ?", rowid) or ()


def _copy(path: Path, source: sqlite3.Connection) -> Path:
    with tempfile.NamedTemporaryFile(prefix=f"{path.name}.damaged-", dir=path.parent, delete=False) as file:
        kept = Path(file.name)
    try:
        with closing(sqlite3.connect(kept)) as copy:
            source.backup(copy)
    except BaseException:
        kept.unlink()
        raise
    return kept


def readable_rows(database: sqlite3.Connection, query: str, *parameters: str | int) -> list[Any] | None:
    """None if the query meets damage."""
    try:
        return database.execute(query, parameters).fetchall()
    except sqlite3.DatabaseError as error:
        if not is_damage(error):
            raise
        return None


def _entry(seq: int, hash: str | None = None, packed: bytes | None = None) -> Entry:
    return Entry(seq, hash or "", packed or b"")
