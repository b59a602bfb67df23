"""What every store must do. Each test runs on SQLite, on Redis and on a Redis Cluster."""

import asyncio
from contextlib import suppress
from random import Random

import pytest

from overbear_server.store import Deletion, Entry, Location, Mark, Picture, Row, open_store
from overbear_server.store.pictures import PIECE_BYTES
from tests.server.store.entries import DELETION, Listener, append, entries, entry, head
from tests.support.programs import wait_until
from tests.support.topologies import ask

on_redis = pytest.mark.parametrize("location", ["redis", "cluster"], indirect=True)


@pytest.fixture(params=["sqlite", "redis", "cluster"])
def location(request, tmp_path):
    if request.param == "sqlite":
        return Location("sqlite", str(tmp_path / "fights.sqlite3"))
    if request.param == "redis":
        return Location("redis", request.getfixturevalue("redis_server").url)
    cluster = request.getfixturevalue("shared_cluster")
    for master in cluster.masters:
        ask(master, "FLUSHALL")
    return Location("redis", cluster.url)


@pytest.fixture
async def store(location, opened):
    return await opened(location)


@pytest.fixture
async def other(location, opened):
    """The same store as another server sees it."""
    return await opened(location)


async def test_a_new_store_is_healthy_and_empty(store):
    await store.ping()
    assert await store.warnings() == []
    assert await store.streams() == []


async def test_a_fight_that_was_never_created_has_nothing_and_takes_nothing(store):
    assert await append(store, "inn", 2) is False
    assert await store.head("inn") is None
    assert await store.secrets("inn") is None
    assert await store.read("inn", 0, 10) == []


async def test_a_fight_is_created_with_its_secrets(store, other):
    assert await store.create("inn", b"\x00secret", entries(2)) is True
    assert await other.head("inn") == head(2)
    assert await other.secrets("inn") == b"\x00secret"
    assert await other.read("inn", 0, 10) == entries(2)


@pytest.mark.parametrize("length", [1, 1200])
async def test_of_two_that_create_one_fight_the_loser_changes_nothing(store, other, length):
    logs = {b"one": entries(length), b"two": [entry(seq, "two") for seq in range(1, length + 2)]}
    won = await asyncio.gather(
        store.create("inn", b"one", logs[b"one"]), other.create("inn", b"two", logs[b"two"])
    )
    assert sorted(won) == [False, True]
    assert await store.secrets("inn") == (b"one" if won[0] else b"two")
    assert await store.read("inn", 0, 2000) == logs[await store.secrets("inn")]


async def test_a_long_fight_is_never_seen_half_created(store, other):
    creating = asyncio.create_task(store.create("inn", b"secret", entries(10_000)))
    seen = {await other.head("inn")}
    while not creating.done():
        seen.add(await other.head("inn"))
        assert await other.streams() in ([], ["inn"])
    assert await creating
    assert seen <= {None, head(10_000)}
    assert await other.read("inn", 0, 20_000) == entries(10_000)
    assert await append(store, "inn", 10_001)


async def test_an_append_needs_the_hash_of_the_head_not_just_its_number(store):
    await store.create("inn", b"secret", entries(2))
    assert await store.append("inn", entry(2, "rolled back").hash, entry(3)) is False
    assert await store.append("inn", entry(2).hash, entry(3)) is True
    assert await store.read("inn", 0, 10) == entries(3)


async def test_an_append_sent_twice_is_stored_once(store):
    await store.create("inn", b"secret", entries(1))
    assert await asyncio.gather(append(store, "inn", 2), append(store, "inn", 2)) == [True, False]
    assert await store.read("inn", 0, 10) == entries(2)


async def test_of_many_that_race_for_one_seq_exactly_one_wins(store, other):
    await store.create("inn", b"secret", entries(1))
    won = await asyncio.gather(*(append((store, other)[n % 2], "inn", 2, f"racer {n}") for n in range(20)))
    assert won.count(True) == 1
    assert await store.head("inn") == head(2, f"racer {won.index(True)}")


async def test_appends_that_go_together_each_get_their_own_answer(store):
    fights = [f"fight-{n}" for n in range(600)]
    await asyncio.gather(*(store.create(fight, b"secret", entries(1)) for fight in fights[::3]))
    stored = await asyncio.gather(*(append(store, fight, 2) for fight in fights))
    assert stored == [True, False, False] * 200
    assert await store.streams() == sorted(fights[::3])


async def test_a_cancelled_append_disturbs_no_other(store):
    await store.create("inn", b"secret", entries(1))
    append(store, "inn", 2).cancel()
    assert await append(store, "inn", 3)


async def test_a_log_is_read_in_pages(store):
    await store.create("inn", b"secret", entries(25))
    pages = [await store.read("inn", after, 10) for after in (0, 10, 20, 25, 99)]
    assert pages == [entries(25)[:10], entries(25)[10:20], entries(25)[20:], [], []]


