"""How Redis and redis-py really behave, and that the store copes."""

import asyncio
import subprocess

import pytest

from overbear_server.store import CannotOpen, Entry, Location, Row, Unavailable, describe_location
from overbear_server.store.redis import connection
from tests.server.store.entries import DELETION, Listener, append, entries, entry, head
from tests.support.programs import free_port, require
from tests.support.redis import RedisServer
from tests.support.relay import Relay
from tests.support.topologies import ask

LOG = "overbear:1:{inn}:log"


@pytest.fixture
async def store(redis_server, opened):
    store = await opened(redis_server.url)
    await store.create("inn", b"secret", entries(1))
    return store


def calls(redis, command):
    stats = ask(redis, "INFO", "commandstats").decode()
    return int(stats.partition(f"cmdstat_{command}:calls=")[2].partition(",")[0] or 0)


async def test_the_keys_are_laid_out_as_promised(store, redis_server):
    await store.ping()
    keys = [b"overbear:1:{.index}:marks", LOG.encode(), b"overbear:1:{inn}:secrets"]
    assert sorted(ask(redis_server, "KEYS", "*")) == keys
    fields = [b"hash", entry(1).hash.encode(), b"commit", entry(1).packed]
    assert ask(redis_server, "XRANGE", LOG, "-", "+") == [[b"1-0", fields]]


async def test_a_long_fight_does_not_inherit_the_expiry_of_its_draft(store, redis_server):
    await store.create("long", b"secret", entries(1200))
    assert {ask(redis_server, "TTL", key) for key in ask(redis_server, "KEYS", "*")} == {-1}


async def test_appends_that_are_ready_together_share_one_script(store, redis_server):
    ask(redis_server, "CONFIG", "RESETSTAT")
    assert all(await asyncio.gather(*(append(store, "inn", seq) for seq in range(2, 102))))
    assert calls(redis_server, "eval") == 1
    assert calls(redis_server, "publish") == 0


async def test_more_appends_at_once_than_lua_can_unpack_are_all_stored(store):
    assert all(await asyncio.gather(*(append(store, "inn", seq) for seq in range(2, 10_001))))
    assert await store.head("inn") == head(10_000)


async def test_three_connections_serve_any_number_of_fights(store, redis_server):
    listeners = {f"fight-{n}": Listener() for n in range(500)}
    await asyncio.gather(*(store.create(fight, b"secret", entries(1)) for fight in listeners))
    for fight, listener in listeners.items():
        store.follow(fight, listener)
    for listener in listeners.values():
        await listener.hears(head(1))
    await asyncio.gather(*(append(store, fight, 2) for fight in listeners))
    assert ask(redis_server, "CLIENT", "LIST").count(b"\n") == 3 + 1


async def test_a_lost_reply_is_an_unknown_outcome_and_is_not_sent_again(redis_server, opened):
    async with Relay(redis_server.port) as relay:
        store = await opened(f"redis://127.0.0.1:{relay.port}?retry_on_timeout=true")
        await store.create("inn", b"secret", entries(1))
        ask(redis_server, "CONFIG", "RESETSTAT")
        relay.lose_the_reply_to(entry(2).packed)
        with pytest.raises(Unavailable):
            await append(store, "inn", 2)
        assert calls(redis_server, "eval") == 1
        assert await store.head("inn") == head(2)


async def test_a_frozen_redis_is_unavailable_and_its_late_replies_reach_nobody(store, redis_server):
    await append(store, "inn", 2)
    redis_server.freeze()
    failures = await asyncio.gather(append(store, "inn", 3), store.secrets("inn"), return_exceptions=True)
    assert [str(failure) for failure in failures] == [
        f"Redis at 127.0.0.1:{redis_server.port}: no answer in 3 s"
    ] * 2
    redis_server.thaw()
    assert await store.secrets("yard") is None
    assert await append(store, "yard", 2) is False


async def test_the_first_call_after_a_restart_works_though_the_scripts_are_forgotten(store, redis_server):
    await append(store, "inn", 2)
    redis_server.kill9()
    await asyncio.to_thread(redis_server.start)
    assert await append(store, "inn", 3)
    assert await store.read("inn", 0, 10) == entries(3)


