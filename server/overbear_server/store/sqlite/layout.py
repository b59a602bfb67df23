"""The file's tables, which are promised for ever, and its settings."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from overbear_server.store.protocol import CannotOpen

APPLICATION_ID = int.from_bytes(b"Ovbr")
FORMAT = 1
BUSY_SECONDS = 3.0

# A fight in `hidden` does not exist to readers. It is 'arriving' page by page, and `name` then marks its
# writer; or 'deleted', and can come back; or 'leaving' page by page. Release 1.0.0 had no such table,
# no `reservations`, no pictures, no named values and no index.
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
    CREATE TABLE IF NOT EXISTS hidden (
        fight TEXT PRIMARY KEY REFERENCES fights ON DELETE CASCADE,
        state TEXT NOT NULL,
        time INTEGER NOT NULL,
        name TEXT NOT NULL
    ) WITHOUT ROWID;
    CREATE TABLE IF NOT EXISTS reservations (
        fight TEXT PRIMARY KEY REFERENCES fights ON DELETE CASCADE,
        previous TEXT NOT NULL,
        reservation BLOB NOT NULL
    ) WITHOUT ROWID;
    CREATE TABLE IF NOT EXISTS picture_labels (
        fight TEXT NOT NULL REFERENCES fights ON DELETE CASCADE,
        name TEXT NOT NULL,
        content BLOB NOT NULL,
        PRIMARY KEY (fight, name)
    );
    CREATE TABLE IF NOT EXISTS picture_pieces (
        fight TEXT NOT NULL REFERENCES fights ON DELETE CASCADE,
        name TEXT NOT NULL,
        content BLOB NOT NULL,
        PRIMARY KEY (fight, name)
    );
    CREATE TABLE IF NOT EXISTS named_values (
        fight TEXT NOT NULL REFERENCES fights ON DELETE CASCADE,
        name TEXT NOT NULL,
        content BLOB NOT NULL,
        PRIMARY KEY (fight, name)
    );
    CREATE TABLE IF NOT EXISTS index_rows (
        stream TEXT PRIMARY KEY,
        position TEXT NOT NULL UNIQUE,
        content BLOB NOT NULL
    );
    CREATE TABLE IF NOT EXISTS index_marks (
        nonce TEXT PRIMARY KEY,
        stream TEXT NOT NULL,
        until INTEGER NOT NULL
    ) WITHOUT ROWID;
    PRAGMA application_id = {APPLICATION_ID};
    PRAGMA user_version = {FORMAT};
    COMMIT;
"""
INSERT_COMMIT = "INSERT INTO commits VALUES (?, ?, ?, ?)"
SIDE_TABLES = ("picture_labels", "picture_pieces", "named_values")
"""They hold what is kept beside a stream, by name."""
SHRINKABLE = "PRAGMA auto_vacuum = INCREMENTAL"
"""Only a file that is still empty takes this."""

_SETTINGS = (
    "journal_mode = WAL",
    "synchronous = FULL",
    "fullfsync = ON",
    "foreign_keys = ON",
    "secure_delete = ON",
    f"journal_size_limit = {16 * 2**20}",
)


def connect(path: Path) -> sqlite3.Connection:
    """Open the file, and lay out any tables that it lacks."""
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


@contextmanager
def transaction(database: sqlite3.Connection, kind: str = "IMMEDIATE") -> Iterator[None]:
    database.execute(f"BEGIN {kind}")
    with database:
        yield


def _prepare(database: sqlite3.Connection, path: Path) -> None:
    database.text_factory = lambda text: text.decode(errors="replace")  # Damage is for the reader to report.
    (application,) = database.execute("PRAGMA application_id").fetchone()
    (version,) = database.execute("PRAGMA user_version").fetchone()
    tables = {name for (name,) in database.execute("SELECT name FROM sqlite_master")}
    if tables and application != APPLICATION_ID:
        raise CannotOpen(f"{path} is some other program's database. Choose another data folder.")
    if version > FORMAT:
        raise CannotOpen(f"{path} was written by a newer Overbear (format {version}). Upgrade this one.")
    if not tables:
        database.execute(SHRINKABLE)
    for setting in _SETTINGS:
        database.execute(f"PRAGMA {setting}")
    if not tables.issuperset((*SIDE_TABLES, "index_rows", "index_marks")):
        database.executescript(SCHEMA)