async def test_a_large_entry_comes_back_whole(store):
    large = Entry(2, "ab", bytes(range(256)) * 8192)
    await store.create("inn", b"secret", entries(1))
    assert await store.append("inn", entry(1).hash, large)
    assert await store.read("inn", 1, 1) == [large]


async def test_deleting_takes_one_fight_and_all_of_it(store):
    await store.create("inn", b"old", entries(3))
    await store.create("inn-yard", b"kept", entries(1))
    await store.delete("inn", DELETION)
    await store.delete("inn", DELETION)
    assert await store.streams() == ["inn-yard"]
    assert await store.secrets("inn") is None
    assert await append(store, "inn", 4) is False
    assert (await store.head("inn"), await store.read("inn", 0, 10)) == (None, [])
    assert await store.create("inn", b"new", entries(1)) is False

    await store.erase("inn")
    await store.erase("inn-yard")
    assert (await store.deletions(), await store.undelete("inn")) == ({}, False)
    assert await store.create("inn", b"new", entries(1))
    await store.tidy()
    assert await store.read("inn", 0, 10) == await store.read("inn-yard", 0, 10) == entries(1)


async def test_a_deleted_fight_can_be_read_and_brought_back(store, other):
    await store.create("inn", b"secret", entries(3))
    assert await store.read("inn", 0, 10, deleted=True) == []
    await store.delete("inn", DELETION)
    await store.delete("inn", Deletion(2_000, "Again"))
    await store.delete("never", DELETION)
    await store.tidy()
    assert await other.deletions() == {"inn": DELETION}
    assert (await other.deletion("inn"), await other.deletion("never")) == (DELETION, None)
    assert await other.secrets("inn", deleted=True) == b"secret"
    assert await other.read("inn", 0, 10, deleted=True) == entries(3)

    assert [await other.undelete("inn"), await other.undelete("inn")] == [True, False]
    assert (await store.deletions(), await store.secrets("inn")) == ({}, b"secret")
    assert await append(store, "inn", 4)


async def test_a_named_value_is_kept_beside_one_stream_and_outside_its_log(store, other):
    assert await store.values.put("inn", "note", b"too soon") is False
    for fight in ("inn", "yard"):
        await store.create(fight, b"secret", entries(2))
    for value in (bytes(range(256)) * 4096, b"", None):
        assert await store.values.put("inn", "note", value) is True
        assert await other.values.get("inn", "note") == value
        assert (await other.values.get("yard", "note"), await other.values.get("inn", "other")) == (
            None,
            None,
        )
    assert await store.read("inn", 0, 10) == entries(2)


async def test_of_many_that_race_to_change_a_value_exactly_one_wins(store, other):
    await store.create("inn", b"secret", entries(1))
    held = None
    for lap in range(2):
        bids = [f"{lap} {n}".encode() for n in range(20)]
        tries = (
            (store, other)[n % 2].values.compare_and_set("inn", "lease", held, bids[n]) for n in range(20)
        )
        won = await asyncio.gather(*tries)
        held = await store.values.get("inn", "lease")
        assert (won.count(True), held) == (1, bids[won.index(True)])
    assert await store.values.compare_and_set("inn", "lease", held, None) is True
    assert await store.values.compare_and_set("inn", "lease", b"", b"empty is not missing") is False
    assert await store.values.compare_and_set("never", "lease", None, b"held") is False


async def test_values_outlast_a_replacement_and_go_and_come_with_their_stream(store):
    await store.create("inn", b"secret", entries(1))
    await store.values.put("inn", "note", b"kept")
    await store.replace("inn", head(1), b"secret", entries(2))
    await store.delete("inn", DELETION)
    assert (await store.values.get("inn", "note"), await store.values.put("inn", "note", None)) == (
        None,
        False,
    )
    await store.undelete("inn")
    assert await store.values.get("inn", "note") == b"kept"
    await store.delete("inn", DELETION)
    await store.erase("inn")
    await store.create("inn", b"new", entries(1))
    assert await store.values.get("inn", "note") is None


async def test_the_index_keeps_one_row_a_stream_in_order_and_changes_it_only_as_it_was_seen(store, other):
    rows = [Row(name, f"a:{place}:{name}", b"\xff two words") for place, name in enumerate(("x", "y", "z"))]
    for row in (*rows, Row("w", "b:0:w", b"")):
        assert await store.index.compare_and_set(row.stream, None, row)
    assert await other.index.rows("a:", "a;", 10) == rows[::-1]
    assert await other.index.rows("a:", rows[2].position, 1) == [rows[1]]

    moved = Row("x", "a:9:x", b"later")
    assert await other.index.compare_and_set("x", None, moved) is False
    assert await other.index.compare_and_set("x", rows[0], moved) is True
    assert await store.index.compare_and_set("x", rows[0], None) is False
    assert await store.index.compare_and_set("y", rows[1], None) is True
    assert await store.index.rows("a:", "a;", 10) == [moved, rows[2]]
    assert (await store.index.get("x"), await store.index.get("y")) == (moved, None)

    assert await store.index.is_complete() is False
    await store.index.declare_complete()
    assert await other.index.is_complete() is True


