"""`overbear audit`: checks a fight's log without trusting the server that wrote it."""

import json
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from time import time_ns
from typing import IO, TYPE_CHECKING, Annotated

import typer

from overbear_clients import CampaignLink, Link
from overbear_clients.cli.failure import Failure
from overbear_clients.cli.log_source import UNREADABLE, Source, is_link, open_log, reading
from overbear_clients.terminal.text import printable

if TYPE_CHECKING:
    from overbear_domain.analysis.audit.campaign_auditor import CampaignVerdict
    from overbear_domain.analysis.audit.evidence import Evidence
    from overbear_domain.analysis.audit.verdict import Verdict

_COPIES = {
    "gm": "the GM's copy",
    "published": "a copy with everything but others' whispers",
    "public": "a player's or spectator's copy",
}


def audit(
    source: Source,
    receipt: Annotated[
        list[str] | None,
        typer.Option(metavar="SEQ:HASH", help="A commit that you saw, which the log must hold. Repeatable."),
    ] = None,
    evidence: Annotated[
        Path | None,
        typer.Option(help="What a browser saved of it. Without it, what `overbear play` kept here."),
    ] = None,
    origin: Annotated[
        str | None,
        typer.Option(metavar="FILE_OR_LINK", help="The log of the fight that this is a fork or import of."),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the verdict as JSON.")] = False,
) -> None:
    """Say what a log proves and what it does not. Exits 0 if sound, 1 at a fault, 2 if unreadable."""
    from msgspec import to_builtins

    from overbear_clients.terminal.evidence import recall_evidence
    from overbear_domain.analysis.audit.auditor import Auditor
    from overbear_domain.analysis.audit.campaign_auditor import (
        CampaignAuditor,
        CampaignExhibits,
        CampaignVerdict,
    )
    from overbear_domain.analysis.audit.campaign_log import is_campaign_log
    from overbear_domain.analysis.audit.verdict import Receipt

    try:
        receipts = [Receipt.parse(each) for each in receipt or ()]
    except ValueError as error:
        raise Failure(str(error), UNREADABLE) from None
    kept, now = [_given(evidence)] if evidence else [], time_ns() // 1_000_000
    verdict: Verdict | CampaignVerdict
    with open_log(source, origin) as (file, origin_file):
        if not is_campaign_log(file):
            kept = kept or _kept_here(source, file)
            auditor = Auditor(receipts, evidence=kept, is_current=is_link(source), now=now)
            verdict = auditor.audit(file, origin_file)
        elif origin:
            raise Failure("--origin is for one fight, and this is a whole campaign.")
        else:
            current = CampaignLink.parse(source).campaign if is_link(source) else None
            exhibits = CampaignExhibits(receipts, kept, None if kept else recall_evidence, current, now)
            verdict = CampaignAuditor(exhibits).audit(file)
    if as_json:
        print(json.dumps(to_builtins(verdict), indent=2))
    elif isinstance(verdict, CampaignVerdict):
        _print_campaign(verdict)
    elif verdict.fault:
        print(printable(verdict.summary))
    else:
        _print_sound(verdict, kept)
    if verdict.fault:
        raise typer.Exit(1)


def _given(path: Path) -> "Evidence":
    from overbear_domain.analysis.audit.evidence import LARGEST_FILE, Evidence

    with reading(str(path)), path.open("rb") as file:
        return Evidence.read(file.read(LARGEST_FILE + 1))


def _kept_here(source: str, file: IO[bytes]) -> "list[Evidence]":
    """Of each fight that the log has been, as far as those were played on this machine."""
    from overbear_clients.terminal.evidence import recall_evidence
    from overbear_domain.analysis.audit.evidence import ends_of_shares

    ids = [Link.parse(source).fight] if is_link(source) else []
    return [kept for id in {*ids, *ends_of_shares(file)} for kept in recall_evidence(id)]


def _print_sound(verdict: "Verdict", kept: "Sequence[Evidence]") -> None:
    print(printable(f"Fight {verdict.fight} under {verdict.rules}, from {_COPIES[verdict.copy]}."))
    if times := [receipt.time for each in kept for receipt in each.receipts if receipt.time]:
        print(f"It is held against what this device saw. The oldest receipt is of {_when(min(times))}.")
    _print_list("Proved", verdict.proved)
    _print_list("Not proved", verdict.not_proved)
    nothing = "Nothing, in what this copy shows."
    _print_list("Worth a look", verdict.worth_a_look or [nothing])
    for note in verdict.notes:
        print(f"\nNote: {note}")
    print(f"\n{verdict.summary}")
    print(f"A receipt, to hold later copies against: {verdict.commits}:{verdict.head}")


def _print_campaign(verdict: "CampaignVerdict") -> None:
    if verdict.commits:
        print(printable(f"The campaign {verdict.name}, from {_COPIES[verdict.copy]}."))
        _print_list("Fights", [str(each) for each in verdict.fights])
        _print_list("Proved", verdict.proved)
        _print_list("Not proved", verdict.not_proved)
        _print_list("Worth a look", verdict.worth_a_look)
        for each in verdict.fights:
            _print_list(
                printable(f"Worth a look in {each.name}"), each.verdict.worth_a_look if each.verdict else ()
            )
        print()
    print(printable(verdict.summary))
    if not verdict.fault:
        print(f"A receipt, to hold later copies against: {verdict.commits}:{verdict.head}")


def _print_list(heading: str, lines: Sequence[str]) -> None:
    if lines:
        print(f"\n{heading}:", *(f"  - {printable(line)}" for line in lines), sep="\n")


def _when(time: int) -> str:
    with suppress(ValueError, OverflowError, OSError):
        return f"{datetime.fromtimestamp(time / 1000, UTC):%Y-%m-%d at %H:%M} UTC"
    return "an impossible date"
