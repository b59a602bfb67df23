"""The redis-server on PATH, and whether it can read a folder's files.

Redis 7 keeps its append-only files in a folder, and earlier releases keep a single one. Redis 7 takes over
that file where it has no folder yet. Otherwise each overlooks the other's, and starts without those fights.
"""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from overbear_server.store.protocol import CannotOpen

SINGLE_FILE = "appendonly.aof"


def find_program() -> str | None:
    if sys.platform == "win32":
        return None
    return shutil.which("redis-server") or shutil.which("valkey-server")


def environment() -> dict[str, str]:
    """Redis 7.2 and later exit if the user's locale is not installed."""
    return {**os.environ, "LC_ALL": "C"}


def holds_data(folder: Path) -> bool:
    return _has_redis_7_files(folder) or (folder / SINGLE_FILE).exists()


def check_reads_all(program: str, folder: Path) -> None:
    if not _has_redis_7_files(folder):
        return
    if (major := _major_version(program)) is not None and major < 7:
        raise CannotOpen(
            f"{folder.parent} was written by Redis 7 or later, and {program} is Redis {major}, which would "
            "not see its fights. Put a redis-server of release 7 or later first on PATH."
        )
    if (single := folder / SINGLE_FILE).exists() and single.stat().st_size > 0:
        raise CannotOpen(
            f"Both Redis 6 and Redis 7 have kept fights in {folder.parent}, and neither sees the other's. "
            f"Move {single} to NEW/{folder.name}/ in a new folder NEW. Then `overbear backup FILE "
            "--data-dir NEW` and `overbear restore FILE` bring its fights back."
        )


def _has_redis_7_files(folder: Path) -> bool:
    return any(folder.glob("appendonlydir/*.manifest"))


def _major_version(program: str) -> int | None:
    said = subprocess.run([program, "--version"], capture_output=True, env=environment()).stdout
    return int(found[1]) if (found := re.search(rb" v=(\d+)\.", said)) else None
