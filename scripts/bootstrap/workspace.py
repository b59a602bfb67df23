"""Where the set-up puts things, and how it runs the commands that fetch them."""

import os
import shlex
import shutil
import subprocess
from collections.abc import Mapping
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
VENV = ROOT / ".venv"
TOOLS = ROOT / ".tools"
BIN = TOOLS / "bin"

# Debian keeps nginx where only root's PATH looks, and macOS keeps browsers on nobody's.
_OTHER_FOLDERS = (
    "/usr/sbin",
    "/Applications/Chromium.app/Contents/MacOS",
    "/Applications/Google Chrome.app/Contents/MacOS",
    "/Applications/Firefox.app/Contents/MacOS",
)
_LINES_OF_A_FAILURE = 6


class Unavailable(Exception):
    """One way of getting something did not work. The message says why."""


def in_ci() -> bool:
    return os.environ.get("CI", "").lower() in {"true", "1"}


def search_path() -> str:
    """PATH, followed by the programs that the set-up fetched."""
    return os.pathsep.join([os.environ.get("PATH", os.defpath), str(BIN)])


def locate(*names: str) -> str | None:
    """The full path of the first of these programs that is installed."""
    path = os.pathsep.join([search_path(), *_OTHER_FOLDERS])
    return next((found for name in names if (found := shutil.which(name, path=path))), None)


def run(*command: str | Path) -> None:
    """Runs a command quietly and with no input, so that it cannot stop to ask for a password."""
    words = [str(word) for word in command]
    try:
        done = subprocess.run(
            words,
            cwd=ROOT,
            env=os.environ | {"PATH": search_path()},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            errors="replace",
        )
    except OSError as error:
        raise Unavailable(f"{words[0]} cannot be run: {error.strerror}") from error
    if done.returncode != 0:
        last_lines = done.stdout.strip().splitlines()[-_LINES_OF_A_FAILURE:]
        raise Unavailable("\n".join([f"{Path(words[0]).name} failed:", *last_lines]))


def works(*command: str | Path) -> bool:
    try:
        run(*command)
    except Unavailable:
        return False
    return True


def expose(name: str, program: Path, variables: Mapping[str, str] | None = None) -> None:
    """Puts a fetched program on the search path. `exec` keeps its process id, so signals reach it."""
    exports = [f"export {variable}={shlex.quote(value)}" for variable, value in (variables or {}).items()]
    BIN.mkdir(parents=True, exist_ok=True)
    (BIN / name).write_text("\n".join(["#!/bin/sh", *exports, f'exec {shlex.quote(str(program))} "$@"\n']))
    (BIN / name).chmod(0o755)


def say(message: str) -> None:
    print(message, flush=True)
