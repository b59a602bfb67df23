"""Finds the programs that the tests run for real, and says how to get one that is missing."""

import os
import shutil
import socket
import time
from collections.abc import Callable
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
TOOLS = ROOT / ".tools" / "bin"

# Debian keeps nginx where only root's PATH looks, and macOS keeps browsers on nobody's.
_OTHER_FOLDERS = (
    "/usr/sbin",
    "/Applications/Chromium.app/Contents/MacOS",
    "/Applications/Google Chrome.app/Contents/MacOS",
)
_OTHER_NAMES = {
    "redis-server": ("valkey-server",),
    "chromium": ("chromium-browser", "google-chrome", "Chromium", "Google Chrome"),
}
_PACKAGES = {"node": "nodejs"}


def in_ci() -> bool:
    return os.environ.get("CI", "").lower() in {"true", "1"}


def search_path() -> str:
    """PATH, followed by the folder that `make` installs programs in."""
    return os.pathsep.join([os.environ.get("PATH", os.defpath), str(TOOLS)])


def find(name: str) -> str | None:
    """The full path of a program, or None."""
    path = os.pathsep.join([search_path(), *_OTHER_FOLDERS])
    names = (name, *_OTHER_NAMES.get(name, ()))
    return next((found for each in names if (found := shutil.which(each, path=path))), None)


def require(name: str) -> str:
    """The full path of a program. Without it the test is skipped, or under CI=true fails."""
    if found := find(name):
        return found
    package = _PACKAGES.get(name, name)
    reason = f"{name} is missing: install it (on Debian, `sudo apt install {package}`) and put it on PATH"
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
