"""Forecasts from Python, at a table and with no server."""

import asyncio

import pytest

from overbear_clients import Refused, forecast, join
from overbear_domain import Skirmish
from tests.support.example import CAITLYN, DRAY


@pytest.fixture
def skirmish():
    skirmish = Skirmish("hex", seed=3)
    skirmish.command({"do": "add", "combatants": [CAITLYN, DRAY]})
    skirmish.command({"do": "start"})
    return skirmish


@pytest.mark.parametrize("cores", [1, 3])
async def test_any_number_of_cores_gives_what_the_library_gives(skirmish, cores):
    assert await forecast(skirmish, 40, cores=cores) == skirmish.forecast(40)


async def test_a_budget_ends_a_forecast_with_no_server(skirmish):
    assert (await forecast(skirmish, 10**7, seconds=0.3, cores=1))["fights"] < 10**7
    with pytest.raises(Refused, match="seconds"):
        await forecast(skirmish, seconds=0)


async def test_a_table_hears_progress_and_cancelling_stops_the_server(duel):
    async with join(duel.gm) as gm:
        heard = asyncio.Queue()
        ended = asyncio.get_running_loop().create_future()
        gm._session._answer = lambda message: "ended" in message and ended.set_result(message["ended"])
        asking = asyncio.create_task(gm.forecast(10_000, party=True, on_progress=heard.put_nowait))
        assert (await heard.get())["party"]["members"] == ["Caitlyn"]
        asking.cancel()
        assert await ended == "cancelled"
