"""What only the SQLite store does."""

import asyncio
import resource
import sqlite3
from contextlib import closing, contextmanager

import pytest
from msgspec.structs import replace

from overbear_server.store import Entry, Head, Location, Picture, Unavailable, open_store
from overbear_server.store.sqlite import damage
from overbear_server.store.sqlite import store as sqlite_store
from tests.server.store.entries import DELETION, append, entries, entry, zero_page_with


@contextmanager
def no_room_to_grow(file):
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (file.stat().st_size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@pytest.fixture
async def store(tmp_path, opened):
    store = await opened(Location("sqlite", str(tmp_path / "fights.sqlite3")))
    await store.create("inn", b"secret", entries(1))
    return store


async def test_a_full_disk_is_not_healthy_until_it_has_room_again(store, tmp_path):
    with no_room_to_grow(tmp_path / "fights.sqlite3-wal"):
        with pytest.raises(Unavailable):
            await append(store, "inn", 2)
        for _ in range(2):
            with pytest.raises(Unavailable):
                await store.ping()
    await store.ping()
    assert await append(store, "inn", 2)


async def test_checking_a_healthy_store_writes_nothing(store, tmp_path):
    log = (tmp_path / "fights.sqlite3-wal").read_bytes()
    await store.ping()
    assert (tmp_path / "fights.sqlite3-wal").read_bytes() == log


def long_log(fight):
    """Each commit fills a page of the file."""
    return [Entry(seq, entry(seq).hash, f"<{fight} {seq}>".encode().ljust(3_000)) for seq in range(1, 6)]


@pytest.fixture
async def file(tmp_path):
    store = await open_store(Location("sqlite", str(file := tmp_path / "three.sqlite3")))
    for fight in ("inn", "mill", "yard"):
        await store.create(fight, b"secret", long_log(fight))
    await store.close()
    return file


def root_page_of(file, name):
    with closing(sqlite3.connect(file)) as database:
        (page,) = database.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", (name,)).fetchone()
    return file.read_bytes()[(page - 1) * 4096 : page * 4096]


@pytest.mark.parametrize(("fight", "seq"), [("mill", 3), ("mill", 5), ("yard", 5)])
@pytest.mark.parametrize("cure", ["replace", "erase"])
async def test_a_zeroed_page_costs_one_commit_and_its_fight_can_be_replaced_or_erased(
    file, opened, fight, seq, cure
):
    zero_page_with(file, f"<{fight} {seq}>".encode())
    store = await opened(Location("sqlite", str(file)))
    expected = [Entry(seq, "", b"") if each.seq == seq else each for each in long_log(fight)]
    assert await store.read(fight, 0, 10) == expected
    assert await store.head(fight) == Head(5, expected[-1].hash)
    assert await asyncio.gather(append(store, "inn", 6), store.append(fight, "other", entry(6))) == [
        True,
        False,
    ]
    assert await store.read(fight, 0, 10) == expected

    if cure == "replace":
        assert await store.replace(fight, await store.head(fight), b"secret", long_log(fight))
    else:
        await store.delete(fight, DELETION)
        await store.erase(fight)
        await store.tidy()
    await store.ping()
    assert await store.read(fight, 0, 10) == (long_log(fight) if cure == "replace" else [])
    assert await store.read("inn", 0, 10) == [*long_log("inn"), entry(6)]
    with closing(sqlite3.connect(file)) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    assert len(list(file.parent.glob("three.sqlite3.damaged-*"))) == 1


async def test_a_zeroed_index_is_made_anew_and_nothing_is_lost(file, opened):
    zero_page_with(file, root_page_of(file, "sqlite_autoindex_commits_1"))
    store = await opened(Location("sqlite", str(file)))
    assert await store.read("inn", 0, 10) == long_log("inn")
    assert await append(store, "inn", 6)


async def test_damage_that_touches_every_fight_is_not_healthy(file, opened):
    zero_page_with(file, root_page_of(file, "fights"))
    store = await opened(Location("sqlite", str(file)))
    for attempt in (store.secrets("inn"), store.ping()):
        with pytest.raises(Unavailable, match="Restore a backup"):
            await attempt


async def test_a_rebuilding_gives_way_to_a_commit_made_meanwhile(file, opened, monkeypatch):
    def copy_and_be_overtaken(*arguments):
        with closing(sqlite3.connect(file)) as other, other:
            other.execute("INSERT INTO commits VALUES ('inn', 6, ?, ?)", (entry(6).hash, entry(6).packed))
        return copy(*arguments)

    copy = damage._copy
    monkeypatch.setattr(damage, "_copy", copy_and_be_overtaken)
    zero_page_with(file, b"<mill 3>")
    store = await opened(Location("sqlite", str(file)))
    with pytest.raises(Unavailable, match="another process"):
        await store.replace("mill", await store.head("mill"), b"secret", long_log("mill"))
    assert await store.read("inn", 0, 10) == [*long_log("inn"), entry(6)]


async def test_a_fight_whose_writer_died_half_way_is_cleared_away(store, monkeypatch):
    def dying():
        yield from entries(1200)
        raise asyncio.CancelledError

    with pytest.raises(asyncio.CancelledError):
        await store.create("long", b"first", dying())
    assert (await store.streams(), await store.head("long")) == (["inn"], None)
    monkeypatch.setattr(sqlite_store, "ABANDONED_MS", -1)
    assert await store.create("long", b"second", entries(2))
    assert await store.read("long", 0, 10) == entries(2)


async def test_a_damaged_picture_costs_no_other_and_a_rebuilding_keeps_the_rest(file, opened):
    store = await open_store(Location("sqlite", str(file)))
    lost, kept = (
        Picture(id, "gm", "", b"s", b"." * 9000 + id.encode() + b"." * 9000) for id in ("<1>", "<2>")
    )
    for picture in (lost, kept):
        await store.pictures.add("inn", replace(picture, id=picture.id[1]))
    await store.close()
    for text in (b"<1>", b"<mill 5>"):
        zero_page_with(file, text)
    store = await opened(Location("sqlite", str(file)))
    for _ in range(2):
        assert await store.pictures.read("inn", "1", lost.label) is None
        assert (await store.pictures.read("inn", "2", kept.label)).full == kept.full
        assert await store.replace("mill", await store.head("mill"), b"secret", long_log("mill"))
    await store.ping()
    assert len(list(file.parent.glob("*.damaged-*"))) == 1
