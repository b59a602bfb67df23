"""Locks on files. The operating system lets go of one when its last holder dies, however it dies."""

import os
from pathlib import Path
from typing import BinaryIO

from filelock import lock_descriptor


def try_lock(path: Path) -> BinaryIO | None:
    """The file, locked until it is closed by us and by any child that inherits it. None if it is taken."""
    # Releasing a `FileLock` would take the lock from the child too.
    file = os.fdopen(os.open(path, os.O_RDWR | os.O_CREAT, 0o600), "r+b")
    if lock_descriptor(file.fileno(), blocking=False):
        return file
    file.close()
    return None
