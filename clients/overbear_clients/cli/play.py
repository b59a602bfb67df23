"""`overbear play` and `overbear watch`: the table in a terminal."""

import asyncio
import sys
from contextlib import suppress
from typing import Annotated

import typer

from overbear_clients import Link
from overbear_clients.cli.failure import Failure
from overbear_clients.cli.options import FightLink
from overbear_clients.client.link import AnyLink, parse_link
from overbear_clients.terminal.seats import recall_seat


def play(
    link: FightLink,
    name: Annotated[str | None, typer.Option(help="What the table calls you.")] = None,
    new_seat: Annotated[bool, typer.Option("--new-seat", help="Do not return to your last seat.")] = False,
) -> None:
    """Play a fight in the terminal, as a player or as its GM. A campaign's link follows the group."""
    _run(link, name, playing=True, new_seat=new_seat)


def watch(link: FightLink) -> None:
    """Watch a fight in the terminal, or each of a campaign's as it begins."""
    _run(link, None, playing=False, new_seat=False)


def _run(link: str, name: str | None, *, playing: bool, new_seat: bool) -> None:
    from overbear_clients.terminal.app import run_terminal
    from overbear_clients.terminal.campaign import follow_campaign

    def arriving(parsed: AnyLink) -> tuple[AnyLink | None, str | None]:
        """The seat to return to, and the name for a new one."""
        seat, called = None if new_seat else recall_seat(parsed), name
        if playing and seat is None and name is None and sys.stdin.isatty():
            called = typer.prompt("Your name (the GM needs none)", default="", show_default=False).strip()
        return seat, called or None

    try:
        parsed = parse_link(link)
    except ValueError as error:
        raise Failure(str(error)) from None
    if isinstance(parsed, Link):
        session = run_terminal(parsed, *arriving(parsed), playing=playing)
    else:
        session = follow_campaign(parsed, *arriving(parsed), playing=playing)
    with suppress(KeyboardInterrupt, asyncio.CancelledError):
        asyncio.run(session)
