from collections.abc import Callable, Iterator
from contextlib import ExitStack
from typing import Any

import pytest

from tests.support.serving import Server
from tests.support.wire import Party


@pytest.fixture(scope="session")
def server(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Server]:
    """One server for all the tests that do it no harm. None of them may make it log a fault."""
    with Server(tmp_path_factory.mktemp("shared"), "--rate-limit", "0", "--log-level", "debug") as shared:
        yield shared
        assert [line for line in shared.log.splitlines() if "Traceback" in line] == []


@pytest.fixture
def gather() -> Iterator[Callable[..., Party]]:
    with ExitStack() as parties:

        def new_party(server: Server, **creation: Any) -> Party:
            return parties.enter_context(Party(server, **creation))

        yield new_party


@pytest.fixture
def party(server: Server, gather: Callable[..., Party]) -> Party:
    return gather(server)
