"""`overbear simulate`: bots fight a roster out many times, with no server."""

import asyncio
import json
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Annotated

import typer

from overbear_clients.cli.progress import progress_bar
from overbear_clients.cli.roster import Encoding, RosterFile, Sheet, load_roster
from overbear_clients.client.forecast import play_out
from overbear_clients.terminal.text import printable

if TYPE_CHECKING:
    from overbear_domain.analysis.summary import Summary


def simulate(
    roster: RosterFile,
    rules: Annotated[str, typer.Option(help="The rule set; `overbear rules` lists them.")],
    fights: Annotated[int, typer.Option(min=1, max=10_000_000, help="How many times to fight.")] = 1000,
    seconds: Annotated[float | None, typer.Option(help="Stop with the fights played by then.")] = None,
    cores: Annotated[int | None, typer.Option(help="How many to use.", show_default="all")] = None,
    seed: Annotated[int | None, typer.Option(help="The same seed gives the same result.")] = None,
    options: Annotated[Path | None, typer.Option(help="A TOML file of house rules.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the result as JSON.")] = False,
    sheet: Sheet = None,
    encoding: Encoding = None,
) -> None:
    """Have bots fight it out many times, and report how often each side wins."""
    from msgspec import to_builtins

    from overbear_domain.analysis import simulation
    from overbear_domain.rulesets.registry import rule_set
    from overbear_server.files.house_rules import read_house_rules

    chosen = rule_set(rules)
    seed = Random().randrange(1_000_000) if seed is None else seed
    found = load_roster(roster, rules, Random(seed), sheet=sheet, encoding=encoding)
    house_rules = read_house_rules(options.read_bytes()) if options else None
    fight = simulation.muster(chosen, found.combatants, house_rules)
    ids = list(fight.game.combatants)
    hit_dice = {ids[place]: dice for place, dice in found.hit_dice.items()}
    with progress_bar(counting=True) as progress:
        task = progress.add_task("Fighting", total=fights)

        def show(so_far: "Summary") -> None:
            progress.update(task, completed=so_far.fights, description=f"Fighting, ±{so_far.margin:.1%}")

        summary = asyncio.run(play_out(fight, fights, seed, seconds, cores, show, hit_dice))
    if as_json:
        print(json.dumps(to_builtins(summary), indent=2))
    elif not summary.fights:
        print("No fight ended in that time. Allow more --seconds.")
    else:
        _print_summary(summary)


def _print_summary(summary: "Summary") -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    from overbear_domain.analysis.simulation import LAST_ROUND
    from overbear_domain.words import counted

    figures = (Column(heading, justify="right") for heading in ("Wins", "Share", "95% interval"))
    table = Table("Side", *figures, box=box.SIMPLE_HEAD, pad_edge=False)
    for side, won in summary.sides.items():
        table.add_row(
            Text(printable(side)), f"{won.wins:,}", f"{won.share:.1%}", f"{won.low:.1%} to {won.high:.1%}"
        )
    print(f"{counted(summary.fights, 'fight')} under {summary.rules}, with seed {summary.seed}.")
    Console().print(table)
    rounds = summary.rounds
    print(f"Rounds: mean {rounds.mean:.1f}, median {rounds.median:g}, from {rounds.least} to {rounds.most}.")
    if summary.undecided:
        print(f"Undecided after {LAST_ROUND} rounds: {summary.undecided:,}.")
