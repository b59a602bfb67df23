"""Redis as services and careful keepers offer it: with few rights, behind a proxy, under other names."""

import asyncio
import re

import pytest
from redis.asyncio.connection import SSLConnection
from structlog.testing import capture_logs

from overbear_server.store import CannotOpen
from overbear_server.store.redis import notices
from overbear_server.store.redis.connection import RedisConnection
from overbear_server.store.redis.url import RedisUrl
from tests.server.store.entries import DELETION, Listener, append, entries, head
from tests.support.programs import ROOT, free_port, wait_until
from tests.support.redis import RedisServer
from tests.support.topologies import SLOTS, ask


def user_of(redis, *rights):
    ask(redis, "ACL", "SETUSER", "overbear", "reset", "on", ">password", *rights)
    return f"redis://overbear:password@127.0.0.1:{redis.port}"


async def test_the_manuals_rights_are_enough(redis_server, opened, no_timer):
    manual = (ROOT / "docs" / "storage.md").read_text(encoding="utf-8")
    url = user_of(redis_server, *re.search(r"ACL SETUSER overbear on >PASSWORD (.*)", manual)[1].split())
    store, other = await opened(url), await opened(url)
    await store.create("inn", b"secret", entries(600))
    other.follow("inn", listener := Listener())
    await listener.hears(head(600))
    assert await append(store, "inn", 601)
    await listener.hears(head(601))
    await store.ping()
    assert await store.streams() == ["inn"]
    await store.delete("inn", DELETION)
    await listener.hears(None)
    await store.erase("inn")
    await store.tidy()
    assert ask(redis_server, "ACL", "LOG") == []


async def test_a_user_without_channels_is_warned_of_once_and_not_tried_again_and_again(
    redis_server, opened, quick_timer, monkeypatch
):
    monkeypatch.setattr(notices, "PAUSE_BEFORE_RESUBSCRIBING", 0)
    store = await opened(user_of(redis_server, "~*", "resetchannels", "+@all"))
    await store.create("inn", b"secret", entries(1))
    with capture_logs() as logged:
        store.follow("inn", listener := Listener())
        for seq in (2, 3, 4):
            assert await append(store, "inn", seq)
            await listener.hears(head(seq))
        await store.delete("inn", DELETION)
    (warning,) = logged
    assert "&overbear:1:* +@pubsub" in warning["event"]
    assert re.search(rb"cmdstat_subscribe:.*rejected_calls=1,", ask(redis_server, "INFO", "commandstats"))


async def test_shards_behind_one_address_are_never_asked_for_two_slots_at_once(tmp_path, opened):
    # A Cluster of one node has every slot, and refuses a script across them, as a sharding proxy does.
    with RedisServer(tmp_path, "--cluster-enabled", "yes", "--cluster-port", str(free_port())) as redis:
        ask(redis, "CLUSTER", "ADDSLOTSRANGE", 0, SLOTS - 1)
        wait_until(lambda: b"cluster_state:ok" in ask(redis, "CLUSTER", "INFO"), "the cluster to form")
        store = await opened(user_of(redis, "~*", "&*", "+@all", "-cluster"))
        fights = [f"fight-{n}" for n in range(10)]
        await asyncio.gather(*(store.create(fight, b"secret", entries(1)) for fight in fights))
        assert await asyncio.gather(*(append(store, fight, 2) for fight in fights)) == [True] * 10
        assert await store.streams() == fights


async def test_a_cluster_that_hides_its_other_nodes_is_refused_with_the_cure(shared_cluster, opened):
    with pytest.raises(CannotOpen, match=r"refuses CLUSTER SLOTS.*\+cluster\|slots"):
        await opened(user_of(shared_cluster.masters[0], "~*", "&*", "+@all", "-cluster"))


async def test_every_script_names_a_key(redis_server, opened, monkeypatch):
    scripts, exchange = [], RedisConnection.exchange

    def noting(connection, commands):
        scripts.extend(command for command in commands if command[0] in ("EVAL", b"EVAL"))
        return exchange(connection, commands)

    monkeypatch.setattr(RedisConnection, "exchange", noting)
    await opened(redis_server.url)
    assert min(script[2] for script in scripts) > 0


@pytest.mark.parametrize(
    ("url", "is_encrypted"),
    [
        ("valkey://cache.test:7", False),
        ("valkeys://cache.test:7", True),
        ("valkey+sentinel://cache.test:7/fights", False),
        ("redis://cache.test:7?ssl=true", True),
        ("redis://cache.test:7/0?ssl=True&ssl_cert_reqs=required", True),
        ("redis://cache.test:7?ssl=false", False),
        ("rediss://cache.test:7?ssl=false", True),
    ],
)
def test_other_spellings_of_a_url_are_taken(url, is_encrypted):
    parsed = RedisUrl.parse(url)
    (seed,) = parsed.seeds
    assert (str(seed), isinstance(parsed.connection(seed), SSLConnection)) == ("cache.test:7", is_encrypted)
