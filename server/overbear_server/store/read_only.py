"""Reading the store of a data folder that cannot be written, such as a snapshot or a failing disk.

Neither Redis nor SQLite opens its files without writing beside them, so they are given a copy.
"""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from overbear_server.store.folder import HOST_KEY, KIND, LOCK, REDIS_FOLDER, SQLITE_FILE
from overbear_server.store.protocol import CannotOpen

TRIES = 3
_FILES = (
    HOST_KEY,
    KIND,
    SQLITE_FILE,
    f"{SQLITE_FILE}-wal",
    f"{REDIS_FOLDER}/appendonly.aof",
    f"{REDIS_FOLDER}/appendonlydir/*",
)


@contextmanager
def writable(folder: Path) -> Iterator[Path]:
    """The folder itself, or else a private copy of its store and key, which goes when the block ends."""
    if _can_write(folder):
        yield folder
        return
    for _ in range(TRIES):
        with tempfile.TemporaryDirectory(prefix="overbear-") as copy:
            if _copy_unchanging(folder, Path(copy)):
                yield Path(copy)
                return
    raise CannotOpen(
        f"{folder} is read-only here, and a server keeps changing it. Back it up as that server's user."
    )


def _can_write(folder: Path) -> bool:
    try:
        os.close(os.open(folder / LOCK, os.O_RDWR | os.O_CREAT, 0o600))
    except OSError:
        return False
    return os.access(folder, os.W_OK)


def _copy_unchanging(folder: Path, copy: Path) -> bool:
    """What is read-only to us may be in use by a server, and the copies must be of one moment."""
    try:
        before = _versions(folder)
        for name in before:
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(folder / name, copy / name)
        return _versions(folder) == before
    except FileNotFoundError:
        return False


def _versions(folder: Path) -> dict[Path, tuple[int, int]]:
    found = {path.relative_to(folder): path.stat() for pattern in _FILES for path in folder.glob(pattern)}
    return {name: (status.st_size, status.st_mtime_ns) for name, status in found.items()}