async def test_every_change_of_a_whole_stream_leaves_a_mark_and_an_append_leaves_none(store, other):
    for change in (
        lambda: store.create("inn", b"secret", entries(600)),
        lambda: store.replace("inn", head(600), b"secret", entries(1)),
        lambda: store.delete("inn", DELETION),
        lambda: store.undelete("inn"),
        lambda: store.delete("inn", DELETION),
        lambda: store.erase("inn"),
        lambda: store.create("inn", b"secret", entries(1)),
    ):
        changes = store.index.changes
        await change()
        (mark,) = await other.index.marks()
        assert (mark.stream, mark.has_ended, store.index.changes) == ("inn", True, changes + 1)
        await other.index.unmark([mark])
    await append(store, "inn", 2)
    await store.index.mark(mark := Mark.before_change("yard"))
    assert (await other.index.marks(), mark.has_ended) == ([mark], False)


async def test_an_erased_fight_leaves_no_trace_in_any_file(store, location, tmp_path, request):
    words = b"the password is swordfish"
    await store.create("inn", b"its own secret", [Entry(seq, "ab", words * 200) for seq in range(1, 601)])
    await store.pictures.add("inn", Picture("map", "gm", "salt", words, words * 60_000))
    await store.values.put("inn", "note", words * 100)
    await store.index.compare_and_set("inn", None, Row("inn", "1:inn", words))
    await store.create("yard", b"kept", entries(3))
    is_cluster = "shared_cluster" in request.fixturenames
    folders = (
        [each.folder for each in request.getfixturevalue("shared_cluster").masters]
        if is_cluster
        else [tmp_path]
    )

    def on_disk():
        with suppress(FileNotFoundError):  # Redis removes its old files a moment later.
            return b"".join(
                path.read_bytes() for each in folders for path in each.rglob("*") if path.is_file()
            )
        return on_disk()

    await store.delete("inn", DELETION)
    await store.tidy()
    assert b"swordfish" in on_disk()
    await store.erase("inn")
    await store.tidy()
    wait_until(lambda: b"swordfish" not in on_disk(), "the old file to go")
    left = on_disk()
    assert (b"its own secret" in left, DELETION.name.encode() in left, len(left) < 200_000) == (
        False,
        False,
        True,
    )
    assert await store.read("yard", 0, 10) == entries(3)


@pytest.mark.parametrize("length", [2, 1200])
async def test_a_fight_is_replaced_only_at_the_head_that_was_seen(store, length):
    await store.create("inn", b"old", entries(3))
    new = [entry(1), *(entry(seq, "new") for seq in range(2, length + 1))]
    for stream, seen in (("inn", head(2)), ("inn", head(3, "other")), ("yard", head(3))):
        assert await store.replace(stream, seen, b"new", new) is False
    assert (await store.streams(), await store.read("inn", 0, 10)) == (["inn"], entries(3))
    assert await store.replace("inn", head(3), b"new", new)
    assert (await store.secrets("inn"), await store.read("inn", 0, 2000)) == (b"new", new)


async def test_other_fights_play_between_the_pages_of_a_long_one_which_may_yet_fail(store):
    await store.create("yard", b"secret", entries(1))

    def failing():
        yield from entries(600)
        meanwhile = append(store, "yard", 2)
        for seq in range(601, 200_000):
            if meanwhile.done():
                raise OSError("the file was cut short")
            yield entry(seq)

    with pytest.raises(OSError, match="cut short"):
        await store.create("inn", b"secret", failing())
    assert await store.streams() == ["yard"]
    assert await store.create("inn", b"secret", entries(1))


async def test_closing_finishes_the_appends_under_way(location, opened):
    store = await open_store(location)
    await store.create("inn", b"secret", entries(1))
    appending = append(store, "inn", 2)
    await store.close()
    assert appending.result() is True
    assert await (await opened(location)).head("inn") == head(2)


async def test_a_follower_hears_the_head_once_following_has_begun(no_timer, store):
    await store.create("inn", b"secret", entries(3))
    store.follow("inn", listener := Listener())
    await listener.hears(head(3))


