"""How many processes can usefully run at once."""

import os
import sys
from contextlib import suppress
from pathlib import Path

from overbear_server import limits

CGROUP_QUOTA = Path("/sys/fs/cgroup/cpu.max")


def available_cores() -> int:
    """Those that this process may run on, and no more than a container's quota pays for."""
    return max(1, min(_allowed(), _quota() or _allowed()))


def spare_cores(server_processes: int) -> int:
    """One server process's share for forecasts.

    Low priority protects the tables on a shared core. It does not under a quota: once that is spent, every
    process in the container is stopped. So a core's worth of it is left for each server process.
    """
    quota = _quota()
    cores = _allowed() if quota is None or quota >= _allowed() else quota - server_processes
    return max(1, min(cores // server_processes, limits.FORECAST_PROCESSES))


def _allowed() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def _quota() -> int | None:
    """In whole cores. The file holds "max PERIOD" where there is none."""
    with suppress(OSError, ValueError):
        microseconds, period = CGROUP_QUOTA.read_text().split()
        return max(1, int(microseconds) // int(period))
    return None
