"""A crash may cut Redis's file at any byte. What is acknowledged afterwards must outlive later restarts."""

import asyncio

import pytest
from hiredis import pack_command

from overbear_server.store import open_store, provide_store
from overbear_server.store.redis.aof import drop_torn_tail
from tests.server.store.entries import append, entries, entry
from tests.support.programs import require

FIGHTS = ("inn", "ford")
LOOKALIKE = pack_command(("EXEC",))


@pytest.fixture
def journal(tmp_path):
    (tmp_path / "appendonlydir").mkdir()
    (tmp_path / "appendonlydir/appendonly.aof.9.incr.aof").write_bytes(b"*1\r\n$5\r\nolder")
    return tmp_path / "appendonlydir/appendonly.aof.10.incr.aof"


def test_a_cut_at_any_byte_leaves_just_the_whole_commands_and_transactions(tmp_path, journal):
    lone = pack_command(("SET", "a", pack_command(("MULTI",))))
    transaction = b"".join(
        map(pack_command, [("MULTI",), ("SET", "b", LOOKALIKE), ("SET", "c", ""), ("EXEC",)])
    )
    written = lone + transaction + lone
    ends = [0, len(lone), len(lone + transaction), len(written)]
    for cut in range(len(written) + 1):
        journal.write_bytes(written[:cut])
        whole = max(end for end in ends if end <= cut)
        assert drop_torn_tail(tmp_path) == cut - whole
        assert journal.read_bytes() == written[:whole]


def test_damage_before_the_end_is_not_taken_for_a_cut(tmp_path, journal):
    journal.write_bytes(
        written := pack_command(("MULTI",)) + b"garbage\r\n" + pack_command(("SET", "a", "b"))
    )
    assert drop_torn_tail(tmp_path) == 0
    assert journal.read_bytes() == written


@pytest.mark.parametrize("later_fights", [FIGHTS, FIGHTS[:1]], ids=["a batch", "a lone append"])
async def test_half_a_batch_never_comes_back_in_place_of_later_commits(tmp_path_factory, later_fights):
    require("redis-server")
    folder = tmp_path_factory.mktemp("f")

    async def in_one_run(*steps):
        with provide_store(folder, "redis") as location:
            store = await open_store(location)
            try:
                return [await step(store) for step in steps]
            finally:
                await store.close()

    def for_each(fights, call):
        return lambda store: asyncio.gather(*(call(store, fight) for fight in fights))

    await in_one_run(
        for_each(FIGHTS, lambda store, fight: store.create(fight, b"secrets", entries(1))),
        for_each(FIGHTS, lambda store, fight: append(store, fight, 2, "cut short")),
    )
    (journal,) = folder.rglob("*.incr.aof")
    journal.write_bytes(journal.read_bytes()[:-20])

    (stored,) = await in_one_run(for_each(later_fights, lambda store, fight: append(store, fight, 2)))
    assert all(stored)
    assert await in_one_run(lambda store: store.read("inn", 0, 9)) == [[entry(1), entry(2)]]
