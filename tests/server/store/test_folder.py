"""The data folder, its private Redis and its SQLite file."""

import asyncio
import errno
import os
import shutil
import socket
import sqlite3
import stat
import subprocess
import sys
from contextlib import asynccontextmanager, closing, contextmanager

import psutil
import pytest

from overbear_server.store import (
    CannotOpen,
    Location,
    Unavailable,
    host_key,
    open_store,
    provide_store,
    sqlite,
)
from overbear_server.store.folder import replace_host_key
from overbear_server.store.read_only import writable
from tests.server.store.entries import append, entries, head, recovered
from tests.support.process import is_alive
from tests.support.programs import require

KEEPER = """
import pathlib, sys
from overbear_server.store import provide_store
with provide_store(pathlib.Path(sys.argv[1]), "redis"):
    print("ready", flush=True)
    sys.stdin.read()
"""


@pytest.fixture(params=["sqlite", "redis"])
def kind(request):
    if request.param == "redis":
        require("redis-server")
    return request.param


@pytest.fixture
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("f") / "data"


@pytest.fixture
def with_redis():
    require("redis-server")


@asynccontextmanager
async def using(location):
    store = await open_store(location)
    try:
        yield store
    finally:
        await store.close()


async def put_a_fight_in(folder, kind=None, **options):
    with provide_store(folder, kind, **options) as location:
        async with using(location) as store:
            await store.create("inn", b"secret", entries(2))
            assert await store.warnings() == []


async def head_in(folder):
    with provide_store(folder) as location:
        async with using(location) as store:
            return await store.head("inn")


def redis_of(folder):
    return psutil.Process(int((folder / "redis" / "redis.pid").read_text()))


@contextmanager
def another_process_holding(folder):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", KEEPER, folder], **pipes) as keeper:
        assert keeper.stdout.readline() == b"ready\n"
        yield keeper


async def test_a_folder_keeps_its_fights_and_the_store_that_it_began_with(folder, kind):
    await put_a_fight_in(folder, kind)
    assert await head_in(folder) == head(2)
    other = "sqlite" if kind == "redis" else "redis"
    with pytest.raises(CannotOpen, match="overbear backup"), provide_store(folder, other):
        pass


def test_a_folder_and_all_that_it_holds_are_private(folder, kind):
    folder.mkdir(mode=0o755)
    with provide_store(folder, kind):
        host_key(folder)
        modes = {path.name: stat.S_IMODE(path.stat().st_mode) for path in (folder, *folder.iterdir())}
    assert {name for name, mode in modes.items() if mode & 0o077} == set()


def test_a_folder_that_holds_other_things_keeps_its_permissions(folder):
    folder.mkdir()
    folder.chmod(0o755)
    (folder / "campaign notes.txt").touch()
    host_key(folder)
    assert stat.S_IMODE(folder.stat().st_mode) == 0o755


def test_a_replaced_key_belongs_to_the_folders_owner_even_after_sudo(folder):
    old = host_key(folder)
    if os.geteuid() == 0:
        os.chown(folder, 65534, -1)
    assert old != replace_host_key(folder) == host_key(folder)
    kept = (folder / "host-key").stat()
    assert (kept.st_uid, stat.S_IMODE(kept.st_mode)) == (folder.stat().st_uid, 0o600)


def test_the_host_key_is_made_once(folder):
    assert host_key(folder) == host_key(folder) != host_key(folder / "another")
    assert len(host_key(folder)) >= 22


async def test_a_folder_in_use_is_refused_to_a_second_server_but_lent_for_a_backup(folder, kind):
    with provide_store(folder, kind) as location:
        with pytest.raises(CannotOpen, match="locked by another Overbear"), provide_store(folder):
            pass
        await put_a_fight_in(folder, share=True)
        async with using(location) as store:
            assert await store.head("inn") == head(2)


async def test_a_folder_whose_fights_are_gone_never_starts_empty(folder, kind):
    await put_a_fight_in(folder, kind)
    if kind == "redis":
        shutil.rmtree(folder / "redis")
    else:
        (folder / "fights.sqlite3").write_bytes(b"")
    with pytest.raises(CannotOpen, match="those files are gone"):
        await head_in(folder)


