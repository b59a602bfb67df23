"""`overbear play` and `overbear watch`: the table in a terminal."""

import asyncio
import sys
from contextlib import suppress
from typing import Annotated

import typer

from overbear_clients import Link
from overbear_clients.cli.failure import Failure
from overbear_clients.cli.options import FightLink
from overbear_clients.terminal.seats import recall_seat


def play(
    link: FightLink,
    name: Annotated[str | None, typer.Option(help="What the table calls you.")] = None,
    new_seat: Annotated[bool, typer.Option("--new-seat", help="Do not return to your last seat.")] = False,
) -> None:
    """Play a fight in the terminal, as a player or as its GM."""
    parsed = _parse(link)
    seat = None if new_seat else recall_seat(parsed)
    if seat is None and name is None and sys.stdin.isatty():
        name = typer.prompt("Your name (the GM needs none)", default="", show_default=False).strip()
    _run(parsed, seat, name or None, playing=True)


def watch(link: FightLink) -> None:
    """Watch a fight in the terminal."""
    parsed = _parse(link)
    _run(parsed, recall_seat(parsed), None, playing=False)


def _parse(link: str) -> Link:
    try:
        return Link.parse(link)
    except ValueError as error:
        raise Failure(str(error)) from None


def _run(link: Link, seat: Link | None, name: str | None, *, playing: bool) -> None:
    from overbear_clients.terminal.app import run_terminal

    with suppress(KeyboardInterrupt, asyncio.CancelledError):
        asyncio.run(run_terminal(link, seat, name, playing=playing))
