"""Installed far from the checkout, the product is whole."""

import shutil
import subprocess
import sys
import tomllib
import zipfile
from base64 import b64encode
from collections.abc import Callable
from pathlib import Path

import pytest
from openpyxl import Workbook

from tests.support.browser import Chromium
from tests.support.example import drive_dray_back, play_the_example_before_a_browser, set_up_the_example
from tests.support.programs import ROOT, require
from tests.support.raw_client import RawClient, fetch
from tests.support.serving import Server

PACKAGES = ("domain/", "server/", "clients/")
PINS = ROOT / "requirements" / "run.txt"


def run(*command: str | Path, cwd: Path) -> str:
    done = subprocess.run(command, cwd=cwd, stdin=subprocess.DEVNULL, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def project_files() -> list[str]:
    """The work tree as `git add --all` would see it."""
    listed = run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT)
    return [name for name in listed.split("\0") if (ROOT / name).is_file()]


def install(requirement: str, folder: Path, *versions: str | Path) -> str:
    """Installs into a new environment, with only the dependencies that it declares. Gives the command."""
    uv = require("uv")
    run(uv, "venv", "--python", sys.executable, "venv", cwd=folder)
    run(uv, "pip", "install", "--python", "venv", *versions, requirement, cwd=folder)
    return str(folder / "venv" / "bin" / "overbear")


@pytest.fixture(scope="module")
def repository(tmp_path_factory: pytest.TempPathFactory) -> Path:
    """The work tree committed afresh, so that changes not yet committed are tested too."""
    if not (ROOT / ".git").exists():
        pytest.skip("this copy of the project is not a git checkout")
    folder = tmp_path_factory.mktemp("repository")
    for name in project_files():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, folder / name)
    author = ("-c", "user.name=Test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false")
    run("git", "init", cwd=folder)
    run("git", "add", "--all", cwd=folder)
    run("git", *author, "commit", "--no-verify", "--message", "Everything", cwd=folder)
    return folder


@pytest.fixture(scope="module")
def wheel(repository: Path, tmp_path_factory: pytest.TempPathFactory) -> Path:
    """Built by way of the source distribution, so it proves that one too."""
    folder = tmp_path_factory.mktemp("dist")
    run(require("uv"), "build", "--out-dir", folder, cwd=repository)
    return next(folder.glob("*.whl"))


@pytest.fixture(scope="module", params=["wheel", "git"])
def installed(
    request: pytest.FixtureRequest, repository: Path, tmp_path_factory: pytest.TempPathFactory
) -> str:
    source = request.getfixturevalue("wheel") if request.param == "wheel" else f"git+{repository.as_uri()}"
    return install(str(source), tmp_path_factory.mktemp("installed"), "--constraints", PINS)


def test_the_wheel_holds_every_file_of_the_packages_and_no_other(wheel: Path):
    with zipfile.ZipFile(wheel) as archive:
        packed = {name for name in archive.namelist() if ".dist-info/" not in name}
    assert packed == {name.partition("/")[2] for name in project_files() if name.startswith(PACKAGES)}


def test_every_module_imports_with_the_declared_dependencies_alone(installed: str, tmp_path: Path):
    paths = [Path(name.partition("/")[2]) for name in project_files() if name.startswith(PACKAGES)]
    modules = [
        ".".join(path.with_suffix("").parts).removesuffix(".__init__")
        for path in paths
        if path.suffix == ".py" and path.stem != "__main__"
    ]
    script = f"import {', '.join(modules)}; print(overbear_domain.__file__)"
    found_at = run(Path(installed).with_name("python"), "-I", "-c", script, cwd=tmp_path)
    assert "site-packages" in found_at


async def test_it_serves_its_pages_and_plays_the_example(
    installed: str, serve: Callable[..., Server], chromium: Chromium
):
    server = serve(program=installed, store=None)
    await play_the_example_before_a_browser(chromium, server.url, server.host_key)


async def test_it_plays_the_example_where_no_redis_is_installed(installed: str, serve: Callable[..., Server]):
    server = serve(program=installed, store=None, env={"PATH": str(Path(installed).parent)})
    links = await set_up_the_example(server.url, server.host_key)
    await drive_dray_back(links.gm, links.spectator)
    assert "SQLite" in server.log


async def test_it_works_with_the_oldest_versions_that_it_allows(
    wheel: Path, serve: Callable[..., Server], tmp_path: Path
):
    """It uses the libraries in earnest: logs, both encodings, workbooks, metrics and the terminal."""
    declared = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    floors = [each.replace(">=", "==") for each in declared]
    assert all("==" in floor for floor in floors)
    program = install(str(wheel), tmp_path, *floors)
    server = serve(program=program, store="redis")
    links = await set_up_the_example(server.url, server.host_key)
    await drive_dray_back(links.gm, links.spectator)

    book = Workbook()
    for row in (["name", "side", "hp", "weight"], ["Zoé", "foes", 9, 180]):
        book.active.append(row)
    book.save(tmp_path / "foes.xlsx")
    rosters = [(tmp_path / "foes.xlsx").read_bytes(), "name,side,hp,weight\nZoé,foes,9,180".encode("utf-16")]
    with RawClient(server) as gm:
        gm.must("join", fight=links.gm.fight, token=links.gm.token)
        assert gm.must("links")["qr"]["player"]
        for roster in rosters:
            assert gm.must("roster", data=b64encode(roster).decode())["combatants"][0]["name"] == "Zoé"
    assert b"overbear_commands_total" in fetch(server, "/metrics")[2]

    assert "--redis-url" in run(program, "serve", "--help", cwd=tmp_path)
    assert "Dray" in run(program, "play", str(links.gm), cwd=tmp_path)
    run(program, "audit", str(links.gm), cwd=tmp_path)
    assert "fight created" in server.log
    assert "Traceback" not in server.log
