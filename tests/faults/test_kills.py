"""Processes that die, or are stopped, in the middle of play."""

from asyncio import to_thread

import pytest

from overbear_server.store import provide_store
from tests.faults.counts import count_doubled, count_lost, times
from tests.faults.workload import until, workload_on
from tests.support.topologies import ask, cluster, watched_by_sentinel


def test_the_counts_can_tell_a_lost_command_and_a_doubled_one():
    assert count_lost({"kept": 1, "moved": 2, "gone": 4}, ["kept", "other", "moved"]) == 2
    assert count_doubled(["once", "twice", "twice"]) == 1


async def test_killing_either_of_two_servers_loses_nothing(redis_server, two_servers, nothing_lost):
    servers = two_servers(redis_server.url)
    async with workload_on(*servers) as workload:
        for _ in range(times(40, 2)):
            await workload.fault(kills=1)
            # In turn, since the clients of the last victim have all gone to the other.
            victim = servers[workload.kills % 2]
            await to_thread(victim.kill9)
            await to_thread(victim.start)
        await nothing_lost("`kill -9` of one of two servers", workload, redis_server.url)


async def test_killing_redis_loses_nothing(redis_server, two_servers, nothing_lost):
    async with workload_on(*two_servers(redis_server.url)) as workload:
        for _ in range(times(40, 3)):
            await workload.fault(kills=1)
            redis_server.kill9()
            await to_thread(redis_server.start)
        await nothing_lost("`kill -9` of Redis", workload, redis_server.url)


@pytest.mark.parametrize(("store", "name"), [("sqlite", "SQLite"), ("redis", "its private Redis")])
async def test_killing_a_lone_server_loses_nothing(serve, nothing_lost, store, name):
    server = serve("--rate-limit", "0", store=store)
    async with workload_on(server) as workload:
        for _ in range(times(10)):
            await workload.fault(kills=1)
            await to_thread(server.kill9)
            await to_thread(server.start)
        with provide_store(server.data_dir, share=True) as location:
            await nothing_lost(f"`kill -9` of a lone server on {name}", workload, location)


async def test_a_private_redis_that_is_killed_comes_back_by_itself(serve, nothing_lost):
    server = serve("--rate-limit", "0", store="redis")
    async with workload_on(server) as workload:
        for _ in range(times(5)):
            await workload.fault(kills=1)
            (redis,) = [child for child in server.offspring() if "-server" in child.name()]
            redis.kill()
        with provide_store(server.data_dir, share=True) as location:
            await nothing_lost("`kill -9` of the private Redis", workload, location)


async def test_a_worker_that_is_killed_is_replaced_and_nothing_is_lost(serve, nothing_lost):
    server = serve("--rate-limit", "0", "--workers", "2", store="redis")
    async with workload_on(server) as workload:
        for _ in range(times(5)):
            await workload.fault(kills=1)
            eldest = server.workers()[0]
            eldest.kill()
            await until(lambda killed=eldest: len(set(server.workers()) - {killed}) == 2, "another worker")
        with provide_store(server.data_dir, share=True) as location:
            await nothing_lost("`kill -9` of one of two `--workers`", workload, location)


async def test_a_rolling_restart_sends_clients_on_and_loses_nothing(redis_server, two_servers, nothing_lost):
    servers = two_servers(redis_server.url)
    async with workload_on(*servers) as workload:
        for server in servers * times(3):
            await workload.fault()
            assert await to_thread(server.stop) == 0
            await workload.progress()
            await to_thread(server.start)
        await nothing_lost("SIGTERM in a rolling restart", workload, redis_server.url)
    assert workload.heard()["close 1012"] + workload.heard()["close 1001"] >= len(workload.clients)
    assert not any("Traceback" in server.log for server in servers)


async def test_the_rules_are_played_on_a_cluster_whose_masters_are_killed(
    tmp_path, two_servers, nothing_lost
):
    with cluster(tmp_path / "cluster") as nodes:
        async with workload_on(*two_servers(nodes.url), tables=6) as workload:
            for turn in range(times(6)):
                await workload.fault(kills=1)
                master = nodes.master_of(workload.tables[turn].fight)
                master.kill9()
                await to_thread(master.start)
            await nothing_lost("`kill -9` of a master in a Cluster of three", workload, nodes.url)


async def test_fights_survive_a_sentinel_failover(tmp_path, two_servers, nothing_lost):
    with watched_by_sentinel(tmp_path / "sentinel") as watched:
        async with workload_on(*two_servers(watched.url)) as workload:
            await workload.fault(kills=1)
            watched.master.kill9()
            await nothing_lost("Sentinel failover", workload, watched.url)
        await until(
            lambda: {ask(replica, "ROLE")[0] for replica in watched.replicas} == {b"master", b"slave"},
            "one replica to follow the other",
        )
