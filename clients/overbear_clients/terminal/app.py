"""The terminal client, from joining a fight to leaving it."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import AsyncExitStack, suppress
from functools import partial
from typing import Any

from rich.text import Text

from overbear_clients import Campaign, Link, Refused, Table, join
from overbear_clients.terminal.controller import Controller
from overbear_clients.terminal.evidence import keep_evidence
from overbear_clients.terminal.interpreter import Quit, interpret
from overbear_clients.terminal.joining import take_seat
from overbear_clients.terminal.lookup import InputError
from overbear_clients.terminal.screens import Screen, open_screen

_COMMITS_SHOWN_ON_JOINING = 10

Work = Coroutine[Any, Any, bool | None]


async def run_terminal(link: Link, seat: Link | None, name: str | None, *, playing: bool) -> None:
    """Play or watch until the person leaves. `seat` is the one that this link gave last time."""
    sitting = Sitting(playing=playing)
    async with AsyncExitStack() as stack:
        joining = partial(join, patience=None, on_status=sitting.show_status)
        table, _, notice = await take_seat(stack, joining, link, seat, name, playing=playing)
        screen = await stack.enter_async_context(open_screen(listening=playing))
        if "campaign" in table.view:
            screen.log(Text("This fight is in a campaign, whose link follows the group from fight to fight."))
        ending = None if playing or screen.interactive else partial(until_finished, table)
        await sitting.sit(table, screen, notice, ending)


class Sitting:
    """A person's time at one fight."""

    def __init__(self, *, playing: bool, campaign: Campaign | None = None) -> None:
        self._playing, self._campaign = playing, campaign
        self._controller: Controller | None = None

    def show_status(self, status: str) -> None:
        if self._controller is not None and status != "closed":
            self._controller.draw()

    async def sit(
        self, table: Table, screen: Screen, notice: str | None, ending: Callable[[], Awaitable[None]] | None
    ) -> bool:
        """Until the `ending` comes, or the person leaves. True in the first case."""
        controller = self._controller = Controller(
            table, screen, playing=self._playing, campaign=self._campaign
        )
        await controller.show_history(_COMMITS_SHOWN_ON_JOINING)
        controller.notify(notice or _greeting(controller))
        for word, applies in (("a fork", table.view["origin"]), ("an import", table.view.get("imported"))):
            if applies:
                controller.notify(f"This fight is {word} of another, and goes on from a moment of that one.")
        work: list[Work] = [controller.follow_log(), controller.follow_view(), keep_evidence(table)]
        if self._playing or screen.interactive:
            work.append(_read_input(controller))
        if ending is not None:
            work.append(_show_the_end(controller, ending))
        return bool(await first_of(*work))


async def until_finished(table: Table) -> None:
    await table.until(lambda view: view["status"] == "finished")


async def first_of(*work: Work) -> bool | None:
    """The result of whichever ends first. The others are cancelled."""
    tasks = [asyncio.create_task(each) for each in work]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
    first, *_ = [task.result() for task in tasks if task in done]  # Any that failed raises.
    return first


def _greeting(controller: Controller) -> str:
    table = controller.table
    if not controller.playing or table.seat is None:
        return "You are watching. Ctrl-C leaves."
    if table.role == "commentator":
        return "You are the commentator. What you type goes to the spectators, and not to the players."
    name = "the GM" if table.role == "gm" else table.view["seats"][table.seat]["name"]
    return f"You are {name}. Type a number to choose, words to chat, or /help."


async def _read_input(controller: Controller) -> bool:
    """False when the person leaves. In a campaign it stops at the finish, and leaves the next line unread."""
    with suppress(Quit):
        await controller.refresh()
        while (line := await controller.screen.read()) is not None:
            try:
                await interpret(controller, line.strip())
            except (InputError, Refused) as error:
                controller.notify(str(error), "red")
            await controller.refresh()
            if controller.campaign and controller.table.view["status"] == "finished":
                return True
    return False


async def _show_the_end(controller: Controller, ending: Callable[[], Awaitable[None]]) -> bool:
    await ending()
    await controller.refresh()
    return True
