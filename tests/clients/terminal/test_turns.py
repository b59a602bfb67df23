"""A line typed at a terminal means what was on show when it was begun."""

import asyncio
from contextlib import asynccontextmanager

import pytest
from prompt_toolkit.application import create_app_session
from prompt_toolkit.input import DummyInput
from prompt_toolkit.output import DummyOutput

from overbear_clients import Refused, join
from overbear_clients.terminal.controller import Controller
from overbear_clients.terminal.interpreter import interpret
from overbear_clients.terminal.lookup import InputError
from overbear_clients.terminal.screens import LiveScreen


@asynccontextmanager
async def terminal(link):
    """The GM's controller in a fight just begun, and the line that he types in."""
    with create_app_session(DummyInput(), DummyOutput()):
        async with join(link) as table:
            await table.command({"do": "start", "order": ["party", "foes"]})
            controller = Controller(table, screen := LiveScreen(), playing=True)
            await controller.refresh()
            yield controller, screen.application.current_buffer


async def enter(controller, typing):
    typing.validate_and_handle()
    await interpret(controller, await controller.screen.read())


async def test_a_number_begun_in_one_turn_is_not_played_in_the_next(duel):
    async with terminal(duel.gm) as (controller, typing):
        typing.text = "1"
        last = await controller.table.command({"do": "end_turn"})
        await controller.refresh()
        with pytest.raises(Refused, match="That turn is over"):
            await enter(controller, typing)
        assert controller.table.seq == last

        typing.text = "1"
        await enter(controller, typing)
        assert controller.table.seq == last + 1


async def test_a_move_that_waits_for_the_connection_can_be_cancelled(duel, relay):
    async with terminal(relay.through(duel.gm)) as (controller, typing):
        table, last = controller.table, controller.table.seq
        relay.blocked = True
        relay.cut()
        while table.status == "live":
            await asyncio.sleep(0.01)
        for line in ("1", "/cancel"):
            typing.text = line
            typing.validate_and_handle()
        with pytest.raises(InputError, match="not be sent again"):
            await interpret(controller, await controller.screen.read())

        relay.blocked = False
        assert await table.command({"do": "say", "text": "Back"}) == last + 1
