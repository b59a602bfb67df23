"""The store in one SQLite file, for a machine without Redis. It serves one process."""

from overbear_server.store.sqlite.layout import connect
from overbear_server.store.sqlite.store import SqliteStore

__all__ = ["SqliteStore", "connect"]
