"""The index in SQLite. The row of the stream '' says that it is complete."""

import sqlite3
from collections.abc import Sequence
from typing import Any

from msgspec.structs import astuple

from overbear_server.store.index import Mark, Row
from overbear_server.store.protocol import Unavailable
from overbear_server.store.sqlite.damage import readable_rows
from overbear_server.store.sqlite.thread import DatabaseThread

_ROWS = "SELECT stream, position, CAST(content AS BLOB) FROM index_rows"
_ONE_ROW = f"{_ROWS} WHERE stream = ?"


class SqliteIndex:
    def __init__(self, reader: DatabaseThread, writer: DatabaseThread) -> None:
        self._reader, self._writer = reader, writer
        self.changes = 0

    async def is_complete(self) -> bool:
        return await self.get("") is not None

    async def declare_complete(self) -> None:
        await self.compare_and_set("", None, Row("", "", b""))

    async def rows(self, above: str, below: str, limit: int) -> list[Row]:
        query = f"{_ROWS} WHERE position > ? AND position < ? ORDER BY position DESC LIMIT ?"
        return [Row(*each) for each in await self._select(query, above, below, limit)]

    async def get(self, stream: str) -> Row | None:
        found = await self._select(_ONE_ROW, stream)
        return Row(*found[0]) if found else None

    async def compare_and_set(self, stream: str, expected: Row | None, row: Row | None) -> bool:
        def swap(database: sqlite3.Connection) -> bool:
            if database.execute(_ONE_ROW, (stream,)).fetchone() != (expected and astuple(expected)):
                return False
            remove_row(database, stream)
            if row is not None:
                database.execute("INSERT INTO index_rows VALUES (?, ?, ?)", astuple(row))
            return True

        return await self._writer.write(swap)

    async def mark(self, mark: Mark) -> None:
        await self._writer.write(lambda database: add_mark(database, mark))

    async def marks(self) -> list[Mark]:
        return [Mark(*each) for each in await self._select("SELECT stream, nonce, until FROM index_marks")]

    async def unmark(self, marks: Sequence[Mark]) -> None:
        statement, names = "DELETE FROM index_marks WHERE nonce = ?", [(each.nonce,) for each in marks]
        if marks:
            await self._writer.write(lambda database: database.executemany(statement, names).rowcount)

    def note_change(self, database: sqlite3.Connection, stream: str) -> None:
        """Within the transaction that changes the stream."""
        add_mark(database, Mark.after_change(stream))
        self.changes += 1

    async def _select(self, query: str, *parameters: str | int) -> list[Any]:
        found = await self._reader.read(lambda database: readable_rows(database, query, *parameters))
        if found is None:
            # A write that meets the damage has the file rebuilt, which leaves the index out.
            await self._writer.write(lambda database: database.execute(query, parameters).fetchall())
            raise Unavailable("SQLite: the lists were on a damaged page, and will be made again")
        return found


def add_mark(database: sqlite3.Connection, mark: Mark) -> None:
    database.execute("REPLACE INTO index_marks (stream, nonce, until) VALUES (?, ?, ?)", astuple(mark))


def remove_row(database: sqlite3.Connection, stream: str) -> None:
    database.execute("DELETE FROM index_rows WHERE stream = ?", (stream,))
