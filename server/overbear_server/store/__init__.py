"""Where streams are kept: Redis or SQLite, behind one small protocol."""

from overbear_server.store.folder import default_data_dir, host_key, provide_store
from overbear_server.store.index import Index, Mark, Row
from overbear_server.store.opening import describe_location, open_store
from overbear_server.store.pictures import Label, Picture
from overbear_server.store.protocol import (
    CannotOpen,
    Deletion,
    Entry,
    Follower,
    Head,
    Location,
    Safety,
    Store,
    StoreKind,
    Unavailable,
)

__all__ = [
    "CannotOpen",
    "Deletion",
    "Entry",
    "Follower",
    "Head",
    "Index",
    "Label",
    "Location",
    "Mark",
    "Picture",
    "Row",
    "Safety",
    "Store",
    "StoreKind",
    "Unavailable",
    "default_data_dir",
    "describe_location",
    "host_key",
    "open_store",
    "provide_store",
]
