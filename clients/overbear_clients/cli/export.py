"""`overbear export`: saves a fight as a link's role may see it."""

from pathlib import Path
from typing import Annotated, cast, get_args

import typer

from overbear_clients.cli.failure import Failure
from overbear_clients.cli.log_source import fetch
from overbear_clients.cli.options import FightLink
from overbear_clients.cli.progress import progress_bar
from overbear_clients.client.http import Format
from overbear_clients.terminal.text import printable


def export(
    link: FightLink,
    output: Annotated[
        Path, typer.Option("--output", "-o", help="A .jsonl, .html, .md or .csv file.", show_default=False)
    ],
) -> None:
    """Save a fight: its log (.jsonl), an offline replay (.html), a recap (.md) or its rolls (.csv)."""
    format = output.suffix.lower().removeprefix(".")
    if format not in get_args(Format):
        raise Failure(f"The extension picks the format, so end {output} with .jsonl, .html, .md or .csv.")
    if not output.parent.is_dir():
        raise Failure(f"There is no folder {output.parent}.")
    with progress_bar() as progress:
        content = fetch(link, cast(Format, format), progress)
    # A full disk must not cost the export that was there before.
    partial = output.with_name(f"{output.name}.partial")
    try:
        partial.write_bytes(content)
        partial.replace(output)
    finally:
        partial.unlink(missing_ok=True)
    print(printable(f"Saved {output} ({len(content):,} bytes)."))
