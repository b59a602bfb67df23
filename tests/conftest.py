"""Fixtures for every test, the rule for which tests are slow, and the rule that CI skips nothing."""

import inspect
import os
from collections.abc import AsyncIterator, Callable, Generator, Iterator
from contextlib import ExitStack
from itertools import count
from pathlib import Path
from typing import Any

import pytest
from hypothesis import HealthCheck, settings

from tests.support.browser import Chromium, launch, watch
from tests.support.programs import in_ci, search_path
from tests.support.redis import RedisServer
from tests.support.serving import Server, shared_server

# Property tests draw the same examples on every run, and a busy machine cannot fail them.
settings.register_profile(
    "repeatable", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("repeatable")

# `make bench` names it, and so runs it.
collect_ignore = ["benchmarks/test_benchmarks.py"]

SLOW_FOLDERS = [Path(__file__).parent / name for name in ("e2e", "faults", "clients/cli", "server/app")]
# The fixtures and functions that start a browser, the `overbear` command, or several Redis servers.
SLOW_TO_START = {
    *("shared_chromium", "serve", "Server", "overbear", "OVERBEAR"),
    *("cluster", "replicated", "watched_by_sentinel"),
}


def pytest_addoption(parser: pytest.Parser) -> None:
    about = "in place of the short walk of test_slips.py, take this many long ones in each rule set"
    parser.addoption("--slips", type=int, default=0, metavar="WALKS", help=about)


def pytest_configure() -> None:
    # The product looks for redis-server on PATH, also when a test runs it in this process.
    os.environ["PATH"] = search_path()


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items: list[pytest.Function]) -> None:
    """Marks as slow each test that starts a large program, or repeats another with a further seed."""
    first_seeds: dict[Callable[..., Any], Any] = {}
    for item in items:
        seed = item.callspec.params.get("seed") if hasattr(item, "callspec") else None
        if seed != first_seeds.setdefault(item.function, seed) or _starts_a_large_program(item):
            item.add_marker("slow")


def _starts_a_large_program(item: pytest.Function) -> bool:
    names = {*item.fixturenames, *inspect.unwrap(item.function).__code__.co_names}
    return bool(names & SLOW_TO_START) or any(map(item.path.is_relative_to, SLOW_FOLDERS))


@pytest.fixture
def redis_server(tmp_path: Path) -> Iterator[RedisServer]:
    with RedisServer(tmp_path / "redis") as redis:
        yield redis


@pytest.fixture(scope="session")
def server(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Server]:
    """One server for all tests, each with fights of its own. To stop one or list its fights, use `serve`."""
    flags = ("--rate-limit", "0", "--log-level", "debug")
    with shared_server(tmp_path_factory.mktemp("shared"), *flags) as shared:
        yield shared


@pytest.fixture
def serve(tmp_path: Path) -> Iterator[Callable[..., Server]]:
    """Starts servers, each with a folder of its own. Takes the arguments of `Server` after the first."""
    numbers = count(1)

    def start(*flags: str, **options: Any) -> Server:
        server = servers.enter_context(Server(tmp_path / f"server-{next(numbers)}", *flags, **options))
        # pytest shows this only beside a failure.
        servers.callback(lambda: print(server.log))
        return server

    with ExitStack() as servers:
        yield start


@pytest.fixture(scope="session")
async def shared_chromium() -> AsyncIterator[Chromium]:
    async with launch() as launched:
        yield launched


@pytest.fixture
async def chromium(shared_chromium: Chromium) -> AsyncIterator[Chromium]:
    """Opens pages in fresh contexts, which close with the test."""
    async with watch(shared_chromium.browser) as watched:
        yield watched


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item: pytest.Function) -> Generator[None, pytest.TestReport, pytest.TestReport]:
    report = yield
    _forbid_skip_in_ci(report)
    if report.failed and isinstance(server := (item.funcargs or {}).get("server"), Server):
        report.sections.append(("The end of the shared server's log", server.log[-4000:]))
    return report


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report() -> Generator[None, pytest.CollectReport, pytest.CollectReport]:
    report = yield
    _forbid_skip_in_ci(report)
    return report


def _forbid_skip_in_ci(report: pytest.TestReport | pytest.CollectReport) -> None:
    if in_ci() and report.skipped and not hasattr(report, "wasxfail"):
        report.outcome = "failed"
        report.longrepr = f"Nothing may be skipped under CI=true: {report.longrepr}"
