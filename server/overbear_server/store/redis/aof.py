"""Redis's append-only file, where a crash has cut it short.

Redis would mend it, but not safely. It drops a half-written command and keeps the start of that command's
transaction, which a later start then runs in place of what has been acknowledged meanwhile.
"""

import os
from pathlib import Path
from typing import BinaryIO

_LONGEST_LINE = 32


def drop_torn_tail(folder: Path) -> int:
    """Cuts off a last command or transaction that is not whole, and so was never acknowledged.

    Gives the number of bytes dropped. Any other damage is left for Redis to report.
    """
    if (path := _newest_file(folder)) is None:
        return 0
    with path.open("r+b") as file:
        size, whole, in_transaction = os.fstat(file.fileno()).st_size, 0, False
        try:
            while True:
                name = _skip_command(file, size).upper()
                in_transaction = name == b"MULTI" or (in_transaction and name != b"EXEC")
                if not in_transaction:
                    whole = file.tell()
        except ValueError:
            return 0
        except EOFError:
            if whole < size:
                file.truncate(whole)
                os.fsync(file.fileno())
            return size - whole


def _newest_file(folder: Path) -> Path | None:
    """Redis 7 numbers its files, and earlier releases have just one."""
    numbered = folder.glob("appendonlydir/appendonly.aof.*.incr.aof")
    newest = max(numbered, key=lambda path: int(path.name.split(".")[2]), default=folder / "appendonly.aof")
    return newest if newest.exists() else None


def _skip_command(file: BinaryIO, size: int) -> bytes:
    """Gives its name."""
    name = b""
    for index in range(_read_count(file, b"*")):
        length = _read_count(file, b"$")
        if (end := file.tell() + length + 2) > size:
            raise EOFError
        if index == 0:
            name = file.read(length)
        file.seek(end)
    return name


def _read_count(file: BinaryIO, mark: bytes) -> int:
    line = file.readline(_LONGEST_LINE)
    if len(line) < _LONGEST_LINE and not line.endswith(b"\n"):
        raise EOFError
    if not line.startswith(mark) or not line[1:-2].isdigit():
        raise ValueError(line)
    return int(line[1:-2])
