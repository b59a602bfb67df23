"""The store on a Cluster that changes shape, with replicas, and under Sentinel."""

import asyncio

import pytest
from redis.crc import key_slot

from overbear_server.store import CannotOpen, Unavailable
from overbear_server.store.redis import master as master_module
from tests.server.store.entries import Listener, append, entries, head, recovered
from tests.support.programs import PATIENCE_SECONDS, free_port, wait_until
from tests.support.redis import RedisServer
from tests.support.topologies import ask, cluster, replicated, watched_by_sentinel


async def test_a_cluster_shares_out_the_fights_and_keeps_each_in_one_place(shared_cluster, opened):
    store = await opened(shared_cluster.url)
    fights = [f"shared-out-{n}" for n in range(30)]
    for fight in fights:
        await store.create(fight, b"secret", entries(1))
        assert len(ask(shared_cluster.master_of(fight), "KEYS", f"*{{{fight}}}*")) == 2
    assert {shared_cluster.master_of(fight) for fight in fights} == set(shared_cluster.masters)


async def test_a_fight_goes_on_while_its_slot_moves_and_after(tmp_path, opened, quick_timer):
    with cluster(tmp_path, size=2) as nodes:
        store, other = await opened(nodes.url), await opened(nodes.url)
        await store.create("inn", b"secret", entries(1))
        other.follow("inn", listener := Listener())
        await listener.hears(head(1))

        source = nodes.master_of("inn")
        (target,) = set(nodes.masters) - {source}
        slot, target_id = key_slot(b"inn"), ask(target, "CLUSTER", "MYID")
        ask(target, "CLUSTER", "SETSLOT", slot, "IMPORTING", ask(source, "CLUSTER", "MYID"))
        ask(source, "CLUSTER", "SETSLOT", slot, "MIGRATING", target_id)
        assert await append(store, "inn", 2)
        ask(source, "MIGRATE", "127.0.0.1", target.port, "", 0, 5000, "KEYS", *ask(source, "KEYS", "*inn*"))
        assert await append(store, "inn", 3)
        for node in (target, source):
            ask(node, "CLUSTER", "SETSLOT", slot, "NODE", target_id)
        assert await append(store, "inn", 4)
        assert await store.read("inn", 0, 10) == entries(4)

        async with asyncio.timeout(PATIENCE_SECONDS):
            while b"moved" not in listener.heard:
                store.send_note("inn", b"moved")
                await asyncio.sleep(0.05)


async def test_when_the_node_in_the_url_is_gone_its_successor_is_found_through_the_others(tmp_path, opened):
    bus = free_port()
    flags = ("--cluster-enabled", "yes", "--cluster-port", str(bus))
    with cluster(tmp_path, size=2) as nodes, RedisServer(tmp_path / "successor", *flags) as successor:
        old = nodes.master_of("inn")
        store = await opened(old.url)
        await store.create("inn", b"secret", entries(1))
        store.follow("inn", listener := Listener())

        old_id = ask(old, "CLUSTER", "MYID")
        for master in nodes.masters:
            ask(master, "CLUSTER", "MEET", "127.0.0.1", successor.port, bus)
        wait_until(lambda: b"cluster_state:ok" in ask(successor, "CLUSTER", "INFO"), "it to learn the slots")
        ask(successor, "CLUSTER", "REPLICATE", old_id)
        wait_until(lambda: b"master_link_status:up" in ask(successor, "INFO", "replication"), "the replica")
        old.kill9()
        ask(successor, "CLUSTER", "FAILOVER", "TAKEOVER")

        await recovered(store)
        assert await append(store, "inn", 2)
        await listener.hears(head(2))


