"""Servers that have all seen the same news at the same moment."""

import asyncio
from random import Random

from overbear_server.announcing.channel import Channel, Channels
from overbear_server.announcing.courier import Courier
from overbear_server.announcing.discord import Discord
from overbear_server.announcing.webhook import read_webhook
from overbear_server.store import Entry
from tests.server.simulated.clock import FaultInjector
from tests.server.simulated.store import Disk, SimulatedStore
from tests.support.discord import MockDiscord


async def test_of_many_that_race_one_posts():
    channels = Channels(store := SimulatedStore(Disk(), FaultInjector(Random(0))))
    await store.create("campaign", b"secrets", [Entry(1, "hash", b"founded")])
    with MockDiscord() as mock:
        seen = await channels.change("campaign", lambda _: Channel(read_webhook(mock.address())))
        clients = [Discord(f"{mock.url}/api/v10") for _ in range(5)]

        await asyncio.gather(
            *(Courier(channels, each).deliver("campaign", seen, "Hi", "key") for each in clients)
        )

        for each in clients:
            await each.close()
    assert mock.contents() == ["Hi"]
    assert (await channels.get("campaign")).told == ("key",)
