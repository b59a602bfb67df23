"""The Python client against a real server, when all goes well."""

import asyncio
import re
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from overbear_clients import Disconnected, Refused, create, download, join
from tests.support.programs import free_port

START = {"do": "start", "order": ["party", "foes"]}
OVERBEAR = {"do": "overbear", "actor": "caitlyn", "target": "dray"}


def test_the_example_in_the_manual_runs(server):
    manual = (Path(__file__).parents[3] / "docs" / "python-client.md").read_text("utf-8")
    example = re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1]
    ran = subprocess.run([sys.executable, "-c", example, server.host_link], capture_output=True, text=True)
    assert ran.returncode == 0, ran.stderr
    assert "Caitlyn drives Dray back to 0618." in ran.stdout


async def test_a_command_returns_once_the_view_shows_it(duel):
    async with join(duel.gm) as gm, join(duel.spectator) as spectator:
        await gm.command(START)
        before = gm.view
        seq = await gm.command(OVERBEAR, rolls=[15, 1])
        assert (gm.seq, gm.view["combatants"]["dray"]["at"]) == (seq, "0618")
        assert before["combatants"]["dray"]["at"] == "0518"
        await spectator.until(lambda view: view["combatants"]["dray"]["at"] == "0618")
        assert (spectator.role, spectator.seat, spectator.hash) == ("spectator", None, gm.hash)


async def test_every_reader_gets_each_update_since_it_asked_until_we_leave(duel):
    async with join(duel.gm) as gm:
        early = gm.updates()
        first = await gm.command({"do": "say", "text": "one"})
        late = gm.updates()
        await gm.command({"do": "say", "text": "two"})
        assert [update.seq async for update in gm.history()] == list(range(1, first + 2))
    assert [update.events[0]["said"] async for update in early] == ["one", "two"]
    assert [update.seq async for update in late] == [first + 1]
    with pytest.raises(Disconnected, match="left the table"):
        await gm.command(START)


async def test_moves_and_odds_agree(duel):
    async with join(duel.gm) as gm:
        await gm.command(START)
        move = next(move for move in await gm.moves("caitlyn") if move["command"] == OVERBEAR)
        assert move["chance"] == (await gm.odds(OVERBEAR))["chance"] == "4/5"


async def test_a_refusal_carries_its_code_and_the_die_that_it_asks_for(duel):
    async with join(duel.gm) as gm:
        await gm.command(START)
        with pytest.raises(Refused) as raised:
            await gm.command(OVERBEAR, rolls=[15])
    assert (raised.value.code, raised.value.sides) == ("needs_roll", 3)


async def test_commands_given_together_all_happen_in_order(duel):
    async with join(duel.gm) as gm:
        seqs = await asyncio.gather(*(gm.command({"do": "say", "text": str(number)}) for number in range(20)))
    assert seqs == list(range(seqs[0], seqs[0] + 20))


async def test_a_seat_comes_back_by_its_own_link_and_a_command_by_its_id(duel):
    async with join(duel.player, "Ines") as first:
        seq = await first.command({"do": "claim", "actor": "caitlyn"}, id="my-claim")
    async with join(str(first.link)) as again:
        assert (again.seat, again.view["seats"]) == (first.seat, {first.seat: {"name": "Ines"}})
        assert await again.command({"do": "claim", "actor": "caitlyn"}, id="my-claim") == seq == again.seq


async def test_a_fight_is_made_under_house_rules(server):
    links = await create(server.url, "hex", key=server.host_key, name="Narrow", options="columns = 3")
    async with join(links.gm) as gm:
        assert (gm.view["name"], gm.view["board"]["columns"]) == ("Narrow", 3)


async def test_a_wrong_key_or_token_is_refused(server, duel):
    forged = replace(duel.gm, token=duel.gm.token[:-4] + "AAAA")
    for attempt in (create(server.url, "hex"), join(forged).__aenter__(), download(forged)):
        with pytest.raises(Refused) as raised:
            await attempt
        assert raised.value.code == "forbidden"


async def test_an_address_where_nobody_listens_fails_at_once(duel):
    nowhere = replace(duel.gm, base=f"http://127.0.0.1:{free_port()}")
    for attempt in (
        create(nowhere.base, "hex"),
        join(nowhere, patience=None).__aenter__(),
        download(nowhere),
    ):
        with pytest.raises(Disconnected, match=r"Cannot reach http://127.0.0.1:\d+: Connection refused"):
            await attempt


async def test_an_export_is_downloaded_with_its_progress(duel):
    progress = []
    recap = await download(duel.spectator, "md", on_progress=lambda done, total: progress.append(done))
    assert "Caitlyn and Dray" in recap.decode()
    assert progress[-1] == len(recap)