async def test_a_full_redis_refuses_whole_writes_and_still_reads(store, redis_server):
    ask(redis_server, "CONFIG", "SET", "maxmemory", 1)
    for attempt in (append(store, "inn", 2), store.create("yard", b"secret", entries(1)), store.ping()):
        with pytest.raises(Unavailable, match="maxmemory"):
            await attempt
    assert await store.read("inn", 0, 10) == entries(1)
    assert await store.secrets("yard") is None
    ask(redis_server, "CONFIG", "SET", "maxmemory", 0)
    assert await append(store, "inn", 2)


async def test_on_a_nearly_full_redis_a_swap_fails_whole_and_room_can_be_made(store, redis_server):
    used = int(connection.read_info(ask(redis_server, "INFO", "memory"))["used_memory"])
    ask(redis_server, "CONFIG", "SET", "maxmemory", used + 4_000_000)
    with pytest.raises(Unavailable, match="maxmemory"):
        await store.replace(
            "inn", head(1), b"new", [Entry(seq, "ab", bytes(50_000)) for seq in range(1, 200)]
        )
    assert (await store.secrets("inn"), await store.read("inn", 0, 10)) == (b"secret", entries(1))
    assert ask(redis_server, "DBSIZE") == 3  # Its log, its secrets, and the index's marks.

    ask(redis_server, "CONFIG", "SET", "maxmemory", 1)
    with pytest.raises(Unavailable, match="maxmemory"):
        await store.replace("inn", head(1), b"new", entries(2))
    await store.delete("inn", DELETION)
    assert await store.undelete("inn")
    assert (await store.secrets("inn"), await store.read("inn", 0, 10)) == (b"secret", entries(1))
    assert await store.index.compare_and_set("inn", None, Row("inn", "1:inn", b"The inn"))
    await store.delete("inn", DELETION)
    await store.erase("inn")
    await store.tidy()
    await store.index.unmark(await store.index.marks())
    assert ask(redis_server, "DBSIZE") == 0


async def test_a_key_of_the_wrong_type_troubles_only_its_own_fight(store, redis_server):
    ask(redis_server, "SET", "overbear:1:{yard}:log", "not a stream")
    assert await asyncio.gather(append(store, "yard", 2), append(store, "inn", 2)) == [False, True]
    store.follow("yard", Listener())
    store.follow("inn", listener := Listener())
    await listener.hears(head(2))
    with pytest.raises(Unavailable, match="WRONGTYPE"):
        await store.head("yard")


async def test_a_misshapen_entry_is_passed_on_and_not_skipped(store, redis_server):
    ask(redis_server, "XADD", LOG, "2-0", "stray", "field")
    assert await store.read("inn", 0, 10) == [entry(1), Entry(2, "", b"")]


async def test_a_redis_that_lost_its_newest_entries_refuses_a_server_that_is_ahead(store, redis_server):
    store.follow("inn", listener := Listener())
    await listener.hears(head(1))
    await append(store, "inn", 2)
    redis_server.kill9()
    (journal,) = redis_server.folder.rglob("*.incr.aof")
    journal.write_bytes(journal.read_bytes()[:-5])
    listener.heard.clear()
    await asyncio.to_thread(redis_server.start)
    await listener.hears(head(1))
    assert await append(store, "inn", 3) is False


async def test_a_lost_last_notice_is_made_up_for_by_the_timer(quick_timer, store, redis_server):
    store.follow("inn", listener := Listener())
    await listener.hears(head(1))
    ask(redis_server, "XADD", LOG, "2-0", "hash", entry(2).hash, "commit", entry(2).packed)
    await listener.hears(head(2))


async def test_heads_are_checked_after_resubscribing(no_timer, store, redis_server):
    store.follow("inn", listener := Listener())
    await listener.hears(head(1))
    ask(redis_server, "XADD", LOG, "2-0", "hash", entry(2).hash, "commit", entry(2).packed)
    ask(redis_server, "CLIENT", "KILL", "TYPE", "pubsub")
    await listener.hears(head(2))


async def test_a_quiet_subscription_outlasts_the_socket_timeout(no_timer, redis_server, opened):
    store = await opened(f"{redis_server.url}?socket_timeout=0.01")
    store.follow("inn", listener := Listener())
    await listener.hears(None)
    await asyncio.sleep(0.5)
    assert calls(redis_server, "subscribe") == 1


