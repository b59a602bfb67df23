"""The `overbear` command. Each subcommand has a module, and imports what is slow to load only when run."""

import io
import sys
from typing import Annotated

import typer

from overbear_clients import Disconnected, Refused
from overbear_clients.cli import (
    audit,
    backup,
    export,
    importing,
    link,
    play,
    replay,
    roster,
    rules,
    serve,
    simulate,
)
from overbear_clients.cli.failure import Failure, describe_os_error, report

app = typer.Typer(
    name="overbear",
    help="Run, play, watch and audit fights of overbearing, wrestling and shoving.",
    no_args_is_help=True,
    add_completion=False,
    # A decorated traceback would print local variables, and with them keys and tokens.
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command()(serve.serve)
app.command()(link.link)
app.command("import")(importing.import_fight)
app.command()(play.play)
app.command()(play.watch)
app.command()(replay.replay)
app.command()(export.export)
app.command()(audit.audit)
app.command()(roster.roster)
app.command()(rules.rules)
app.command()(simulate.simulate)
app.command()(backup.backup)
app.command()(backup.restore)


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"overbear {version('overbear')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    pass


def main() -> None:
    """Run the command line. What a user can mend ends in one line, not a traceback."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A name that the terminal's encoding lacks must not stop the command.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        app(prog_name="overbear")
    except Failure as failure:
        report(str(failure))
        sys.exit(failure.exit_code)
    except (Refused, Disconnected) as error:
        report(str(error))
        sys.exit(1)
    except OSError as error:
        report(describe_os_error(error))
        sys.exit(1)
