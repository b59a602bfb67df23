"""A group plays fight after fight while its servers and its store are killed."""

import asyncio
from asyncio import to_thread
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import replace
from itertools import count, cycle

from overbear_clients import Disconnected, create_campaign, join, join_campaign
from overbear_server.store import Location, Safety, open_store, provide_store
from tests.faults.counts import Counts, times
from tests.faults.workload import until
from tests.support.topologies import cluster
from tests.support.wounds import HERO, miscarried

GROUPS = 4


class Group:
    """Its campaign is open on one server, and its fights are played on each in turn."""

    def __init__(self, links, bases):
        self.links, self.dealt, self.is_stopping = links, {}, False
        self._bases = cycle(bases)

    async def play(self):
        async with join_campaign(self.links.gm) as gm, join_campaign(self.links.spectator) as watcher:
            await gm.command({"do": "add", "combatants": [HERO]})
            for number, rules in zip(count(1), cycle(["hex", "brawl", "shove"])):
                is_late = number % 2 == 0
                await gm.begin(fight := await gm.prepare(rules), party=[] if is_late else None)
                if is_late:
                    await gm.command({"do": "send_in", "actors": ["hero"]})
                async with AsyncExitStack() as seats:
                    table = await self._join(fight, seats)
                    await table.command({"do": "damage", "actor": "hero", "amount": 1 + number % 7})
                    await table.command({"do": "finish"})
                self.dealt[fight.fight] = 1 + number % 7
                if self.is_stopping:
                    break
            await watcher.until(lambda view: view["fights"].get(fight.fight, {}).get("status") == "finished")
            self.seen = watcher.view["party"]["hero"]["record"]["wounds"]

    async def _join(self, fight, seats):
        """The client waits out an outage only at a server that has answered it before."""
        while True:
            with suppress(Disconnected):
                return await seats.enter_async_context(join(replace(fight, base=next(self._bases))))
            await asyncio.sleep(0.05)


class Groups:
    def __init__(self, groups):
        self.groups, self.kills = groups, 0
        self.tasks = [asyncio.create_task(group.play()) for group in groups]

    async def before_a_kill(self):
        """Waits for each group to finish another fight, so that every kill lands in the middle of play."""
        marks = [len(group.dealt) for group in self.groups]

        def have_moved():
            for task in self.tasks:
                assert not task.done(), task.exception()
            return all(len(group.dealt) > mark for group, mark in zip(self.groups, marks, strict=True))

        await until(have_moved, "every group to finish a fight")
        self.kills += 1

    async def check(self, fault, location, request):
        for group in self.groups:
            group.is_stopping = True
        await asyncio.gather(*self.tasks)
        store = await open_store(location, Safety(replicas=0))
        try:
            logs = {
                id: [entry.packed for entry in await store.read(id, 0, 50_000)]
                for id in await store.streams()
            }
        finally:
            await store.close()
        breaches = [
            each for group in self.groups for each in miscarried(group.links.gm.campaign, logs, group.dealt)
        ]
        fights = sum(len(group.dealt) for group in self.groups)
        doubled = len(logs) - len(self.groups) - fights
        disagreeing = sum(group.seen != sum(group.dealt.values()) for group in self.groups)
        counts = Counts(self.kills, self.kills, fights, len(breaches), doubled, disagreeing)
        request.node.user_properties.append(("counts", (f"campaigns' wounds: {fault}", tuple(counts))))
        assert (breaches, doubled, disagreeing) == ([], 0, 0)


@asynccontextmanager
async def groups_on(*servers):
    bases = [server.url for server in servers]
    made = [await create_campaign(servers[number % len(servers)].host_link) for number in range(GROUPS)]
    groups = Groups([Group(links, bases) for links in made])
    try:
        yield groups
    finally:
        for task in groups.tasks:
            task.cancel()
        await asyncio.wait(groups.tasks)


async def kill_and_start(process):
    await to_thread(process.kill9)
    await to_thread(process.start)


async def test_on_one_redis(redis_server, two_servers, request):
    servers = two_servers(redis_server.url)
    async with groups_on(*servers) as groups:
        for victim in [*servers, redis_server] * times(7):
            await groups.before_a_kill()
            await kill_and_start(victim)
        await groups.check(
            "`kill -9` of either server, or Redis", Location("redis", redis_server.url), request
        )


async def test_on_a_cluster(tmp_path, two_servers, request):
    with cluster(tmp_path / "cluster") as nodes:
        servers = two_servers(nodes.url)
        async with groups_on(*servers) as groups:
            for turn in range(times(4)):
                master = nodes.master_of(groups.groups[turn].links.gm.campaign)
                for victim in (servers[turn % 2], master):
                    await groups.before_a_kill()
                    await kill_and_start(victim)
            await groups.check(
                "`kill -9` of a server, or a Cluster's master", Location("redis", nodes.url), request
            )


async def test_on_sqlite(serve, request):
    server = serve("--rate-limit", "0", store="sqlite")
    async with groups_on(server) as groups:
        for _ in range(times(10, 2)):
            await groups.before_a_kill()
            await kill_and_start(server)
        with provide_store(server.data_dir, share=True) as location:
            await groups.check("`kill -9` of a lone server on SQLite", location, request)
