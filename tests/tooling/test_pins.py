"""The pinned versions follow pyproject.toml, and tie nobody to a mirror."""

import json
import tomllib

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.support.programs import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
WANTED = {
    "run": PROJECT["project"]["dependencies"],
    "dev": PROJECT["project"]["dependencies"] + PROJECT["dependency-groups"]["dev"],
}


def pins(name: str) -> set[tuple[str, str]]:
    lines = (ROOT / "requirements" / f"{name}.txt").read_text().splitlines()
    pinned = [Requirement(line) for line in lines if not line.lstrip().startswith("#")]
    return {(canonicalize_name(pin.name), exact.version) for pin in pinned for exact in pin.specifier}


@pytest.mark.parametrize("name", WANTED)
def test_every_dependency_is_pinned_to_a_version_that_it_allows(name: str):
    pinned = dict(pins(name))
    for wanted in map(Requirement, WANTED[name]):
        version = pinned.get(canonicalize_name(wanted.name))
        assert version and version in wanted.specifier, f"{wanted} is not pinned: run `make pin`"


def test_the_tests_run_on_the_versions_that_users_get():
    assert pins("run") <= pins("dev")


def test_no_pin_records_a_download_address():
    for name in WANTED:
        assert "://" not in (ROOT / "requirements" / f"{name}.txt").read_text()
    locked = json.loads((ROOT / "package-lock.json").read_text())["packages"]
    assert [name for name, package in locked.items() if "resolved" in package] == []