async def test_nonsense_on_a_channel_is_ignored(no_timer, store, redis_server):
    store.follow("inn", listener := Listener())
    await listener.hears(head(1))
    for message in (b"", b"x head", b"x head \xff y", b"x head two y", b"x note last"):
        ask(redis_server, "PUBLISH", LOG, message)
    await listener.hears(b"last")
    assert listener.heard == [head(1), b"last"]


async def test_a_slow_line_is_not_silence(store, redis_server, opened, monkeypatch):
    long = [Entry(seq, entry(seq).hash, bytes(10_000)) for seq in range(1, 21)]
    async with Relay(redis_server.port, bytes_a_second=250_000) as relay:
        far = await opened(f"redis://127.0.0.1:{relay.port}")
        monkeypatch.setattr(connection, "TIMEOUT_SECONDS", 0.5)
        assert await far.create("long", b"secret", long)
        assert await far.read("long", 0, 1000) == long


async def test_databases_are_kept_apart(store, redis_server, opened):
    assert await (await opened(f"redis://127.0.0.1:{redis_server.port}/3")).streams() == []


async def test_a_password_is_used_and_never_shown(tmp_path, opened):
    with RedisServer(tmp_path / "locked", "--requirepass", "s3cret/@") as redis:
        place = f"127.0.0.1:{redis.port}"
        location = Location("redis", f"redis://:s3cret%2F%40@{place}")
        await (await opened(location)).ping()
        assert describe_location(location) == f"Redis at {place}"
        assert "s3cret" not in repr(location)
        for url in (f"redis://:s3cret-not@{place}", f"redis://{place}?password=s3cret-not", redis.url):
            with pytest.raises(CannotOpen, match="Check the user and password") as refusal:
                await opened(url)
            assert "s3cret" not in str(refusal.value)


@pytest.mark.parametrize(
    "url",
    [
        "127.0.0.1:1",
        "http://:s3cret@127.0.0.1:1",
        "redis://:s3cret/x@127.0.0.1:1",
        "redis://:s3cret#x@127.0.0.1:1",
        "redis://:s3cret@127.0.0.1:port",
        "redis://:s3cret@127.0.0.1:1/first",
        "redis://:s3cret@127.0.0.1:1?colour=red",
        "redis://:s3cret@127.0.0.1:1?retry=3",
        "redis://:s3cret@127.0.0.1?port=1",
        "redis://:s3cret@127.0.0.1:1,",
        "unix://:s3cret@run/redis.sock",
        "redis+sentinel://:s3cret@127.0.0.1:1",
    ],
)
def test_a_url_that_cannot_be_read_gets_one_line_without_its_password(url):
    with pytest.raises(CannotOpen, match="The Redis URL cannot be read") as refusal:
        describe_location(Location("redis", url))
    assert "s3cret" not in str(refusal.value)


async def test_a_redis_that_is_not_running_gets_one_line(redis_server, opened):
    redis_server.stop()
    with pytest.raises(CannotOpen, match=rf"^Redis at 127.0.0.1:{redis_server.port}: .*Check that it runs"):
        await opened(redis_server.url)


async def test_tls_is_spoken_and_the_certificate_checked(tmp_path, opened):
    key, certificate, port = tmp_path / "key.pem", tmp_path / "certificate.pem", free_port()
    request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=redis -addext subjectAltName=IP:127.0.0.1"
    subprocess.run(
        [require("openssl"), *request.split(), "-keyout", key, "-out", certificate],
        check=True,
        capture_output=True,
    )
    files = ("--tls-key-file", str(key), "--tls-cert-file", str(certificate))
    with RedisServer(tmp_path / "tls", "--tls-port", str(port), "--tls-auth-clients", "no", *files):
        store = await opened(f"rediss://127.0.0.1:{port}?ssl_ca_certs={certificate}")
        await store.create("inn", b"secret", entries(1))
        assert await append(store, "inn", 2)
        store.follow("inn", listener := Listener())
        await listener.hears(head(2))
        with pytest.raises(CannotOpen, match="certificate"):
            await opened(f"rediss://127.0.0.1:{port}")
