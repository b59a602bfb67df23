"""Programs from the packages of Debian and its relatives."""

import os
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from scripts.bootstrap.workspace import TOOLS, Unavailable, locate, run, works

UNPACKED = TOOLS / "debian"
_LISTS = TOOLS / "apt" / "lists"
_CACHE = TOOLS / "apt" / "cache"
_QUIETLY = ("--yes", "--quiet", "--no-install-recommends")


def install(packages: Sequence[str]) -> None:
    """Installs for the whole system. Not for servers, whose packages start a service and enable it."""
    _require_apt()
    if os.geteuid() != 0 and not works("sudo", "--non-interactive", "true"):
        raise Unavailable("installing Debian's package needs a password")
    as_root = () if os.geteuid() == 0 else ("sudo", "--non-interactive")
    apt = (*as_root, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-o", "DPkg::Lock::Timeout=120")
    _update(*apt)
    run(*apt, "install", *_QUIETLY, *packages)


def unpack(packages: Sequence[str]) -> None:
    """Unpacks into UNPACKED, with the libraries that this system lacks. Needs no root, starts nothing."""
    _require_apt()
    for folder in (_LISTS / "partial", _CACHE / "archives" / "partial", UNPACKED):
        folder.mkdir(parents=True, exist_ok=True)
    apt = ("apt-get", f"-oDir::State::Lists={_LISTS}", f"-oDir::Cache={_CACHE}", "-oDebug::NoLocking=true")
    _update(*apt)
    run(*apt, "install", "--download-only", "--reinstall", *_QUIETLY, *packages)
    for archive in (_CACHE / "archives").glob("*.deb"):
        run("dpkg-deb", "--extract", archive, UNPACKED)
        archive.unlink()


def unpacked_environment() -> dict[str, str]:
    """The variables that lead an unpacked program to its libraries and fonts."""
    libraries = [*UNPACKED.glob("lib/*-linux-*"), *UNPACKED.glob("usr/lib/*-linux-*")]
    libraries += UNPACKED.glob("usr/lib/*-linux-*/pulseaudio")
    variables = {"LD_LIBRARY_PATH": os.pathsep.join(map(str, libraries))} if libraries else {}
    if (fonts := UNPACKED / "etc" / "fonts").exists() and not Path("/etc/fonts/fonts.conf").exists():
        variables |= {"FONTCONFIG_PATH": str(fonts), "XDG_DATA_HOME": str(UNPACKED / "usr" / "share")}
    return variables


def _require_apt() -> None:
    if not (locate("apt-get") and locate("dpkg-deb")):
        raise Unavailable("this system does not use Debian's packages")


@cache
def _update(*apt: str) -> None:
    # One broken source fails the whole update, though the lists that matter may have come.
    works(*apt, "update")
