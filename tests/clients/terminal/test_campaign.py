"""`overbear play` and `overbear watch` with a campaign's link, as real processes against a real server."""

import asyncio
import json
from contextlib import AsyncExitStack
from subprocess import PIPE

import pytest

from overbear_clients import create_campaign, join, join_campaign
from tests.support.campaign import ADA, BEA, ORC
from tests.support.command_line import overbear
from tests.support.serving import OVERBEAR, clean_environment

pytestmark = pytest.mark.slow


class Terminal:
    def __init__(self, process):
        self.process = process

    async def see(self, words):
        return (await self.process.stdout.readuntil(words.encode())).decode()

    def type(self, *lines):
        self.process.stdin.write("".join(f"{line}\n" for line in lines).encode())

    async def close(self):
        if self.process.returncode is None:
            self.process.terminate()
        await self.process.wait()


@pytest.fixture
async def terminal(tmp_path):
    async def start(verb, *arguments):
        variables = clean_environment() | {"XDG_STATE_HOME": str(tmp_path / verb)}
        process = await asyncio.create_subprocess_exec(
            OVERBEAR, verb, *map(str, arguments), stdin=PIPE, stdout=PIPE, stderr=PIPE, env=variables
        )
        started.push_async_callback((terminal := Terminal(process)).close)
        await terminal.see("between fights")
        return terminal

    async with AsyncExitStack() as started:
        yield start


def do(verb, **fields):
    return f"/do {json.dumps({'do': verb, **fields})}"


async def test_a_player_and_a_watcher_follow_from_fight_to_fight(server, terminal, tmp_path):
    links = await create_campaign(server.host_link, "Fridays")
    async with join_campaign(links.gm) as gm:
        await gm.command({"do": "add", "combatants": [ADA]})
        await gm.command({"do": "offer", "actor": "ada"})
        jo, watcher = (
            await terminal("play", links.player, "--name", "Jo"),
            await terminal("watch", links.player),
        )
        await jo.see("Ada 20/20, free to /claim")
        jo.type("/claim a")
        await jo.see("Ada 20/20, you")
        for rules, hp in (("brawl", 17), ("shove", 14)):
            await gm.begin(fight := await gm.prepare(rules, name=f"The {rules}", combatants=[ORC]))
            async with join(fight) as table:
                await table.command({"do": "start", "order": ["party", "foes"]})
                await jo.see("Your turn Ada")
                await watcher.see(f"The {rules} · round 1")
                jo.type("/end")
                await table.until(lambda view: view["turn"] == "foes")
                await table.command({"do": "damage", "actor": "ada", "amount": 3})
                await table.command({"do": "finish"})
            await jo.see(f"Ada {hp}/20, you\nThe next fight")
            assert "The fight is over." in await watcher.see(f"Ada {hp}/20, Jo\nThe next fight")

        await gm.begin(fight := await gm.prepare("shove", name="A mistake"))
        await jo.see("A mistake · not yet begun")
        async with join(fight) as table:
            await table.request("delete")
        await jo.see("between fights")
        jo.type("/quit")
        assert await jo.process.wait() == 0
        again = await terminal("play", links.player)
        await again.see("Ada 14/20, you")
        assert list(gm.view["seats"]) == ["p1"]

        audited = await asyncio.to_thread(
            overbear, "audit", links.player, "--json", XDG_STATE_HOME=str(tmp_path / "play")
        )
        verdict = json.loads(audited.stdout)
        assert (verdict["fault"], verdict["worth_a_look"]) == (None, ["Fight 3, A mistake, was abandoned."])
        assert "since the receipt" not in str(verdict["proved"])  # What it kept is too new to prove anything.
        assert len([*tmp_path.glob("play/overbear/evidence/*")]) == 4
        await gm.command({"do": "unseat", "seat": "p1"})
        assert await again.process.wait() == 1
        assert b"revoked" in await again.process.stderr.read()


async def test_a_gm_runs_an_evening_from_a_script(server, tmp_path):
    links = await create_campaign(server.host_link, "Fridays")
    lines = [
        do("add", combatants=[ADA]),
        "hello",
        "/begin",
        "/prepare nonsense",
        "/prepare hex The ford",
        "/begin the",
    ]
    lines += [do("damage", actor="ada", amount=5), do("finish"), do("add", combatants=[BEA]), "/rest"]
    lines += [
        "/prepare shove The wall",
        "/begin",
        do("send_in", actors=["bea"]),
        do("damage", actor="bea", amount=1),
    ]
    typed = "".join(f"{line}\n" for line in [*lines, do("finish")])
    ran = await asyncio.to_thread(overbear, "play", links.gm, typed=typed, XDG_STATE_HOME=str(tmp_path))
    assert (ran.returncode, ran.stderr) == (0, "")
    for said in (
        "No fight is under way.",
        "There is no fight to choose.",
        "nonsense",
        "Bea is in The wall already.",
    ):
        assert said in ran.stdout
    async with join_campaign(links.spectator) as campaign:
        party = campaign.view["party"]
        assert (party["ada"]["hp"], party["ada"]["record"]["wounds"], party["bea"]["hp"]) == (20, 5, 11)
