"""The programs that are not Python packages, and the ways to get each without asking for a password."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from textwrap import indent

from scripts.bootstrap import debian
from scripts.bootstrap.workspace import BIN, TOOLS, Unavailable, expose, locate, run, say, works


@dataclass(frozen=True, kw_only=True)
class Program:
    name: str
    without_it: str
    ways: tuple[Callable[["Program"], None], ...]
    debian_packages: tuple[str, ...]
    conda_package: str = ""
    # Its own file and its companions', as the Debian packages lay them out.
    files: tuple[str, ...]
    # The commands that will do, the best first, where there is more than the one of its name.
    commands: tuple[str, ...] = ()
    version_flag: str = "--version"

    def find(self) -> str | None:
        return locate(*(self.commands or [self.name]))

    @property
    def advice(self) -> str:
        return f"install it (on Debian, `sudo apt install {' '.join(self.debian_packages)}`)"


def install_from_debian(program: Program) -> None:
    debian.install(program.debian_packages)


def unpack_from_debian(program: Program) -> None:
    debian.unpack(program.debian_packages)
    for file in map(Path, program.files):
        expose(file.name, debian.UNPACKED / file, debian.unpacked_environment())


def create_from_conda_forge(program: Program) -> None:
    conda = locate("micromamba", "mamba", "conda")
    if conda is None:
        raise Unavailable("there is no micromamba, mamba or conda to reach conda-forge with")
    prefix = TOOLS / "conda" / program.conda_package
    channel = ("--override-channels", "--channel", "conda-forge")
    run(conda, "create", "--yes", "--prefix", prefix, *channel, program.conda_package)
    for file in map(Path, program.files):
        expose(file.name, prefix / "bin" / file.name)


# Servers are never installed for the whole system, where they would be left running on their usual ports.
_WAYS_FOR_A_SERVER = (unpack_from_debian, create_from_conda_forge)

REDIS = Program(
    name="redis-server",
    commands=("redis-server", "valkey-server"),
    without_it="new data folders use SQLite, and the tests on Redis are skipped",
    ways=_WAYS_FOR_A_SERVER,
    debian_packages=("redis-server", "redis-tools"),
    conda_package="redis-server",
    files=("usr/bin/redis-server", "usr/bin/redis-cli"),
)
NGINX = Program(
    name="nginx",
    without_it="the tests behind nginx are skipped",
    ways=_WAYS_FOR_A_SERVER,
    debian_packages=("nginx",),
    conda_package="nginx",
    files=("usr/sbin/nginx",),
    version_flag="-v",
)
CADDY = Program(
    name="caddy",
    without_it="the tests behind Caddy are skipped",
    ways=_WAYS_FOR_A_SERVER,
    debian_packages=("caddy",),
    conda_package="caddy",
    files=("usr/bin/caddy",),
    version_flag="version",
)
CHROMIUM = Program(
    name="chromium",
    # The whole browser builds a window for each context, which costs half as much again as the page in it.
    commands=(
        "chromium-headless-shell",
        "chromium",
        "chromium-browser",
        "google-chrome",
        "Chromium",
        "Google Chrome",
    ),
    without_it="the browser tests are skipped",
    ways=(install_from_debian, unpack_from_debian),
    # Playwright's driver needs libatomic, which a bare system lacks.
    debian_packages=("chromium-headless-shell", "fonts-dejavu-core", "libatomic1"),
    files=("usr/lib/chromium/chromium-headless-shell",),
)
FIREFOX = Program(
    name="firefox",
    commands=("firefox-esr", "firefox"),
    without_it="the test in Firefox is skipped",
    ways=(install_from_debian, unpack_from_debian),
    debian_packages=("firefox-esr",),
    files=("usr/lib/firefox-esr/firefox-esr",),
)
# Debian's Node.js reads parts of itself from /usr/share, so it cannot run unpacked.
NPM = Program(
    name="npm",
    without_it="the browser code's type check and the accessibility tests are skipped",
    ways=(create_from_conda_forge, install_from_debian),
    debian_packages=("nodejs", "npm"),
    conda_package="nodejs",
    files=("usr/bin/npm", "usr/bin/node"),
)


def provide(program: Program, *, retry: bool) -> bool:
    """Whether the program can be had. A failure is remembered, so that it delays only the first start."""
    if program.find():
        return True
    failed_before = TOOLS / "unavailable" / program.name
    if retry or not failed_before.exists():
        say(f"Getting {program.name}...")
        reasons = _try_each_way(program)
        if not reasons:
            return True
        say(indent("\n".join(reasons), "  "))
        failed_before.parent.mkdir(parents=True, exist_ok=True)
        failed_before.touch()
    say(f"There is no {program.name}, so {program.without_it}.")
    say(f"  To change that, {program.advice}, or try again with `make setup`.")
    return False


def _try_each_way(program: Program) -> list[str]:
    """Why each way failed, or nothing as soon as one works."""
    reasons = []
    for way in program.ways:
        try:
            way(program)
            if works(program.find() or program.name, program.version_flag):
                return []
            reasons.append(f"the {program.name} that was fetched does not run on this system")
        except Unavailable as reason:
            reasons.append(str(reason))
        for file in map(Path, program.files):
            (BIN / file.name).unlink(missing_ok=True)
    return reasons