async def test_a_follower_hears_of_appends_and_deletion_until_it_leaves(quick_timer, store, other):
    for fight in ("inn", "yard"):
        await store.create(fight, b"secret", entries(1))
    store.follow("inn", stays := Listener())
    store.follow("yard", leaves := Listener())
    await leaves.hears(head(1))
    store.unfollow("yard")
    await append(other, "yard", 2)
    await append(other, "inn", 2)
    await stays.hears(head(2))
    await other.delete("inn", DELETION)
    await stays.hears(None)
    assert set(leaves.heard) == {head(1)}


@on_redis
async def test_other_servers_hear_at_once_and_the_sender_hears_no_echo(no_timer, store, other):
    await store.create("inn", b"secret", entries(1))
    store.follow("inn", here := Listener())
    other.follow("inn", there := Listener())
    await here.hears(head(1))
    await there.hears(head(1))

    await append(store, "inn", 2)
    store.send_note("inn", b"two online \xff")
    await there.hears(b"two online \xff")
    await other.delete("inn", DELETION)
    await here.hears(None)
    assert there.heard == [head(1), head(2), b"two online \xff"]
    assert here.heard == [head(1), None]


@on_redis
async def test_a_server_that_does_not_follow_still_gives_notice(no_timer, store, other):
    await store.create("inn", b"secret", entries(1))
    other.follow("inn", listener := Listener())
    await listener.hears(head(1))
    await append(store, "inn", 2)
    await listener.hears(head(2))


async def test_a_reservation_holds_the_next_place_against_all_who_do_not_know_of_it(store, other):
    await store.create("inn", b"secret", entries(2))
    previous = entry(2).hash
    assert await store.reserve("inn", entry(1).hash, b"late") is False
    assert await store.reserve("inn", previous, b"\x00roll") is True

    assert await other.reserve("inn", previous, b"another") is False
    assert await append(other, "inn", 3) is False
    assert (await other.head("inn"), await other.read("inn", 0, 10)) == (head(2), entries(2))
    assert await other.reservation("inn", previous) == b"\x00roll"
    assert await other.reserve("inn", previous, b"another", known=b"\x00roll") is True
    assert await store.append("inn", previous, entry(3), known=b"\x00roll") is False

    assert await store.append("inn", previous, entry(3), known=b"another") is True
    assert [await other.reservation("inn", entry(seq).hash) for seq in (2, 3)] == [b"", b""]
    assert await append(other, "inn", 4) is True
    assert await other.read("inn", 0, 10) == entries(4)


async def test_a_reserved_stream_can_be_replaced_and_is_then_free(store):
    await store.create("inn", b"secret", entries(2))
    await store.reserve("inn", entry(2).hash, b"roll")
    assert await store.replace("inn", head(2), b"secret", entries(2)) is True
    assert await append(store, "inn", 3) is True


def picture(id="map", pieces=2.5):
    return Picture(id, "gm", "salt", b"a small one", Random(id).randbytes(int(pieces * PIECE_BYTES)))


async def test_a_picture_is_kept_whole_by_its_stream_alone(store, other):
    assert await store.pictures.add("inn", picture()) is False
    for stream in ("inn", "ford"):
        await store.create(stream, b"", entries(2))
    for each in (picture(), picture("face", 1), picture()):
        assert await store.pictures.add("inn", each) is True
    assert await other.replace("inn", head(2), b"", entries(1))
    assert await other.pictures.labels("inn") == {"face": picture("face", 1).label, "map": picture().label}
    assert await other.pictures.read("inn", "map", await other.pictures.label("inn", "map")) == picture()
    assert await other.pictures.label("inn", "other") is None
    assert await other.pictures.labels("ford") == {}
    assert await other.streams() == ["ford", "inn"]


async def test_pictures_are_set_aside_brought_back_and_erased_with_their_stream(store):
    await store.create("inn", b"", entries(2))
    await store.pictures.add("inn", large := picture(pieces=9))
    await store.erase("inn")
    await store.delete("inn", DELETION)
    assert await store.pictures.label("inn", "map") is None
    assert await store.pictures.add("inn", picture("face")) is False
    assert await store.pictures.labels("inn", deleted=True) == {"map": large.label}
    await store.undelete("inn")
    assert await store.pictures.read("inn", "map", await store.pictures.label("inn", "map")) == large

    await store.delete("inn", DELETION)
    await store.erase("inn")
    await store.create("inn", b"", entries(1))
    assert await store.pictures.labels("inn") == {}
    assert await store.pictures.read("inn", "map", large.label) is None


async def test_other_streams_append_while_a_large_picture_is_half_written_and_unseen(store):
    for stream in ("inn", "ford"):
        await store.create(stream, b"", entries(1))
    adding = asyncio.create_task(store.pictures.add("inn", picture(pieces=48)))
    for seq in range(2, 5):
        assert await append(store, "ford", seq)
    assert await store.pictures.labels("inn") == {}
    assert await adding
