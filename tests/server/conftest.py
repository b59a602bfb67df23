from collections.abc import Callable, Iterator
from contextlib import ExitStack
from typing import Any

import pytest

from tests.support.raw_client import HostedFight
from tests.support.serving import Server


@pytest.fixture
def create_fight() -> Iterator[Callable[..., HostedFight]]:
    with ExitStack() as fights:

        def create(server: Server, **creation: Any) -> HostedFight:
            return fights.enter_context(HostedFight(server, **creation))

        yield create


@pytest.fixture
def fight(server: Server, create_fight: Callable[..., HostedFight]) -> HostedFight:
    return create_fight(server)
