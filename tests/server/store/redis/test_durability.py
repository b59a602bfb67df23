"""A Redis that can lose what it acknowledges is refused, or made safe."""

import asyncio
import errno
import os
import resource
from unittest import mock

import pytest

from overbear_server.store import CannotOpen, Entry, Unavailable, provide_store
from overbear_server.store.redis import disk, master
from overbear_server.store.redis.connection import read_info
from tests.golden.recorded import RECORDINGS
from tests.server.store.entries import DELETION, append, entries, entry, head, recovered
from tests.support.command_line import overbear
from tests.support.programs import require, wait_until
from tests.support.redis import RedisServer
from tests.support.topologies import ask

HIDDEN_CONFIG = ("--rename-command", "CONFIG", "HIDDEN")
NO_WAITAOF = ("--user", "default", "on", "nopass", "~*", "&*", "+@all", "-@connection", "+ping")


@pytest.mark.parametrize(
    ("name", "value", "cure"),
    [
        ("maxmemory-policy", "allkeys-lru", "noeviction"),
        ("appendfsync", "no", "always"),
        ("appendonly", "no", "yes"),
    ],
)
async def test_a_setting_that_can_lose_commits_is_refused_unless_accepted(
    redis_server, opened, name, value, cure
):
    ask(redis_server, "CONFIG", "SET", name, value)
    with pytest.raises(CannotOpen, match=f"{name} is {value}, so .*Set {name} {cure} .*--accept-data-loss"):
        await opened(redis_server.url)
    store = await opened(redis_server.url, accepts_loss=True)
    assert await store.create("inn", b"secret", entries(1))
    (warning,) = await store.warnings()
    assert f"{name} is {value}" in warning


@pytest.mark.parametrize("setting", [("--appendfsync", "everysec"), ("--no-appendfsync-on-rewrite", "yes")])
async def test_a_late_fsync_is_refused_where_it_cannot_be_waited_for(tmp_path, opened, setting):
    with (
        RedisServer(tmp_path / "late", *setting, *NO_WAITAOF) as redis,
        pytest.raises(CannotOpen, match=f"{setting[0][2:]} is {setting[1]}"),
    ):
        await opened(redis.url)


async def test_a_late_fsync_is_waited_for_where_it_can_be(tmp_path, opened):
    """Before 7.2 Redis has no WAITAOF, and is refused."""
    with RedisServer(tmp_path / "late", "--appendfsync", "everysec") as redis:
        if ask(redis, "COMMAND", "INFO", "WAITAOF") == [None]:
            with pytest.raises(CannotOpen, match="appendfsync is everysec"):
                await opened(redis.url)
        else:
            store = await opened(redis.url)
            assert await append(store, "inn", 2) is False
            ask(redis, "CONFIG", "RESETSTAT")
            await store.create("inn", b"secret", entries(1))
            assert await append(store, "inn", 2)
            assert read_info(ask(redis, "INFO", "commandstats"))["cmdstat_waitaof"].startswith("calls=2,")


async def test_a_policy_that_evicts_only_what_expires_is_safe(redis_server, opened):
    ask(redis_server, "CONFIG", "SET", "maxmemory-policy", "volatile-lru")
    assert await (await opened(redis_server.url)).warnings() == []


async def test_where_config_is_closed_info_tells(tmp_path, opened):
    with RedisServer(tmp_path / "hosted", *HIDDEN_CONFIG) as redis:
        ask(redis, "HIDDEN", "SET", "appendonly", "no", "maxmemory-policy", "allkeys-lfu")
        with pytest.raises(CannotOpen, match=r"appendonly is no.*maxmemory-policy is allkeys-lfu"):
            await opened(redis.url)


async def test_an_fsync_that_can_be_neither_read_nor_waited_for_is_refused(tmp_path, opened):
    with RedisServer(tmp_path / "hosted", *HIDDEN_CONFIG, *NO_WAITAOF) as redis:
        with pytest.raises(CannotOpen, match=r"appendfsync cannot be read.*allow CONFIG GET"):
            await opened(redis.url)
        await (await opened(redis.url, accepts_loss=True)).ping()


