from collections.abc import AsyncIterator

import pytest

from overbear_clients import Links, create
from tests.support.relay import Relay
from tests.support.serving import Server


@pytest.fixture
async def duel(server: Server) -> Links:
    """Caitlyn in 0419, offered to the players, beside Dray in 0518. It has not begun."""
    return await create(server.host_link, sample="duel")


@pytest.fixture
async def relay(server: Server) -> AsyncIterator[Relay]:
    async with Relay(server.port) as listening:
        yield listening
