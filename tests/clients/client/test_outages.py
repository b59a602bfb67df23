"""The Python client against a real server, when connections, the server or its store fail."""

import asyncio
import shutil

import pytest

from overbear_clients import Disconnected, Refused, create, download, join

SCRATCH = {"do": "damage", "actor": "dray", "amount": 1}
STRIDE = 11


async def fresh_view(link):
    async with join(link) as table:
        return table.view


async def become(table, status):
    while table.status != status:
        await asyncio.sleep(0.01)


@pytest.mark.parametrize("direction", ["up", "down"])
async def test_a_command_cut_off_at_any_point_happens_once_and_leaves_a_true_view(duel, relay, direction):
    async with join(relay.through(duel.gm)) as gm:
        await gm.command({"do": "edit", "actor": "dray", "set": {"hp": 900}})
        await gm.command({"do": "start", "order": ["party", "foes"]})
        updates, before = gm.updates(), relay.passed[direction]
        first = await gm.command(SCRATCH)
        points = range(0, relay.passed[direction] - before - 1, STRIDE)
        for count, point in enumerate(points, 1):
            relay.cut_after(direction, point)
            assert await gm.command(SCRATCH) == first + count
            assert gm.view["combatants"]["dray"]["hp"] == 899 - count
            assert gm.view == await fresh_view(duel.gm)
    assert relay.connections > len(points) // 2 > 2
    assert [update.seq async for update in updates] == list(range(first, first + len(points) + 1))


