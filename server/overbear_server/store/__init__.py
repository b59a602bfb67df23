"""Where fights are kept: Redis or SQLite, behind one small protocol."""

from overbear_server.store.protocol import (
    CannotOpen,
    Entry,
    Follower,
    Head,
    Location,
    Store,
    StoreKind,
    Unavailable,
)

__all__ = ["CannotOpen", "Entry", "Follower", "Head", "Location", "Store", "StoreKind", "Unavailable"]
