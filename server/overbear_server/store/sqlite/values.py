"""A stream's named values in SQLite. One on a damaged page is missing, and costs nothing else."""

import sqlite3

from overbear_server.store.sqlite.damage import readable_rows
from overbear_server.store.sqlite.thread import DatabaseThread

_IS_PRESENT = "NOT EXISTS (SELECT 1 FROM hidden WHERE fight = ?1)"


class SqliteValues:
    def __init__(self, reader: DatabaseThread, writer: DatabaseThread) -> None:
        self._reader, self._writer = reader, writer

    async def get(self, stream: str, name: str) -> bytes | None:
        return await self._reader.read(lambda database: _get(database, stream, name))

    async def put(self, stream: str, name: str, value: bytes | None) -> bool:
        return await self._writer.write(lambda database: _put(database, stream, name, value))

    async def compare_and_set(
        self, stream: str, name: str, expected: bytes | None, value: bytes | None
    ) -> bool:
        return await self._writer.write(
            lambda database: _get(database, stream, name) == expected and _put(database, stream, name, value)
        )


def _get(database: sqlite3.Connection, stream: str, name: str) -> bytes | None:
    query = f"SELECT CAST(content AS BLOB) FROM named_values WHERE fight = ?1 AND name = ?2 AND {_IS_PRESENT}"
    rows = readable_rows(database, query, stream, name)
    return bytes(rows[0][0]) if rows else None


def _put(database: sqlite3.Connection, stream: str, name: str, value: bytes | None) -> bool:
    if not database.execute(f"SELECT 1 FROM fights WHERE id = ?1 AND {_IS_PRESENT}", (stream,)).fetchone():
        return False
    if value is None:
        database.execute("DELETE FROM named_values WHERE fight = ? AND name = ?", (stream, name))
    else:
        database.execute("REPLACE INTO named_values VALUES (?, ?, ?)", (stream, name, value))
    return True