async def test_a_download_that_is_cut_short_is_not_passed_off_as_whole(duel, relay):
    whole = await download(relay.through(duel.gm))
    relay.cut_after("down", relay.passed["down"] - len(whole) // 2)
    with pytest.raises(Disconnected):
        await download(relay.through(duel.gm))


async def test_a_first_join_whose_answer_is_lost_makes_one_seat(duel, relay):
    async with join(relay.through(duel.spectator)):
        whole_welcome = relay.passed["down"]
    relay.cut_after("down", whole_welcome - 200)
    async with join(relay.through(duel.player), "Ines") as player:
        assert player.view["seats"] == {player.seat: {"name": "Ines"}}
    assert relay.connections == 3


async def test_a_create_whose_answer_is_lost_makes_one_fight(server, relay):
    await create(relay.url, "hex", key=server.host_key)
    relay.cut_after("down", relay.passed["down"] - 50)
    links = await create(relay.url, "hex", key=server.host_key, name="Only one")
    async with join(links.gm) as gm:
        fights = (await gm.request("fights", key=server.host_key))["fights"]
    assert [fight["fight"] for fight in fights if fight["name"] == "Only one"] == [links.gm.fight]
    assert relay.connections == 4


async def test_a_long_absence_is_caught_up_with_no_gap_while_play_goes_on(duel, relay):
    statuses = []
    async with join(duel.gm) as gm, join(relay.through(duel.player), on_status=statuses.append) as player:
        updates, left_at = player.updates(), player.seq
        relay.blocked = True
        relay.cut()
        for number in range(700):
            relay.blocked = number < 600
            last = await gm.command({"do": "say", "text": f"line {number}"})
        await player.until(lambda view: player.seq == last)
        assert player.view == await fresh_view(player.link)
    assert [update.seq async for update in updates] == list(range(left_at + 1, last + 1))
    assert statuses[:3] == ["live", "reconnecting", "live"]


async def test_an_outage_is_waited_out_only_as_long_as_our_patience(duel, relay):
    async with join(relay.through(duel.gm), patience=0.2) as gm:
        relay.blocked = True
        relay.cut()
        with pytest.raises(Disconnected, match="Cannot reach"):
            await gm.command(SCRATCH)
        assert gm.status == "closed"


async def test_a_move_that_waited_out_its_turn_is_dropped_and_a_cancelled_command_is_not_sent(duel, relay):
    async with join(duel.gm) as desk, join(relay.through(duel.gm)) as gm:
        await gm.command({"do": "start", "order": ["party", "foes"]})
        relay.blocked = True
        relay.cut()
        await become(gm, "reconnecting")
        late = [{"do": "end_turn", "actor": "caitlyn"}, {"do": "end_turn"}, SCRATCH, SCRATCH | {"amount": 5}]
        move, next_side, wound, cancelled = [asyncio.create_task(gm.command(each)) for each in late]
        for _ in range(2):
            await desk.command({"do": "end_turn"}, turn="any")
        cancelled.cancel()
        relay.blocked = False

        refusals = await asyncio.gather(move, next_side, return_exceptions=True)
        assert [refusal.code for refusal in refusals] == ["stale", "stale"]
        await wound
        await gm.request("ping")
        assert (gm.view["round"], gm.view["turn"], gm.view["combatants"]["dray"]["hp"]) == (2, "party", 19)


async def test_a_command_given_while_the_server_is_dead_happens_when_it_is_back(serve):
    server = serve()
    async with join((await create(server.host_link, sample="duel")).gm) as gm:
        server.kill9()
        command = asyncio.create_task(gm.command(SCRATCH))
        await asyncio.to_thread(server.start)
        assert await command == gm.seq
        assert gm.view["combatants"]["dray"]["hp"] == 19


async def test_a_command_given_while_the_store_is_away_happens_when_it_is_back(serve, redis_server):
    server = serve(redis_url=redis_server.url)
    async with join((await create(server.host_link, sample="duel")).gm) as gm:
        redis_server.stop()
        command = asyncio.create_task(gm.command(SCRATCH))
        await become(gm, "store away")
        await asyncio.to_thread(redis_server.start)
        await command
        assert gm.view["combatants"]["dray"]["hp"] == 19


async def test_a_store_that_lost_its_newest_commits_resets_the_client(serve, tmp_path):
    server = serve()
    links = await create(server.host_link, sample="duel")
    server.stop()
    shutil.copytree(server.data_dir, tmp_path / "earlier")
    server.start()
    async with join(links.gm) as gm:
        await gm.command(SCRATCH)
        updates = gm.updates()
        await asyncio.to_thread(server.stop)
        shutil.rmtree(server.data_dir)
        shutil.copytree(tmp_path / "earlier", server.data_dir)
        await asyncio.to_thread(server.start)
        assert (await anext(updates)).reset
        assert gm.view["combatants"]["dray"]["hp"] == 20


async def test_a_fight_opened_to_everyone_resets_its_spectators(duel):
    async with join(duel.gm) as gm, join(duel.spectator) as spectator:
        await gm.command({"do": "edit", "actor": "dray", "set": {"hidden": True}})
        updates = spectator.updates()
        await gm.command({"do": "finish"})
        await gm.command({"do": "publish"})
        await anext(update async for update in updates if update.reset)
        assert "dray" in spectator.view["combatants"]


@pytest.mark.parametrize(
    ("kind", "fields", "code"),
    [("command", {"command": {"do": "reissue", "link": "spectator"}}, 4003), ("delete", {}, 4004)],
)
async def test_a_client_that_is_sent_away_stays_away(duel, relay, kind, fields, code):
    async with join(duel.gm) as gm, join(relay.through(duel.spectator)) as spectator:
        await gm.request(kind, **fields)
        with pytest.raises(Disconnected) as raised:
            await spectator.until(lambda view: False)
    assert (raised.value.code, relay.connections) == (code, 1)


async def test_a_gm_who_reissues_his_link_reconnects_with_the_new_one(duel, relay):
    async with join(relay.through(duel.gm)) as gm:
        await gm.command({"do": "reissue", "link": "gm"})
        relay.cut()
        await gm.command(SCRATCH)
        assert gm.link.token != duel.gm.token


async def test_a_request_too_large_for_the_server_is_refused_and_not_sent_for_ever(duel):
    async with join(duel.gm) as gm:
        with pytest.raises(Refused) as raised:
            await gm.command({"do": "say", "text": "a" * 20_000_000})
        assert raised.value.code == "limit"
        assert await gm.command(SCRATCH) == gm.seq
