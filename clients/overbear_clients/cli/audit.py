"""`overbear audit`: checks a fight's log without trusting the server that wrote it."""

import json
from datetime import UTC, datetime
from typing import TYPE_CHECKING, Annotated

import typer

from overbear_clients.cli.failure import Failure
from overbear_clients.cli.log_source import UNREADABLE, Source, audit_source
from overbear_clients.terminal.text import printable

if TYPE_CHECKING:
    from overbear_domain.analysis.audit.verdict import Remark, Verdict

_COPIES = {"gm": "the GM's copy", "published": "a published copy", "public": "a player's or spectator's copy"}
_HEADINGS = {
    "typed dice": "Typed dice",
    "GM edit": "GM edits",
    "undo": "Undos",
    "extra draw": "Extra draws",
    "new chain": "Fresh dice",
}


def audit(
    source: Source,
    receipt: Annotated[
        list[str] | None,
        typer.Option(metavar="SEQ:HASH", help="A commit that you saw, which the log must hold. Repeatable."),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the verdict as JSON.")] = False,
) -> None:
    """Check a fight's hash chain, dice and rules. Exits 0 if sound, 1 at a fault, 2 if unreadable."""
    from msgspec import to_builtins

    from overbear_domain.analysis.audit.auditor import Auditor
    from overbear_domain.analysis.audit.verdict import Receipt

    try:
        receipts = [Receipt.parse(each) for each in receipt or ()]
    except ValueError as error:
        raise Failure(str(error), UNREADABLE) from None
    verdict = audit_source(source, Auditor(receipts))
    if as_json:
        print(json.dumps(to_builtins(verdict), indent=2))
    elif verdict.fault:
        print(printable(f"NOT SOUND. {verdict.fault}"))
    else:
        _print_sound(verdict)
    if verdict.fault:
        raise typer.Exit(1)


def _print_sound(verdict: "Verdict") -> None:
    print(printable(f"Fight {verdict.fight} under {verdict.rules}, from {_COPIES[verdict.copy]}."))
    for kind, heading in _HEADINGS.items():
        remarks = [remark for remark in verdict.remarks if remark.kind == kind]
        print(f"\n{heading}: {len(remarks) or 'none'}")
        for remark in remarks:
            where = f"round {remark.round}" if remark.round else "set-up"
            what = printable(f"{remark.who}: {remark.text}")
            print(f"  {where}, commit {remark.seq}, {_when(remark)}, {what}")
    print()
    for check in verdict.checks:
        name = "History" if check.name == "chain" else check.name.capitalize()
        print(f"{name:<12} {check.result:<12} {check.detail}")
    for note in verdict.notes:
        print(f"Note: {note}")
    print(f"\nSound. A receipt for it: {verdict.commits}:{verdict.head}")


def _when(remark: "Remark") -> str:
    try:
        return f"{datetime.fromtimestamp(remark.time / 1000, UTC):%Y-%m-%d %H:%M:%S} UTC"
    except (ValueError, OverflowError, OSError):
        return "at an impossible time"