async def test_a_redis_that_turns_unsafe_is_away_until_it_is_mended(redis_server, opened, monkeypatch):
    store = await opened(redis_server.url)
    await store.create("inn", b"secret", entries(1))
    assert await append(store, "inn", 2)
    ask(redis_server, "CONFIG", "SET", "appendonly", "no")
    ask(redis_server, "CLIENT", "KILL", "TYPE", "normal")
    await asyncio.sleep(0)
    with pytest.raises(Unavailable):
        await store.head("inn")
    with pytest.raises(Unavailable, match="appendonly is no"):
        await append(store, "inn", 3)
    ask(redis_server, "CONFIG", "SET", "appendonly", "yes")
    await recovered(store)
    assert await store.head("inn") == head(2)

    monkeypatch.setattr(master, "REINSPECT_SECONDS", -1)
    ask(redis_server, "CONFIG", "SET", "maxmemory-policy", "allkeys-lru")
    with pytest.raises(Unavailable, match="allkeys-lru"):
        await store.ping()
    with pytest.raises(Unavailable, match="allkeys-lru"):
        await append(store, "inn", 3)


async def test_a_transaction_cut_short_does_not_come_back_in_place_of_a_later_commit(tmp_path, opened):
    class Unattended(RedisServer):
        def launch(self):
            """Nobody mends its file."""
            super(RedisServer, self).launch()

    def has_rewritten():
        return b"aof_last_rewrite_time_sec:-1" not in ask(redis, "INFO", "persistence")

    with Unattended(tmp_path / "stock", "--aof-load-truncated", "yes") as redis:
        store = await opened(redis.url)
        wait_until(has_rewritten, "the first rewrite")
        await store.create("inn", b"secret", entries(1))
        await asyncio.gather(append(store, "inn", 2), append(store, "inn", 3))
        redis.kill9()
        (journal,) = redis.folder.rglob("*.incr.aof")
        journal.write_bytes(journal.read_bytes()[:-20])
        await asyncio.to_thread(redis.start)
        await recovered(store)
        assert await append(store, "inn", 2, "acknowledged")
        wait_until(has_rewritten, "the rewrite after the crash")

        redis.kill9()
        await asyncio.to_thread(redis.start)
        assert await store.read("inn", 0, 10) == [entry(1), entry(2, "acknowledged")]


async def test_a_full_disk_under_the_private_redis_is_named_until_it_has_room_again(tmp_path, opened):
    require("redis-server")
    large = Entry(2, "ab", bytes(200_000))
    with provide_store(tmp_path / "data", "redis") as location:
        store = await opened(location)
        await store.create("inn", b"secret", entries(1))
        # A write past this limit ends Redis, as one to a full disk does.
        pid = int((tmp_path / "data" / "redis" / "redis.pid").read_text())
        resource.prlimit(pid, resource.RLIMIT_CORE, (0, 0))
        resource.prlimit(pid, resource.RLIMIT_FSIZE, (100_000, 100_000))
        with mock.patch.object(disk, "os", wraps=os) as system:
            system.fsync.side_effect = OSError(errno.ENOSPC, "No space left on device")
            with pytest.raises(Unavailable):
                await store.append("inn", entry(1).hash, large)
            await recovered(store, lambda: store.head("inn"))
            for attempt in (store.ping(), append(store, "inn", 2), store.create("yard", b"", entries(1))):
                with pytest.raises(Unavailable, match="The disk is full"):
                    await attempt
        await store.ping()
        assert await store.append("inn", entry(1).hash, large)


async def test_erasing_waits_for_room_rather_than_fill_the_private_redis_disk(tmp_path, opened):
    require("redis-server")
    with provide_store(tmp_path / "data", "redis") as location:
        store = await opened(location)
        await store.create("inn", b"swordfish", entries(1))
        await store.delete("inn", DELETION)
        await store.erase("inn")
        with (
            mock.patch("shutil.disk_usage", return_value=mock.Mock(free=100_000)),
            pytest.raises(Unavailable, match="no room"),
        ):
            await store.tidy()
        await store.tidy()
    assert not any(b"swordfish" in file.read_bytes() for file in tmp_path.rglob("*.aof"))


def test_serve_and_restore_refuse_a_stock_redis_and_backup_does_not(tmp_path, serve):
    with RedisServer(tmp_path / "stock", durable=False) as redis:
        place = ("--redis-url", redis.url, "--data-dir", tmp_path / "data")
        restoring = ("restore", RECORDINGS / "1.0.0-complete" / "fights.backup", *place)
        for refused in (overbear("serve", "--no-open", "--port", 0, *place), overbear(*restoring)):
            (line,) = refused.stderr.splitlines()
            assert (refused.returncode, "Set appendonly yes" in line) == (1, True)
        assert ask(redis, "DBSIZE") == 0
        assert overbear(*restoring, "--accept-data-loss").returncode == 0
        assert overbear("backup", tmp_path / "saved", *place).returncode == 0
        assert "appendonly is no" in serve("--accept-data-loss", redis_url=redis.url).log