async def test_unreadable_files_get_one_line(folder, kind):
    await put_a_fight_in(folder, kind)
    (damaged,) = folder.rglob("*.incr.aof" if kind == "redis" else "*.sqlite3")
    damaged.write_bytes(b"!" * 200 + damaged.read_bytes())
    with pytest.raises(CannotOpen, match=r"Bad file format|not a database") as refusal:
        await head_in(folder)
    assert "\n" not in str(refusal.value)


def test_a_file_in_place_of_the_folder_gets_one_line(folder):
    folder.touch()
    with pytest.raises(CannotOpen, match="Cannot use the data folder"), provide_store(folder):
        pass


def test_a_given_redis_leaves_the_folder_alone(folder, redis_server):
    with provide_store(folder, None, redis_server.url) as location:
        assert location == Location("redis", redis_server.url)
    assert not folder.exists()
    with pytest.raises(CannotOpen, match="contradict"), provide_store(folder, "sqlite", redis_server.url):
        pass


async def test_without_redis_on_path_a_new_folder_gets_sqlite_and_an_old_one_is_refused(
    folder, with_redis, monkeypatch
):
    await put_a_fight_in(folder)
    monkeypatch.setenv("PATH", str(folder))
    with provide_store(folder.with_name("new")) as location:
        assert location.kind == "sqlite"
    with pytest.raises(CannotOpen, match="no redis-server"):
        await head_in(folder)


@pytest.mark.parametrize("name", ["deep" * 40, 'Gwen\'s fights #1? 100% "é"'])
async def test_the_private_redis_runs_in_a_folder_of_any_name(folder, with_redis, name):
    await put_a_fight_in(folder / name, "redis")
    assert await head_in(folder / name) == head(2)


def test_the_private_redis_is_off_the_network_and_out_of_reach_of_ctrl_c_and_ends_with_us(folder, with_redis):
    with provide_store(folder, "redis"):
        redis = redis_of(folder)
        assert redis.net_connections("inet") == []
        assert os.getsid(redis.pid) != os.getsid(0)
    assert not is_alive(redis)


async def test_the_private_redis_writes_files_that_an_older_one_can_load(folder, with_redis):
    await put_a_fight_in(folder, "redis")
    assert list(folder.rglob("*.rdb")) == []


@pytest.mark.parametrize("socket_lost", [False, pytest.param(True, marks=pytest.mark.slow)])
async def test_a_redis_that_outlived_its_parent_is_found_again(folder, with_redis, socket_lost):
    with another_process_holding(folder) as keeper:
        await put_a_fight_in(folder, share=True)
        orphan = redis_of(folder)
        keeper.kill()
    if socket_lost:
        os.unlink(orphan.cmdline()[0].partition("unixsocket:")[2].strip() or folder / "redis" / "redis.sock")
    with provide_store(folder) as location:
        assert (redis_of(folder) == orphan) is not socket_lost
        async with using(location) as store:
            assert await store.head("inn") == head(2)
    assert not is_alive(orphan)


async def test_a_private_redis_that_dies_is_started_again(folder, with_redis):
    with provide_store(folder, "redis") as location:
        async with using(location) as store:
            await store.create("inn", b"secret", entries(1))
            redis = redis_of(folder)
            redis.kill()
            while is_alive(redis):
                await asyncio.sleep(0.01)
            await recovered(store)
            assert await append(store, "inn", 2)


def wrap_redis(folder, monkeypatch, script):
    """Puts first on PATH a redis-server that runs this shell script before the real one."""
    wrapper = folder.with_name("redis-server")
    wrapper.write_text(f'#!/bin/sh\n{script}\nexec "{require("redis-server")}" "$@"\n')
    wrapper.chmod(0o700)
    monkeypatch.setenv("PATH", f"{wrapper.parent}{os.pathsep}{os.environ['PATH']}")


