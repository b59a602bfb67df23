"""The pinned Python and npm packages, and uv to install the former."""

import sys
from pathlib import Path

from scripts.bootstrap import debian
from scripts.bootstrap.workspace import BIN, ROOT, TOOLS, VENV, expose, run, say, works


def install_python_packages(pins: str) -> None:
    """Installs the pins, and the project as editable, into .venv. It takes a moment when nothing changed."""
    uv = _uv()
    python = VENV / "bin" / "python"
    if not python.exists():
        say("Installing the Python packages in .venv...")
        run(uv, "venv", "--allow-existing", "--python", sys.executable, VENV)
    run(uv, "pip", "install", "--python", python, "--requirements", pins, "--editable", ".")


def install_npm_packages() -> None:
    installed = ROOT / "node_modules" / ".package-lock.json"
    if not installed.exists() or installed.stat().st_mtime < (ROOT / "package-lock.json").stat().st_mtime:
        say("Installing the npm packages in node_modules...")
        run("npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund")


def _uv() -> str | Path:
    if works("uv", "--version"):
        return "uv"
    say("Getting uv...")
    run(*_pip(), "install", "--upgrade", "--only-binary", ":all:", "--target", TOOLS / "uv", "uv")
    expose("uv", TOOLS / "uv" / "bin" / "uv")
    return BIN / "uv"


def _pip() -> tuple[str | Path, ...]:
    if works(sys.executable, "-m", "pip", "--version"):
        return (sys.executable, "-m", "pip")
    if works(sys.executable, "-m", "venv", TOOLS / "pip"):
        return (TOOLS / "pip" / "bin" / "python", "-m", "pip")
    # Debian's Python comes with neither pip nor venv, but pip runs straight from its wheel.
    debian.unpack(["python3-pip-whl"])
    return (sys.executable, max(debian.UNPACKED.glob("usr/share/python-wheels/pip-*.whl")) / "pip")
