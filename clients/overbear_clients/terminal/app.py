"""A visit to a table, from taking a seat to leaving."""

import asyncio
from collections.abc import Callable
from contextlib import AsyncExitStack, suppress

from overbear_clients import Link, Refused, Table, join
from overbear_clients.terminal.controller import Sitting
from overbear_clients.terminal.interpreter import Leave, obey
from overbear_clients.terminal.lookup import Mistake
from overbear_clients.terminal.screens import open_screen
from overbear_clients.terminal.seats import remember_seat

_COMMITS_TO_RECAP = 10


async def visit(link: Link, seat: Link | None, name: str | None, *, playing: bool) -> None:
    """Play or watch until the person leaves. `seat` is the one that this link gave last time."""
    sitting: Sitting | None = None

    def show_status(status: str) -> None:
        if sitting is not None and status != "closed":
            sitting.draw()

    async with AsyncExitStack() as stack:
        table, notice = await _sit_down(stack, link, seat, name, show_status)
        screen = await stack.enter_async_context(open_screen(listening=playing))
        sitting = Sitting(table, screen, playing=playing)
        await sitting.recap(_COMMITS_TO_RECAP)
        sitting.notify(notice or _greeting(sitting))
        leading = _take_orders(sitting) if playing or screen.interactive else _see_out(sitting)
        tasks = [
            asyncio.create_task(job) for job in (sitting.keep_telling(), sitting.keep_drawing(), leading)
        ]
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
        for task in done:
            task.result()


async def _sit_down(
    stack: AsyncExitStack, link: Link, seat: Link | None, name: str | None, on_status: Callable[[str], None]
) -> tuple[Table, str | None]:
    """The table, and anything that the player should know about the seat."""
    notice = None
    if seat is not None:
        try:
            return await stack.enter_async_context(join(seat, patience=None, on_status=on_status)), None
        except Refused as refusal:
            if refusal.code != "forbidden":
                raise
            notice = "The GM has ended your old seat, so this is a new one."
    table = await stack.enter_async_context(join(link, name, patience=None, on_status=on_status))
    if table.link != link:
        try:
            remember_seat(link, table.link)
        except OSError as error:
            notice = (
                f"Your seat cannot be remembered ({error.strerror}). This link leads back to it: {table.link}"
            )
    return table, notice


def _greeting(sitting: Sitting) -> str:
    table = sitting.table
    if not sitting.playing:
        return "You are watching. Ctrl-C leaves."
    name = "the GM" if table.role == "gm" else table.view["seats"][table.seat]["name"]
    return f"You are {name}. Type a number to choose, words to chat, or /help."


async def _take_orders(sitting: Sitting) -> None:
    with suppress(Leave):
        await sitting.refresh()
        while (line := await sitting.screen.read()) is not None:
            try:
                await obey(sitting, line.strip())
            except (Mistake, Refused) as error:
                sitting.notify(str(error), "red")
            await sitting.refresh()


async def _see_out(sitting: Sitting) -> None:
    await sitting.table.until(lambda view: view["status"] == "finished")
    await sitting.refresh()
