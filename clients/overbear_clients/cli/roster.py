"""`overbear roster`: show how a list of combatants is read."""

import json
import sys
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Annotated, Any

import typer

from overbear_clients.cli.failure import report
from overbear_clients.terminal.text import printable

if TYPE_CHECKING:
    from overbear_server.files.rosters import Roster

RosterFile = Annotated[
    Path,
    typer.Argument(metavar="FILE", help="CSV, TSV, xlsx, JSON or a Markdown table; - for standard input."),
]
Sheet = Annotated[str | None, typer.Option(help="The sheet of a workbook. Default: the first with a roster.")]
Encoding = Annotated[
    str | None, typer.Option(help="A text roster's encoding, such as cp1250. Default: detected.")
]


def roster(
    file: RosterFile,
    as_json: Annotated[bool, typer.Option("--json", help="Print a JSON list of the combatants.")] = False,
    rules: Annotated[str | None, typer.Option(help="Keep and check only this rule set's fields.")] = None,
    side: Annotated[str | None, typer.Option(help="The side of those who have none.")] = None,
    seed: Annotated[int | None, typer.Option(help="Roll hit dice repeatably.")] = None,
    sheet: Sheet = None,
    encoding: Encoding = None,
) -> None:
    """Read a list of combatants, and show how it was understood."""
    combatants = load_roster(file, rules, Random(seed), side=side, sheet=sheet, encoding=encoding).combatants
    if as_json:
        print(json.dumps(combatants, indent=2))
    else:
        _print_table(combatants)


def load_roster(file: Path, rules: str | None, rng: Random, **choices: str | None) -> "Roster":
    """Read a roster for a command, with its problems or its notes on standard error."""
    from overbear_server.files.rosters import MAX_BYTES, RosterError, read_roster

    with sys.stdin.buffer if str(file) == "-" else file.open("rb") as source:
        content = source.read(MAX_BYTES + 1)
    try:
        found = read_roster(content, rules, rng, **choices)
    except RosterError as error:
        report(*error.problems)
        raise typer.Exit(1) from None
    if found.ignored:
        report(f"Left out: {', '.join(found.ignored)}.")
    report(*found.notes)
    return found


def _print_table(combatants: list[dict[str, Any]]) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    names = list(dict.fromkeys(name for combatant in combatants for name in combatant))
    table = Table(*names, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for combatant in combatants:
        table.add_row(*(Text(printable(_shown(combatant.get(name, "")))) for name in names))
    # A figure cut short would mislead, so a narrow terminal wraps the lines instead.
    Console(width=10_000).print(table)


def _shown(value: object) -> object:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return ", ".join(value) if isinstance(value, list) else value
