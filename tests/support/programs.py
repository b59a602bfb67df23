"""The programs that the tests run for real: finding one, giving it a port, and waiting for it."""

import socket
import time
from collections.abc import Callable

import pytest

from scripts.bootstrap.programs import CADDY, CHROMIUM, NGINX, NPM, REDIS
from scripts.bootstrap.workspace import ROOT, in_ci, locate, search_path

__all__ = ["ROOT", "find", "free_port", "in_ci", "require", "search_path", "wait_until"]

_KNOWN = {program.name: program for program in (REDIS, CHROMIUM, NGINX, CADDY, NPM)}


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
    with socket.socket() as listener:
        listener.bind(("127.0.0.1", 0))
        port: int = listener.getsockname()[1]
        return port


def wait_until(ready: Callable[[], bool], what: str, patience: float = 60) -> None:
    """Polls until `ready`. The patience is generous, as it only bounds a failure."""
    deadline = time.monotonic() + patience
    while not ready():
        if time.monotonic() > deadline:
            raise TimeoutError(f"waited {patience:g} s for {what}")
        time.sleep(0.02)
