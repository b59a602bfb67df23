"""The progress bar of a long command. It shows only on a terminal, and leaves nothing behind."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.progress import Progress


def progress_bar(*, counting: bool = False) -> "Progress":
    """`counting` adds how many are done, of how many."""
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    console = Console(stderr=True)
    columns = [*Progress.get_default_columns(), *([MofNCompleteColumn()] if counting else [])]
    return Progress(*columns, console=console, transient=True, disable=not console.is_terminal)
