"""The disk under a Redis on this machine. Redis ends when a write to it fails, and cannot say why."""

import errno
import os
import tempfile
from pathlib import Path

from overbear_server.store.protocol import Unavailable

_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def check_room(folder: Path, size: int) -> None:
    """Raises `Unavailable` unless so many bytes can be written. Only trying heeds quotas and reserves."""
    try:
        with tempfile.TemporaryFile(dir=folder, buffering=0) as file:
            # Random, so that a file system which compresses needs the room too.
            rest = memoryview(os.urandom(size))
            while rest:
                rest = rest[file.write(rest) :]
            os.fsync(file.fileno())
    except OSError as error:
        if error.errno in _NO_ROOM:
            raise Unavailable(f"The disk is full, under {folder}. Make room on it") from error
        raise Unavailable(f"Cannot write to {folder}: {error.strerror}") from error
