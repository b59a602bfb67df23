"""Which adapters lead to a router, from the system's routing table, so that nothing need be sent."""

import subprocess
import sys
from pathlib import Path

TIMEOUT_SECONDS = 3


def default_routes() -> list[str]:
    """The adapter of each default route, best first: its name, or on Windows its address."""
    try:
        if sys.platform == "linux":
            return linux_routes(Path("/proc/net/route").read_text())
        if sys.platform == "win32":
            return windows_routes(_output_of("route", "print", "-4"))
        return bsd_routes(_output_of("netstat", "-rn", "-f", "inet"))
    except (OSError, ValueError, subprocess.SubprocessError):
        return []


def linux_routes(table: str) -> list[str]:
    """Its columns: adapter, destination, gateway, flags, two counters, metric, mask."""
    rows = [row for row in _rows(table, 8) if row[1] == row[7] == "00000000"]
    return [row[0] for row in sorted(rows, key=lambda row: int(row[6]))]


def windows_routes(table: str) -> list[str]:
    """Its columns: destination, mask, gateway, the adapter's address, metric. Only words are translated."""
    rows = [row for row in _rows(table, 5) if row[0] == row[1] == "0.0.0.0"]
    return [row[-2] for row in sorted(rows, key=lambda row: int(row[-1]))]


def bsd_routes(table: str) -> list[str]:
    """Its columns, on macOS too: destination, gateway, flags, adapter. The flag G means "by a gateway"."""
    return [row[3] for row in _rows(table, 4) if row[0] == "default" and "G" in row[2]]


def _rows(table: str, columns: int) -> list[list[str]]:
    return [row for row in map(str.split, table.splitlines()) if len(row) >= columns]


def _output_of(*command: str) -> str:
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=TIMEOUT_SECONDS)
    return done.stdout.decode(errors="replace")