async def test_redis_6_is_refused_a_folder_whose_fights_it_would_not_see(folder, with_redis, monkeypatch):
    await put_a_fight_in(folder, "redis")
    wrap_redis(folder, monkeypatch, 'test "$1" = --version && exec echo "Redis server v=6.2.6 sha=0"')
    with pytest.raises(CannotOpen, match="is Redis 6, which would not see its fights"):
        await head_in(folder)


async def test_fights_that_redis_6_left_beside_redis_7s_are_not_overlooked(folder, with_redis):
    await put_a_fight_in(folder, "redis")
    (newer,) = folder.rglob("*.incr.aof")
    older = folder / "redis" / "appendonly.aof"
    shutil.copy(newer, older)
    with pytest.raises(CannotOpen, match="neither sees the other's"):
        await head_in(folder)
    (folder / "NEW" / "redis").mkdir(parents=True)
    shutil.move(older, folder / "NEW" / "redis")
    assert await head_in(folder) == await head_in(folder / "NEW") == head(2)


async def test_the_private_redis_starts_whatever_the_locale(folder, with_redis, monkeypatch):
    monkeypatch.setenv("LANG", "xx_XX.UTF-8")
    monkeypatch.setenv("LC_ALL", "xx_XX.UTF-8")
    wrap_redis(folder, monkeypatch, 'test "$LC_ALL" = C || exit 1  # As Redis 7.2 and later would.')
    await put_a_fight_in(folder, "redis")
    assert await head_in(folder) == head(2)


@pytest.mark.parametrize(
    "number", [errno.EPERM, errno.ENOTSUP, errno.EINVAL], ids=["Linux", "macOS", "Windows"]
)
async def test_a_folder_on_exfat_needs_no_links_permissions_or_sockets(folder, kind, monkeypatch, number):
    def unsupported(*_, **__):
        raise OSError(number, os.strerror(number))

    for owner, name in [(os, "link"), (os, "chmod"), (socket.socket, "bind")]:
        monkeypatch.setattr(owner, name, unsupported)
    assert host_key(folder) == host_key(folder)
    with provide_store(folder, kind):
        await put_a_fight_in(folder, share=True)
        assert [path for path in folder.rglob("*") if path.is_socket()] == []
    assert await head_in(folder) == head(2)


async def test_a_read_only_folder_is_read_through_a_copy_even_while_in_use(folder, kind, monkeypatch):
    with provide_store(folder, kind) as location:
        async with using(location) as store:
            await store.create("inn", b"secret", entries(2))
            with writable(folder) as same:
                assert same == folder
            monkeypatch.setattr(os, "access", lambda path, *_, **__: path != folder and os.path.exists(path))
            with writable(folder) as copy:
                assert await head_in(copy) == head(2)
    assert not copy.exists()


def test_sqlite_syncs_every_commit(tmp_path):
    with closing(sqlite.connect(tmp_path / "fights.sqlite3")) as database:
        assert database.execute("PRAGMA journal_mode").fetchone() == ("wal",)
        assert database.execute("PRAGMA synchronous").fetchone() == (2,)


@pytest.mark.parametrize(
    ("change", "complaint"), [("user_version = 2", "newer Overbear"), ("application_id = 7", "other program")]
)
def test_sqlite_that_is_not_ours_to_read_is_refused(tmp_path, change, complaint):
    with closing(sqlite.connect(tmp_path / "fights.sqlite3")) as database:
        database.execute(f"PRAGMA {change}")
    with pytest.raises(CannotOpen, match=complaint):
        sqlite.connect(tmp_path / "fights.sqlite3")


async def test_sqlite_that_another_program_holds_is_unavailable_and_then_recovers(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite.layout, "BUSY_SECONDS", 0.05)
    path = tmp_path / "fights.sqlite3"
    async with using(Location("sqlite", str(path))) as store:
        await store.create("inn", b"secret", entries(1))
        with closing(sqlite3.connect(path)) as intruder:
            intruder.execute("BEGIN IMMEDIATE")
            for attempt in (append(store, "inn", 2), store.ping()):
                with pytest.raises(Unavailable, match="locked"):
                    await attempt
        assert await append(store, "inn", 2)
