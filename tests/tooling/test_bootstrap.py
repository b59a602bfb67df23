"""The set-up on a system where nothing can be fetched."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.programs import ROOT

PROVIDE_REDIS = "from scripts.bootstrap.programs import REDIS, provide; print(provide(REDIS, retry={}))"


@pytest.fixture
def checkout(tmp_path: Path) -> Path:
    shutil.copytree(ROOT / "scripts", tmp_path / "scripts")
    return tmp_path


def provide_redis(checkout: Path, *, retry: bool = False) -> str:
    command = [sys.executable, "-c", PROVIDE_REDIS.format(retry)]
    return subprocess.check_output(command, cwd=checkout, env={"PATH": str(checkout)}, text=True)


def test_a_program_that_cannot_be_had_is_explained_and_stops_nothing(checkout: Path):
    said = provide_redis(checkout)
    assert "does not use Debian's packages" in said
    assert "no micromamba, mamba or conda" in said
    assert "There is no redis-server, so new data folders use SQLite" in said
    assert said.endswith("False\n")


def test_a_failed_fetch_is_tried_again_only_when_asked(checkout: Path):
    assert "Getting" in provide_redis(checkout)
    assert "Getting" not in provide_redis(checkout)
    assert "Getting" in provide_redis(checkout, retry=True)


def test_a_fetched_program_that_does_not_run_is_kept_off_the_path(checkout: Path):
    installs_nothing = checkout / "micromamba"
    installs_nothing.write_text("#!/bin/sh\n")
    installs_nothing.chmod(0o755)
    assert "does not run on this system" in provide_redis(checkout)
    assert list((checkout / ".tools" / "bin").iterdir()) == []
