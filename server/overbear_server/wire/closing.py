"""Why the server ends a connection."""

from enum import IntEnum


class Closing(IntEnum):
    FLOODING = 1008
    FAULT = 1011
    RESTARTING = 1012
    HISTORY_CHANGED = 4000
    REVOKED = 4003
    DELETED = 4004
    DAMAGED = 4005
    NEEDS_UPGRADE = 4006
