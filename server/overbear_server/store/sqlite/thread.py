"""A connection on a thread of its own, so that the event loop never waits for the disk."""

import asyncio
import sqlite3
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from time import monotonic
from typing import TypeVar

import structlog

from overbear_server.store.protocol import Unavailable
from overbear_server.store.sqlite import damage, layout

Result = TypeVar("Result")
Work = Callable[[sqlite3.Connection], Result]

SECONDS_BETWEEN_REBUILDS = 60

log = structlog.get_logger()


class DatabaseThread:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._database = layout.connect(path)
        self._thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="sqlite")
        self._may_rebuild_at = float("-inf")
        self.has_failed = False
        """Whether its latest work did."""
        self.damage: str | None = None
        """What to tell the host, once work has met damage that could not be got round."""

    async def run(self, work: Work[Result]) -> Result:
        try:
            result = await asyncio.get_running_loop().run_in_executor(self._thread, work, self._database)
        except sqlite3.Error as error:
            self.has_failed = True
            if not damage.is_damage(error):
                raise Unavailable(f"SQLite: {error}") from error
            self.damage = f"SQLite: {self._path} is damaged. Restore a backup into a new --data-dir"
            raise Unavailable(self.damage) from error
        self.has_failed = False
        return result

    async def read(self, work: Work[Result]) -> Result:
        """All its queries see one moment."""

        def read(database: sqlite3.Connection) -> Result:
            database.execute("BEGIN")
            try:
                return work(database)
            finally:
                database.rollback()

        return await self.run(read)

    async def write(self, work: Work[Result]) -> Result:
        """In one transaction. If a damaged page is in its way, the file is rebuilt first."""

        def attempt(database: sqlite3.Connection) -> Result:
            with layout.transaction(database):
                return work(database)

        def write(database: sqlite3.Connection) -> Result:
            try:
                return attempt(database)
            except sqlite3.DatabaseError as error:
                if not damage.is_damage(error) or monotonic() < self._may_rebuild_at:
                    raise
            self._rebuild(database)
            return attempt(database)

        return await self.run(write)

    async def close(self) -> None:
        await self.run(sqlite3.Connection.close)
        self._thread.shutdown()

    def _rebuild(self, database: sqlite3.Connection) -> None:
        try:
            kept = damage.rebuild(self._path, database)
        except OSError as error:
            raise sqlite3.OperationalError(f"cannot rebuild the damaged file: {error.strerror}") from error
        finally:
            self._may_rebuild_at = monotonic() + SECONDS_BETWEEN_REBUILDS
        self.damage = None
        log.warning("the SQLite file had a damaged page, and was rebuilt; check the disk", old_file=str(kept))
