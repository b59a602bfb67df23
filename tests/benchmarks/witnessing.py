"""What witnesses add to a roll, as the one who rolls feels it."""

import asyncio
from contextlib import AsyncExitStack
from time import perf_counter

from overbear_clients import create, join
from tests.benchmarks.figures import Figures, Row, percentile
from tests.benchmarks.rig import Rig, overbear
from tests.benchmarks.sizes import Sizes
from tests.support.raw_client import new_id
from tests.support.serving import HOST_KEY

PLAYERS = 4
ROLL = {"do": "roll", "dice": "d20"}


def measure(sizes: Sizes) -> Figures:
    with overbear() as rig:
        rows = {"no witness": asyncio.run(_rolls(rig, sizes.repeats * 5, witness=False))}
        rows[f"{PLAYERS} witnesses"] = asyncio.run(_rolls(rig, sizes.repeats * 5, witness=True))
        rows["one more, asleep"] = asyncio.run(_rolls(rig, sizes.repeats * 5, witness=True, sleeper=True))
    return rows


async def _rolls(rig: Rig, count: int, *, witness: bool, sleeper: bool = False) -> Row:
    links = await create(f"http://127.0.0.1:{rig.port}/#{HOST_KEY}", "hex", prepared=False)
    async with AsyncExitStack() as stack:
        gm = await stack.enter_async_context(join(links.gm))
        for _ in range(PLAYERS):
            await stack.enter_async_context(join(links.player, witness=witness))
        if sleeper:
            player = links.player
            rig.connect().ask("join", fight=player.fight, token=player.token, pledge=new_id().ljust(64, "0"))
        delays, cpu_before = [], rig.cpu_seconds()
        for _ in range(count):
            began = perf_counter()
            await gm.command(ROLL)
            delays.append(perf_counter() - began)
        return {
            "median ms": percentile(delays, 50) * 1e3,
            "longest ms": max(delays) * 1e3,
            "rolls over 0.2 s": sum(delay > 0.2 for delay in delays),
            "CPU µs a roll": (rig.cpu_seconds() - cpu_before) / count * 1e6,
        }
