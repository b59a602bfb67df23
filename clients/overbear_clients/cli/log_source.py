"""Where `audit`, `replay` and `export` get a fight from: a file, or a server by a link."""

import asyncio
import io
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO, TYPE_CHECKING, Annotated

import typer

from overbear_clients import Disconnected, Link, Refused, download
from overbear_clients.cli.failure import Failure, describe_os_error
from overbear_clients.cli.progress import progress_bar
from overbear_clients.client.http import Format
from overbear_clients.client.link import parse_link
from overbear_clients.terminal.seats import recall_seat

if TYPE_CHECKING:
    from rich.progress import Progress


UNREADABLE = 2

Source = Annotated[
    str,
    typer.Argument(
        metavar="FILE_OR_LINK", help="A .jsonl or .html export, or a fight's or campaign's link in quotes."
    ),
]


def fetch(link: str, format: Format, progress: "Progress", *, public: bool = False) -> bytes:
    """Raises `Failure`."""
    task = progress.add_task("Fetching", total=None)

    def advance(done: int, total: int | None) -> None:
        progress.update(task, completed=done, total=total)

    try:
        parsed = parse_link(link)
        if not isinstance(parsed, Link) and format != "jsonl":
            raise Failure("A campaign is exported as .jsonl. The other formats are for one fight.")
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


def is_link(source: str) -> bool:
    return "://" in source


@contextmanager
def open_log(source: str, origin: str | None = None) -> Iterator[tuple[IO[bytes], IO[bytes] | None]]:
    """The log, and any origin's. Raises `Failure`, with the exit code of an unreadable log."""
    with reading(source), progress_bar() as progress, ExitStack() as files:

        def opened(source: str) -> IO[bytes]:
            if not is_link(source) and Path(source).is_file():
                return files.enter_context(progress.open(Path(source), "rb", description="Auditing"))
            # A log may be read twice, which a pipe cannot be.
            log = fetch(source, "jsonl", progress) if is_link(source) else Path(source).read_bytes()
            return progress.wrap_file(io.BytesIO(log), len(log), description="Auditing")

        yield opened(source), opened(origin) if origin else None


@contextmanager
def reading(source: str) -> Iterator[None]:
    from overbear_domain.analysis.audit.verdict import Unreadable

    try:
        yield
    except Unreadable as error:
        # A link holds a token, so it is not repeated.
        raise Failure(f"{'The export' if is_link(source) else source}: {error}", UNREADABLE) from None
    except OSError as error:
        raise Failure(describe_os_error(error), UNREADABLE) from None
    except Failure as failure:
        raise Failure(str(failure), UNREADABLE) from None
