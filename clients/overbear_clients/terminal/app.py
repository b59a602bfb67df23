"""The terminal client, from joining a fight to leaving it."""

import asyncio
import secrets
from collections.abc import Callable
from contextlib import AsyncExitStack, suppress

from overbear_clients import Link, Refused, Table, join
from overbear_clients.terminal.controller import Controller
from overbear_clients.terminal.evidence import keep_evidence
from overbear_clients.terminal.interpreter import Quit, interpret
from overbear_clients.terminal.lookup import InputError
from overbear_clients.terminal.screens import open_screen
from overbear_clients.terminal.seats import is_invitation, recall_device, remember_seat

_COMMITS_SHOWN_ON_JOINING = 10


async def run_terminal(link: Link, seat: Link | None, name: str | None, *, playing: bool) -> None:
    """Play or watch until the person leaves. `seat` is the one that this link gave last time."""
    controller: Controller | None = None

    def show_status(status: str) -> None:
        if controller is not None and status != "closed":
            controller.draw()

    async with AsyncExitStack() as stack:
        table, notice = await _join(stack, link, seat, name, show_status, playing)
        screen = await stack.enter_async_context(open_screen(listening=playing))
        controller = Controller(table, screen, playing=playing)
        await controller.show_history(_COMMITS_SHOWN_ON_JOINING)
        controller.notify(notice or _greeting(controller))
        for word, applies in (("a fork", table.view["origin"]), ("an import", table.view.get("imported"))):
            if applies:
                controller.notify(f"This fight is {word} of another, and goes on from a moment of that one.")
        main = _read_input(controller) if playing or screen.interactive else _wait_until_finished(controller)
        work = (controller.follow_log(), controller.follow_view(), keep_evidence(table), main)
        tasks = [asyncio.create_task(each) for each in work]
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
        for task in done:
            task.result()


async def _join(
    stack: AsyncExitStack,
    link: Link,
    seat: Link | None,
    name: str | None,
    on_status: Callable[[str], None],
    playing: bool,
) -> tuple[Table, str | None]:
    """The table, and anything that the player should know about the seat."""
    notice = None
    if seat is not None:
        try:
            joining = join(seat, device=recall_device(link), patience=None, on_status=on_status)
            return await stack.enter_async_context(joining), None
        except Refused as refusal:
            if refusal.code != "forbidden":
                raise
            notice = "The GM has ended your old seat, so this is a new one." if playing else None
    # Only an invitation makes a seat. At any other, a fresh secret would be a stranger each time.
    device = secrets.token_urlsafe(24) if is_invitation(link) else None
    joining = join(link, name, watch=not playing, device=device, patience=None, on_status=on_status)
    table = await stack.enter_async_context(joining)
    if table.link != link:
        try:
            remember_seat(link, table.link, device or "")
        except OSError as error:
            notice = (
                f"Your seat cannot be remembered ({error.strerror}). This link leads back to it: {table.link}"
            )
    return table, notice


def _greeting(controller: Controller) -> str:
    table = controller.table
    if not controller.playing or table.seat is None:
        return "You are watching. Ctrl-C leaves."
    if table.role == "commentator":
        return "You are the commentator. What you type goes to the spectators, and not to the players."
    name = "the GM" if table.role == "gm" else table.view["seats"][table.seat]["name"]
    return f"You are {name}. Type a number to choose, words to chat, or /help."


async def _read_input(controller: Controller) -> None:
    with suppress(Quit):
        await controller.refresh()
        while (line := await controller.screen.read()) is not None:
            try:
                await interpret(controller, line.strip())
            except (InputError, Refused) as error:
                controller.notify(str(error), "red")
            await controller.refresh()


async def _wait_until_finished(controller: Controller) -> None:
    await controller.table.until(lambda view: view["status"] == "finished")
    await controller.refresh()
