from collections.abc import Callable, Iterator
from contextlib import ExitStack
from typing import Any

import pytest

from tests.support.raw_client import HostedFight
from tests.support.serving import Server


@pytest.fixture(scope="session")
def server(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Server]:
    """One server for all the tests that do it no harm. None of them may make it log a fault."""
    with Server(tmp_path_factory.mktemp("shared"), "--rate-limit", "0", "--log-level", "debug") as shared:
        yield shared
        assert [line for line in shared.log.splitlines() if "Traceback" in line] == []


@pytest.fixture
def create_fight() -> Iterator[Callable[..., HostedFight]]:
    with ExitStack() as fights:

        def create(server: Server, **creation: Any) -> HostedFight:
            return fights.enter_context(HostedFight(server, **creation))

        yield create


@pytest.fixture
def fight(server: Server, create_fight: Callable[..., HostedFight]) -> HostedFight:
    return create_fight(server)