async def test_with_a_replica_to_wait_for_nothing_that_it_lacks_is_acknowledged_or_read(
    tmp_path, opened, monkeypatch
):
    with replicated(tmp_path) as (master, replica):
        store = await opened(master.url)
        await recovered(store)
        await store.create("inn", b"secret", entries(1))
        assert await append(store, "inn", 2)
        assert ask(replica, "XLEN", "overbear:1:{inn}:log") == 2

        replica.freeze()
        with monkeypatch.context() as patch:
            patch.setattr(master_module, "REPLICA_TIMEOUT_MS", 100)
            for attempt in (
                append(store, "inn", 3),
                store.head("inn"),
                store.read("inn", 0, 10),
                store.ping(),
            ):
                with pytest.raises(Unavailable, match="0 of 1 replicas"):
                    await attempt
        replica.thaw()
        await recovered(store)
        assert await store.head("inn") == head(3)


async def test_in_a_cluster_a_commit_waits_for_a_replica_even_one_that_is_cut_off(
    tmp_path, opened, monkeypatch
):
    monkeypatch.setattr(master_module, "REPLICA_TIMEOUT_MS", 100)
    bus = free_port()
    flags = ("--cluster-enabled", "yes", "--cluster-port", str(bus))
    with cluster(tmp_path, size=1) as nodes, RedisServer(tmp_path / "replica", *flags) as replica:
        (master,) = nodes.masters
        await (await opened(nodes.url)).create("inn", b"secret", entries(1))
        ask(master, "CLUSTER", "MEET", "127.0.0.1", replica.port, bus)
        wait_until(lambda: b"cluster_state:ok" in ask(replica, "CLUSTER", "INFO"), "it to learn the slots")
        ask(replica, "CLUSTER", "REPLICATE", ask(master, "CLUSTER", "MYID"))
        wait_until(lambda: b"slave" in ask(master, "CLUSTER", "NODES"), "the master to hear of it")
        replica.kill9()

        with pytest.raises(Unavailable, match="0 of 1 replicas"):
            await append(await opened(nodes.url), "inn", 2)
        unwaiting = await opened(nodes.url, replicas=0)
        assert await append(unwaiting, "inn", 3)
        assert "a failover of Redis" in (await unwaiting.warnings())[0]


async def test_a_replica_given_as_the_master_is_not_healthy(tmp_path, opened):
    with replicated(tmp_path) as (_, replica), pytest.raises(Unavailable, match="read only replica"):
        await (await opened(replica.url)).ping()


async def test_several_hosts_that_are_no_cluster_are_refused(tmp_path, opened):
    with replicated(tmp_path) as (master, replica), pytest.raises(CannotOpen, match="only a Cluster's URL"):
        await opened(f"redis://127.0.0.1:{master.port},127.0.0.1:{replica.port}")


async def test_sentinel_is_asked_in_turn_and_its_master_takes_nothing_alone(tmp_path, opened, monkeypatch):
    (tmp_path / "blank").mkdir()
    (tmp_path / "blank" / "sentinel.conf").touch()
    blank = RedisServer(tmp_path / "blank", "sentinel.conf", "--sentinel", durable=False)
    with watched_by_sentinel(tmp_path) as watched, blank:
        hosts = ",".join(f"127.0.0.1:{each.port}" for each in (blank, watched.master, watched.sentinel))
        store = await opened(f"redis+sentinel://{hosts}/fights")
        await store.create("inn", b"secret", entries(1))
        assert ask(watched.master, "KEYS", "*inn*log")

        for replica in watched.replicas:
            replica.kill9()
        monkeypatch.setattr(master_module, "REPLICA_TIMEOUT_MS", 100)
        with pytest.raises(Unavailable, match="0 of 1 replicas"):
            await append(await opened(watched.url), "inn", 2)


async def test_sentinel_leads_the_store_to_each_new_master(tmp_path, opened):
    with watched_by_sentinel(tmp_path) as watched:
        with pytest.raises(CannotOpen, match="knows no master named 'duels'"):
            await opened(watched.url.replace("fights", "duels"))
        store, other = await opened(watched.url), await opened(watched.url)
        await recovered(store)
        await store.create("inn", b"secret", entries(1))
        other.follow("inn", listener := Listener())
        assert await append(store, "inn", 2)

        watched.master.kill9()
        await recovered(store)
        assert await append(store, "inn", 3)
        await listener.hears(head(3))
