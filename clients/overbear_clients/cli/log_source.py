"""Where `audit`, `replay` and `export` get a fight from: a file, or a server by a link."""

import asyncio
import io
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from overbear_clients import Disconnected, Link, Refused, download
from overbear_clients.cli.failure import Failure, describe_os_error
from overbear_clients.cli.progress import progress_bar
from overbear_clients.client.http import Format
from overbear_clients.terminal.seats import recall_seat

if TYPE_CHECKING:
    from rich.progress import Progress

    from overbear_domain.analysis.audit.auditor import Auditor
    from overbear_domain.analysis.audit.verdict import Verdict

UNREADABLE = 2

Source = Annotated[
    str,
    typer.Argument(metavar="FILE_OR_LINK", help="A .jsonl or .html export, or a fight's link in quotes."),
]


def fetch(link: str, format: Format, progress: "Progress", *, public: bool = False) -> bytes:
    """Raises `Failure`."""
    task = progress.add_task("Fetching", total=None)

    def advance(done: int, total: int | None) -> None:
        progress.update(task, completed=done, total=total)

    try:
        parsed = Link.parse(link)
        # The players' link is nobody in particular; the seat that it made here also has its whispers.
        if seat := recall_seat(parsed):
            try:
                return asyncio.run(download(seat, format, public=public, on_progress=advance))
            except Refused as refused:
                if refused.code != "forbidden":
                    raise
        return asyncio.run(download(parsed, format, public=public, on_progress=advance))
    except (ValueError, Refused, Disconnected) as error:
        raise Failure(str(error)) from None


def audit_source(source: str, auditor: "Auditor") -> "Verdict":
    """Raises `Failure`, with the exit code of an unreadable log."""
    from overbear_domain.analysis.audit.verdict import Unreadable

    is_link = "://" in source
    try:
        with progress_bar() as progress:
            if is_link:
                log = fetch(source, "jsonl", progress)
                return auditor.audit(progress.wrap_file(io.BytesIO(log), len(log), description="Auditing"))
            with progress.open(Path(source), "rb", description="Auditing") as file:
                return auditor.audit(file)
    except Unreadable as error:
        # A link holds a token, so it is not repeated.
        raise Failure(f"{'The export' if is_link else source}: {error}", UNREADABLE) from None
    except OSError as error:
        raise Failure(describe_os_error(error), UNREADABLE) from None
    except Failure as failure:
        raise Failure(str(failure), UNREADABLE) from None
