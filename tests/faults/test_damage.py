"""A Redis that comes back with less than it was given, or with something else."""

import shutil
from asyncio import to_thread

import pytest

from overbear_server.store import Location
from tests.faults.clients import ask_once, new_request
from tests.faults.workload import stored_timeline, until, workload_on
from tests.support.topologies import ask


async def test_when_redis_loses_its_newest_entries_viewers_are_reset_and_the_dice_start_afresh(
    redis_server, two_servers, nothing_lost, tmp_path
):
    location = Location("redis", redis_server.url)
    async with workload_on(*two_servers(redis_server.url), tables=1) as workload:
        (table,) = workload.tables
        await workload.fault(kills=1)
        await workload.rest()
        kept = (await stored_timeline(location, table.fight)).seq
        older = shutil.copytree(redis_server.folder, tmp_path / "older")
        for _ in range(5):
            await table.clients[0].command(do="roll", dice="1d20")
        await until(lambda: all(client.seq == kept + 5 for client in table.clients), "all to see the rolls")

        redis_server.kill9()
        shutil.copytree(older, redis_server.folder, dirs_exist_ok=True)
        await to_thread(redis_server.start)
        await until(lambda: all(client.heard["reset"] for client in table.clients), "all to be reset")

        # What Redis dropped is gone, and everyone was told. From here on the promise holds again.
        for client in table.clients:
            client.shown = {
                seq: hash for seq, hash in client.shown.items() if seq <= kept or seq == client.seq
            }
            client.acknowledged = {id: seq for id, seq in client.acknowledged.items() if seq <= kept}
            del client.heard["another history"]
        workload.play()
        await nothing_lost("Redis back without its newest entries", workload, location)

    # The lost rolls gave away links of the dice chain, so no die may come from it again.
    assert (await stored_timeline(location, table.fight)).commit(kept + 1).closed.command["do"] == "rechain"


def flip_a_bit(entries):
    packed = bytearray(entries[3][1][3])
    packed[len(packed) // 2] ^= 1
    entries[3][1][3] = bytes(packed)


def drop_a_commit(entries):
    del entries[3]


def garble_the_fields(entries):
    entries[3][1] = [b"stray", b"field"]


@pytest.mark.parametrize("damage", [flip_a_bit, drop_a_commit, garble_the_fields])
async def test_a_damaged_commit_stops_its_own_fight_with_a_message_and_no_other(redis_server, serve, damage):
    server = serve("--rate-limit", "0", redis_url=redis_server.url)
    async with workload_on(server, tables=2) as workload:
        await workload.progress()
        await workload.rest()
        await to_thread(server.stop)

        broken = workload.tables.pop()
        log = f"overbear:1:{{{broken.fight}}}:log"
        entries = ask(redis_server, "XRANGE", log, "-", "+")
        damage(entries)
        ask(redis_server, "DEL", log)
        for id, fields in entries:
            ask(redis_server, "XADD", log, id, *fields)

        await to_thread(server.start)
        await until(lambda: all(client.final_reason for client in broken.clients), "its clients to be told")
        assert all("damaged. Commit 4" in client.final_reason for client in broken.clients)
        assert any(broken.fight in line and "Commit 4" in line for line in server.log.splitlines())
        workload.play()
        await workload.progress()
        listing = await ask_once(server.ws_url, new_request("fights", key=server.host_key))
        assert workload.tables[0].fight in [fight["fight"] for fight in listing["fights"]]
        assert await to_thread(server.health) == 200
