"""The programs that the tests run for real: finding one, giving it a port, and waiting for it."""

import contextlib
import os
import random
import socket
import time
from collections.abc import Callable

import pytest

from scripts.bootstrap.programs import CADDY, CHROMIUM, FIREFOX, NGINX, NPM, REDIS
from scripts.bootstrap.workspace import ROOT, in_ci, locate, search_path

__all__ = ["PATIENCE_SECONDS", "ROOT", "find", "free_port", "in_ci", "require", "search_path", "wait_until"]

PATIENCE_SECONDS = 90
"""Generous, as it only bounds a failure."""

_KNOWN = {program.name: program for program in (REDIS, CHROMIUM, FIREFOX, NGINX, CADDY, NPM)}

# Below the ports that the system hands out, so that no other socket gets one while its server is down.
# Each of pytest-xdist's workers has a share of its own, for the same reason.
_WORKER = int(os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw"))
_WORKERS = int(os.environ.get("PYTEST_XDIST_WORKER_COUNT", "1"))
_PORTS = range(20_000 + _WORKER, 32_768, _WORKERS)
_unused_ports = random.SystemRandom().sample(_PORTS, len(_PORTS))


def find(name: str) -> str | None:
    """The full path of a program, or None."""
    return _KNOWN[name].find() if name in _KNOWN else locate(name)


def require(name: str) -> str:
    """The full path of a program. Without it the test is skipped, or under CI=true fails."""
    if found := find(name):
        return found
    advice = _KNOWN[name].advice if name in _KNOWN else "install it"
    reason = f"{name} is missing: {advice}, or run `make setup`"
    if in_ci():
        pytest.fail(reason, pytrace=False)
    pytest.skip(reason)


def free_port() -> int:
    """Never the same one twice."""
    while True:
        port = _unused_ports.pop()
        with contextlib.suppress(OSError), socket.socket() as trial:
            trial.bind(("127.0.0.1", port))
            return port


def wait_until(ready: Callable[[], bool], what: str) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not ready():
        if time.monotonic() > deadline:
            raise TimeoutError(f"waited {PATIENCE_SECONDS} s for {what}")
        time.sleep(0.02)
