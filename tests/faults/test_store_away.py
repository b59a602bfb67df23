"""A Redis that is there but does not answer, will not write, or loses its answer."""

from asyncio import to_thread

import pytest

from tests.faults.counts import times
from tests.faults.workload import until, workload_on
from tests.support.redis import RedisServer
from tests.support.relay import Relay
from tests.support.topologies import ask

OUTAGES = {
    "frozen": (RedisServer.freeze, RedisServer.thaw),
    "restarted": (RedisServer.stop, RedisServer.start),
    "out of memory": (
        lambda redis: ask(redis, "CONFIG", "SET", "maxmemory", 1),
        lambda redis: ask(redis, "CONFIG", "SET", "maxmemory", 0),
    ),
}


async def everyone_hears(workload, status, count):
    await until(
        lambda: all(client.heard[status] >= count for client in workload.clients), f"the store to be {status}"
    )


@pytest.mark.parametrize("outage", OUTAGES)
async def test_while_redis_is_away_everyone_is_told_and_then_all_recovers(
    redis_server, two_servers, nothing_lost, outage
):
    begin, end = OUTAGES[outage]
    servers = two_servers(redis_server.url)
    async with workload_on(*servers) as workload:
        for count in range(1, times(3) + 1):
            await workload.fault()
            before = workload.heard()["unavailable"]
            await to_thread(begin, redis_server)
            await everyone_hears(workload, "away", count)
            await until(lambda before=before: workload.heard()["unavailable"] > before, "a refusal")
            assert [await to_thread(server.health) for server in servers] == [503, 503]

            await to_thread(end, redis_server)
            await everyone_hears(workload, "back", count)
            assert [await to_thread(server.health) for server in servers] == [200, 200]
        await nothing_lost(f"Redis {outage}", workload, redis_server.url)
    assert workload.heard()["joined"] == len(workload.clients)


async def test_a_command_whose_reply_from_redis_is_lost_happens_once(redis_server, serve, nothing_lost):
    async with Relay(redis_server.port) as relay:
        url = f"redis://127.0.0.1:{relay.port}"
        servers = [await to_thread(serve, "--rate-limit", "0", redis_url=url) for _ in range(2)]
        async with workload_on(*servers) as workload:
            for _ in range(times(30, 5)):
                await workload.fault()
                relay.lose_the_reply_to(b"XADD")
                await until(lambda: relay.replies_lost == workload.faults, "a reply to be lost")
            await nothing_lost("Redis's reply lost after an append", workload, redis_server.url)
