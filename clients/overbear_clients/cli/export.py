"""`overbear export`: saves a fight as a link's role may see it."""

import os
from pathlib import Path
from typing import Annotated, cast, get_args

import typer

from overbear_clients.cli.failure import Failure
from overbear_clients.cli.log_source import fetch
from overbear_clients.cli.options import FightLink
from overbear_clients.cli.progress import progress_bar
from overbear_clients.client.http import Format
from overbear_clients.client.link import parse_link
from overbear_clients.terminal.text import printable


def export(
    link: FightLink,
    output: Annotated[
        Path, typer.Option("--output", "-o", help="A .jsonl, .html, .md or .csv file.", show_default=False)
    ],
    public: Annotated[
        bool, typer.Option("--public", help="The copy to share, with no secret or whisper in it.")
    ] = False,
) -> None:
    """Save a fight: its log (.jsonl), an offline replay (.html), a recap (.md) or its rolls (.csv)."""
    format = output.suffix.lower().removeprefix(".")
    if format not in get_args(Format):
        raise Failure(f"The extension picks the format, so end {output} with .jsonl, .html, .md or .csv.")
    if not output.parent.is_dir():
        raise Failure(f"There is no folder {output.parent}.")
    with progress_bar() as progress:
        content = fetch(link, cast(Format, format), progress, public=public)
    holder = "spectator" if public else parse_link(link).token.partition("-")[0]
    # A full disk must not cost the export that was there before.
    partial = output.with_name(f"{output.name}.partial")
    try:
        _write_new(partial, content, 0o666 if holder == "spectator" else 0o600)
        partial.replace(output)
    finally:
        partial.unlink(missing_ok=True)
    print(printable(f"Saved {output} ({len(content):,} bytes)."))
    if holder == "gm":
        print("It holds the GM's secrets. For a copy to share, add --public.")


def _write_new(path: Path, content: bytes, mode: int) -> None:
    """A file that is already there would keep its own mode."""
    path.unlink(missing_ok=True)
    with open(path, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
        file.write(content)
