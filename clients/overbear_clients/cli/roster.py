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

_KINDS = "A roster, stat blocks or a bestiary; - for standard input."
_ASK_ABOUT_AC = "Add --ascending-ac 20, --ascending-ac 19 or --descending-ac."

RosterFile = Annotated[Path, typer.Argument(metavar="FILE", help=_KINDS)]
Sheet = Annotated[str | None, typer.Option(help="The sheet of a workbook. Default: the first with a roster.")]
Encoding = Annotated[
    str | None, typer.Option(help="A text roster's encoding, such as cp1250. Default: detected.")
]


def roster(
    file: Annotated[
        Path | None, typer.Argument(metavar="[FILE]", help=f"{_KINDS} Default: the common foes.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print a JSON list of the combatants.")] = False,
    rules: Annotated[str | None, typer.Option(help="Keep and check only this rule set's fields.")] = None,
    side: Annotated[str | None, typer.Option(help="The side of those who have none.")] = None,
    pick: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help='Take only this entry, as in "Orc x3". Repeatable.'),
    ] = None,
    partial: Annotated[
        bool, typer.Option("--partial", help="Print the entries that can be read, and name the others.")
    ] = False,
    ascending_ac: Annotated[
        int | None, typer.Option(metavar="BASE", help="The file's AC ascends: ours is BASE less theirs.")
    ] = None,
    descending_ac: Annotated[
        bool, typer.Option("--descending-ac", help="The file's AC descends, even above 10.")
    ] = False,
    morale: Annotated[
        str | None, typer.Option(metavar="DICE", help="What the file's morale is checked on: 2d6 or 2d10.")
    ] = None,
    seed: Annotated[int | None, typer.Option(help="Roll hit dice repeatably.")] = None,
    sheet: Sheet = None,
    encoding: Encoding = None,
) -> None:
    """Read a roster, stat blocks or a bestiary, and show how it was understood."""
    from overbear_server.files.rosters import Answers

    combatants = load_roster(
        file,
        rules,
        Random(seed),
        side="foes" if file is None and side is None else side,
        sheet=sheet,
        encoding=encoding,
        answers=Answers(ascending_ac, descending_ac, morale),
        partial=partial,
        picks=pick or (),
    ).combatants
    if as_json:
        print(json.dumps(combatants, indent=2))
    else:
        _print_table(combatants)


def load_roster(file: Path | None, rules: str | None, rng: Random, **choices: Any) -> "Roster":
    """Read a roster for a command, with its problems or its notes on standard error."""
    from overbear_server.files.rosters import MAX_BYTES, RosterError, common_foes, read_roster

    if file is None:
        content = common_foes().encode()
    else:
        with sys.stdin.buffer if str(file) == "-" else file.open("rb") as source:
            content = source.read(MAX_BYTES + 1)
    try:
        found = read_roster(content, rules, rng, **choices)
    except RosterError as error:
        report(*error.problems, *[_ASK_ABOUT_AC] * (error.asks_about_ac and "answers" in choices))
        raise typer.Exit(1) from None
    if found.ignored and file is not None:
        report(f"Left out: {', '.join(found.ignored)}.")
    report(*found.notes, *found.problems, *[_ASK_ABOUT_AC] * found.asks_about_ac)
    return found


def _print_table(combatants: list[dict[str, Any]]) -> None:
    """A note is too long for a row, and only `--json` has it."""
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    from overbear_server.files.rosters.writing import as_text

    names = list(dict.fromkeys(name for combatant in combatants for name in combatant if name != "note"))
    table = Table(*names, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for combatant in combatants:
        table.add_row(*(Text(printable(as_text(name, combatant.get(name)))) for name in names))
    # A figure cut short would mislead, so a narrow terminal wraps the lines instead.
    Console(width=10_000).print(table)
