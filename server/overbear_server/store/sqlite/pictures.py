"""A stream's pictures in SQLite. One on a damaged page is missing, and costs nothing else."""

import sqlite3

from overbear_server.store.sqlite.damage import readable_rows
from overbear_server.store.sqlite.thread import DatabaseThread

_STATE = "coalesce((SELECT state FROM hidden WHERE fight = ?1), 'present')"


class SqlitePictureTables:
    def __init__(self, reader: DatabaseThread, writer: DatabaseThread) -> None:
        self._reader, self._writer = reader, writer

    async def put_piece(self, stream: str, name: str, piece: bytes) -> bool:
        return await self._put("picture_pieces", stream, name, piece)

    async def put_label(self, stream: str, id: str, label: bytes) -> bool:
        return await self._put("picture_labels", stream, id, label)

    async def drop_pieces(self, stream: str, id: str, names: list[str]) -> None:
        statement = """
            DELETE FROM picture_pieces WHERE fight = ?1 AND name = ?2
            AND NOT EXISTS (SELECT 1 FROM picture_labels WHERE fight = ?1 AND name = ?3)
        """
        rows = [(stream, name, id) for name in names]
        await self._writer.write(lambda database: database.executemany(statement, rows).rowcount)

    async def piece(self, stream: str, name: str) -> bytes | None:
        query = "SELECT content FROM picture_pieces WHERE fight = ? AND name = ?"
        rows = await self._reader.read(lambda database: readable_rows(database, query, stream, name))
        return bytes(rows[0][0]) if rows else None

    async def labels(self, stream: str, id: str | None, deleted: bool) -> dict[str, bytes]:
        query = f"SELECT name, content FROM picture_labels WHERE fight = ?1 AND {_STATE} = ?2"
        parameters = [stream, "deleted" if deleted else "present"]
        if id is not None:
            query, parameters = f"{query} AND name = ?3", [*parameters, id]
        return dict(
            await self._reader.read(lambda database: readable_rows(database, query, *parameters)) or ()
        )

    async def _put(self, table: str, stream: str, name: str, content: bytes) -> bool:
        statement = (
            f"REPLACE INTO {table} SELECT id, ?2, ?3 FROM fights WHERE id = ?1 AND {_STATE} = 'present'"
        )
        row = (stream, name, content)
        return await self._writer.write(lambda database: database.execute(statement, row).rowcount > 0)


def remove_some_pieces(database: sqlite3.Connection, stream: str) -> bool:
    """A few at a time, since each is overwritten as it goes. False if there were none."""
    some = "SELECT rowid FROM picture_pieces WHERE fight = ? LIMIT 4"
    return database.execute(f"DELETE FROM picture_pieces WHERE rowid IN ({some})", (stream,)).rowcount > 0
