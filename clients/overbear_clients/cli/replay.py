"""`overbear replay`: reads a fight back in the terminal."""

import io
from collections.abc import Iterator
from typing import IO, TYPE_CHECKING, Annotated

import typer

from overbear_clients.cli.failure import Failure
from overbear_clients.cli.log_source import Source, open_log
from overbear_clients.terminal.text import printable
from overbear_domain.words import counted

if TYPE_CHECKING:
    from rich.text import Text

    from overbear_domain.analysis.report.moments import Moment
    from overbear_domain.analysis.report.totals import Report
    from overbear_domain.fight.projection.updates import Update


def replay(
    source: Source,
    only_round: Annotated[int | None, typer.Option("--round", min=0, help="Only this round.")] = None,
    fight: Annotated[
        int | None, typer.Option(min=1, help="Of a campaign: the fight with this number.")
    ] = None,
) -> None:
    """Read a fight back, commit by commit, and then its report. It is audited on the way."""
    from rich.console import Console

    from overbear_domain.analysis.audit.auditor import Auditor
    from overbear_domain.analysis.audit.campaign_log import is_campaign_log
    from overbear_domain.analysis.report.moments import moments
    from overbear_domain.analysis.report.struck import without_struck_talk
    from overbear_domain.analysis.report.totals import report_on

    updates: list[Update] = []
    with open_log(source) as (file, _):
        if is_campaign_log(file):
            file = _fight_of_campaign(file, fight)
        elif fight is not None:
            raise Failure("--fight picks one of a campaign's fights, and this is a single one.")
        verdict = Auditor(on_update=updates.append).audit(file)
    console = Console(highlight=False, soft_wrap=True)
    try:
        told = without_struck_talk(updates)
        chosen = [moment for moment in moments(told) if only_round in (None, moment.round)]
        summary = report_on(updates) if only_round is None and not verdict.fault else None
    except (LookupError, TypeError, ValueError, AttributeError, ArithmeticError):
        raise Failure("What this copy shows of the fight is not a view that Overbear made.") from None
    for moment in chosen:
        for line in _story(moment, width=len(str(len(updates)))):
            console.print(line)
    if verdict.fault:
        raise Failure(f"The replay stops here. {verdict.fault}")
    if not chosen:
        raise Failure(f"Nothing happened in round {only_round}.")
    if summary:
        print("", *map(printable, _summary(summary)), sep="\n")


def _fight_of_campaign(file: IO[bytes], number: int | None) -> IO[bytes]:
    """With no number it lists them, and ends the command."""
    from overbear_domain.analysis.audit.campaign_auditor import CampaignAuditor
    from overbear_domain.analysis.audit.campaign_log import parts_of

    verdict = CampaignAuditor().audit(file)
    begun = {each.number: each for each in verdict.fights if each.number}
    if not begun:
        raise Failure(verdict.fault or f"No fight of {verdict.name} has begun yet.")
    if number is None:
        for each in begun.values():
            print(printable(f"Fight {each.number}, {each.name}" if each.result == "sound" else str(each)))
        print("That is a whole campaign. Add --fight NUMBER to read one of them back.")
        raise typer.Exit
    if number not in begun:
        raise Failure(f"This copy of {verdict.name} has no fight {number}. Its latest is {max(begun)}.")
    if (chosen := begun[number]).result != "sound":
        raise Failure(str(chosen))
    file.seek(0)
    return io.BytesIO(next(log for id, log in parts_of(file) if id == chosen.fight))


def _story(moment: "Moment", width: int) -> Iterator["Text"]:
    from msgspec import to_builtins
    from rich.text import Text

    from overbear_clients.terminal.story import tell

    margin = str(moment.update.seq)
    for event in to_builtins(moment.update.events):
        for line in tell(event):
            if moment.undone:
                line.stylize("strike")
                line.append(" (undone)", "yellow")
            yield Text.assemble((f"{margin:>{width}}  ", "dim"), line)
            margin = ""


def _summary(report: "Report") -> Iterator[str]:
    if report.declared is not None:
        yield f"The GM declared {report.declared.words}."
    elif report.victor is not None:
        yield f"Victory for {report.victor} in round {report.round}."
    for each in report.combatants:
        side = each.side if each.removed is None else f"{each.side}, removed"
        yield f"{each.name} ({side}) dealt {each.dealt} and took {each.taken}. {each.luck.words}"
    if report.undone_rolls:
        yield f"These figures leave out {counted(report.undone_rolls, 'undone roll')}."
