"""How soon a forecast speaks, how well it keeps its budget, and what it costs everyone else."""

import asyncio
from collections.abc import AsyncIterator, Awaitable
from contextlib import AsyncExitStack, asynccontextmanager
from itertools import islice
from time import perf_counter

from overbear_clients import Table, create, join
from overbear_domain.rulesets.registry import RULE_SETS
from overbear_server import limits
from tests.benchmarks.figures import Figures, Row, percentile
from tests.benchmarks.rig import Rig, overbear
from tests.benchmarks.sizes import Sizes
from tests.support.fight import FightDriver
from tests.support.five_against_nine import roster
from tests.support.graphs import bots_moves
from tests.support.serving import HOST_KEY

PAGES_PAUSE_SECONDS = 0.25
STEADY_FIGHTS = 20
PAGES_PATIENCE_SECONDS = 1
"""As in web/gm/: the page asks after a pause, and shows fewer fights only once its patience is spent."""
BETWEEN_COMMANDS_SECONDS = 0.01
ROOMY = {"hex": {"columns": 40, "rows": 40}}


def measure(sizes: Sizes) -> Figures:
    rows = {}
    for rules in RULE_SETS:
        with overbear(on_every_core=True) as rig:
            rows[rules] = asyncio.run(_measure(rig, rules, sizes))
    return rows


async def _measure(rig: Rig, rules: str, sizes: Sizes) -> Row:
    async with AsyncExitStack() as stack:

        async def table(sheets: list[dict], options: dict | None = None) -> Table:
            links = await create(f"http://127.0.0.1:{rig.port}/#{HOST_KEY}", rules, options=options)
            gm = await stack.enter_async_context(join(links.gm, witness=False))
            await gm.command({"do": "add", "combatants": sheets})
            return gm

        sheets = roster(rules)
        copies = range(max(2, round(500 * sizes.share)))
        crowd = [sheets[-(number % 2)] | {"name": f"No {number}"} for number in copies]
        usual, duel = await table(sheets), await table([sheets[0], sheets[-1]])
        large, other = await table(crowd, ROOMY.get(rules)), await table(sheets)
        budget, most = sizes.seconds / 2, limits.FORECAST_FIGHTS

        row = {"first figure, cold": await _timed(_first_figure(usual))}
        row["warm"] = await _timed(_first_figure(usual))
        row["over budget"] = await _timed(usual.forecast(most, seconds=budget)) - budget * 1e3
        row["the same, large"] = await _timed(large.forecast(most, seconds=budget)) - budget * 1e3
        await duel.forecast(20)  # Until the workers are free again.
        row["small, alone"] = await _timed(duel.forecast(20))
        row["other table's p99, alone"] = await _delay(other, budget)
        async with _running(large):
            row["other table's p99, beside large"] = await _delay(other, budget)
            row["small, behind large"] = await _timed(duel.forecast(20))
        return row | await _graph(await table(sheets), rules, sizes)


async def _graph(gm: Table, rules: str, sizes: Sizes) -> Row:
    """Of a fight that bots have played to its end."""
    fight = FightDriver(rules, *roster(rules))
    await gm.command({"do": "start", "order": ["party", "orcs"]})
    for command, rolls in islice(bots_moves(fight), None if sizes.share >= 1 else 1):
        await gm.command(command, rolls=rolls, turn="any")
    began = perf_counter()
    while len((await gm.request("chances"))["chances"]["points"]) < 2:
        await asyncio.sleep(PAGES_PAUSE_SECONDS)
    sketched = perf_counter()
    await gm.chances()
    return {"graph, first sketch": (sketched - began) * 1e3, "graph, whole": (perf_counter() - began) * 1e3}


async def _first_figure(gm: Table) -> None:
    await gm.command({"do": "damage", "actor": "fighter", "amount": 1})
    await asyncio.sleep(PAGES_PAUSE_SECONDS)
    shown, impatient_at = asyncio.Event(), perf_counter() + PAGES_PATIENCE_SECONDS

    def hear(summary: dict) -> None:
        if summary["fights"] >= STEADY_FIGHTS or perf_counter() > impatient_at:
            shown.set()

    async with _running(gm, party=True, on_progress=hear):
        await shown.wait()


@asynccontextmanager
async def _running(gm: Table, **question: object) -> AsyncIterator[None]:
    forecast = asyncio.create_task(gm.forecast(limits.FORECAST_FIGHTS, **question))
    try:
        yield
    finally:
        forecast.cancel()
        await asyncio.wait([forecast])


async def _delay(gm: Table, seconds: float) -> float:
    delays, end = [], perf_counter() + seconds
    while perf_counter() < end:
        await asyncio.sleep(BETWEEN_COMMANDS_SECONDS)
        delays.append(await _timed(gm.command({"do": "roll", "dice": "d20"})))
    return percentile(delays, 99)


async def _timed(work: Awaitable[object]) -> float:
    began = perf_counter()
    await work
    return (perf_counter() - began) * 1e3
