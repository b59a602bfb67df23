"""What `overbear audit` does with a campaign's file."""

import json
from collections.abc import Sequence
from typing import IO

import typer
from msgspec import to_builtins

from overbear_clients.terminal.text import printable
from overbear_domain.analysis.audit.campaign_auditor import CampaignAuditor, CampaignVerdict
from overbear_domain.analysis.audit.verdict import Receipt


def audit_campaign(file: IO[bytes], receipts: Sequence[Receipt]) -> CampaignVerdict:
    return CampaignAuditor(receipts).audit(file)


def report(verdict: CampaignVerdict, as_json: bool) -> None:
    if as_json:
        print(json.dumps(to_builtins(verdict), indent=2))
    elif not verdict.commits:
        print(printable(verdict.summary))
    else:
        copy = "the GM's copy" if verdict.copy == "gm" else "a player's or spectator's copy"
        print(printable(f"The campaign {verdict.name}, from {copy}."))
        for heading, lines in (
            ("Fights", [str(each) for each in verdict.fights]),
            ("Proved", verdict.proved),
            ("Not proved", verdict.not_proved),
            ("Worth a look", verdict.worth_a_look),
        ):
            if lines:
                print(f"\n{heading}:", *(f"  - {printable(line)}" for line in lines), sep="\n")
        print(f"\n{printable(verdict.summary)}")
        if not verdict.fault:
            print(f"A receipt, to hold later copies against: {verdict.commits}:{verdict.head}")
    if verdict.fault:
        raise typer.Exit(1)
