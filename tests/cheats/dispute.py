"""A fight between Ana and her GM, and the verdict that she can get of it."""

import io
import json
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass

from overbear_clients import Link, Table, create, download, join
from overbear_domain.analysis.audit.auditor import Auditor
from overbear_domain.analysis.audit.evidence import Evidence

HERO = {"id": "hero", "name": "Hero", "side": "party", "hp": 900, "weight": 160, "at": "0505", "ac": 0}
OGRE = {"id": "ogre", "name": "Ogre", "side": "foes", "hp": 50, "weight": 400, "at": "0506", "thac0": 15}
LURKER = {**OGRE, "id": "lurker", "name": "Lurker", "hp": 5, "at": "0504", "hidden": True}
BIG_ROLL = {"do": "roll", "dice": "5d1000"}


@dataclass
class Dispute:
    gm: Table
    ana: Table
    players_link: Link

    async def attack(self, actor, *faces):
        await self.gm.command({"do": "attack", "actor": actor, "target": "hero"}, rolls=faces or None)

    async def undo(self):
        await self.gm.command({"do": "undo"})

    async def anas_log(self):
        await self.ana.until(lambda _: self.ana.seq >= self.gm.seq)
        return await download(self.ana.link)

    async def verdict(self, *, with_evidence=True):
        log = await self.anas_log()
        return verdict_on(log, self.ana.evidence if with_evidence else None)


def verdict_on(log, evidence=None, origin=None):
    kept = [Evidence.read(json.dumps(evidence).encode())] if evidence else []
    return Auditor(evidence=kept, is_current=True).audit(io.BytesIO(log), origin and io.BytesIO(origin))


@asynccontextmanager
async def dispute(server, *, witness=True):
    """It is the foes' turn in round 1. The Ogre and the hidden Lurker stand beside Ana's Hero."""
    links = await create(server.host_link, "hex", name="The ford")
    async with AsyncExitStack() as stack:
        gm = await stack.enter_async_context(join(links.gm))
        ana = await stack.enter_async_context(join(links.player, "Ana", witness=witness))
        await gm.command({"do": "add", "combatants": [HERO, OGRE, LURKER]})
        await gm.command({"do": "assign", "actor": "hero", "seat": ana.seat})
        await gm.command({"do": "start", "order": ["foes", "party"]})
        yield Dispute(gm, ana, Link.parse(links.player))


async def faces_of(table, command, **how):
    seq = await table.command(command, **how)
    update = await anext(table.history(seq - 1))
    return update.events[0]["rolls"][0]["faces"]
