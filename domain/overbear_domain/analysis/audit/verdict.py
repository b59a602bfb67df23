"""What an audit finds."""

import re
from typing import Literal, Self

from overbear_domain.fight.model.commands import Origin
from overbear_domain.log.hash_chain import NeedsLaterRelease
from overbear_domain.values import Value
from overbear_domain.words import counted

HEADER = 0
"""Stands for the header line where a `seq` is wanted."""

_FRESH_MS = 5 * 60_000
_RECEIPT = re.compile(r"(?:(?P<seq>[1-9][0-9]{0,8})[: ])?(?P<hash>[0-9a-f]{64})")


class Unreadable(Exception):
    """The file is no log, or not one that this release can judge."""


class FromLaterRelease(Unreadable):
    """A log that this release cannot judge, and a later one may."""

    def __init__(self, cause: NeedsLaterRelease) -> None:
        super().__init__(f"It needs a later release of Overbear. {cause}")


class Receipt(Value):
    """A commit's hash, as somebody saw it at the time."""

    hash: str
    seq: int | None = None
    time: int | None = None
    """When it was taken, if that is known."""

    def is_fresh(self, now: int | None) -> bool:
        """One that was taken just now can fail a log, and proves nothing of it."""
        return now is not None and self.time is not None and now - self.time < _FRESH_MS

    @classmethod
    def parse(cls, text: str) -> Self:
        if not (found := _RECEIPT.fullmatch(text.strip().lower())):
            raise ValueError("A receipt is SEQ:HASH or the hash alone, which has 64 hexadecimal digits.")
        return cls(found["hash"], int(found["seq"]) if found["seq"] else None)


class Fault(Value):
    seq: int
    problem: str
    where: str = ""
    """A sentence that names the round, the combatant and the roll."""

    def __str__(self) -> str:
        subject = "The header" if self.seq == HEADER else f"Commit {self.seq}"
        return f"{self.where} {subject} {self.problem}.".lstrip()


CheckName = Literal[
    "chain", "receipt", "replay", "sums", "open dice", "witnesses", "secret dice", "sealed", "rules", "origin"
]
Result = Literal["holds", "partly", "not checked"]


class Check(Value):
    name: CheckName
    result: Result
    detail: str


class Finding(Value):
    """What one check came to, in a player's words."""

    name: CheckName
    proved: tuple[str, ...] = ()
    not_proved: tuple[str, ...] = ()
    """Each begins "That", or "What"."""
    beyond: tuple[str, ...] = ()
    """Also not proved, but no part of what this check is for."""

    @property
    def is_moot(self) -> bool:
        """The checks of the dice are listed even where none were rolled."""
        return not (self.proved or self.not_proved or self.name in ("open dice", "secret dice"))

    def check(self) -> Check:
        result: Result = "holds" if not self.not_proved else "partly" if self.proved else "not checked"
        lacks = (f"Not proved: {each[0].lower()}{each[1:]}" for each in self.not_proved + self.beyond)
        return Check(self.name, result, " ".join([*self.proved, *lacks]) or "None were rolled.")


Kind = Literal[
    "typed dice",
    "GM edit",
    "undo",
    "extra draw",
    "new chain",
    "fork",
    "new device",
    "modifier",
    "witness",
    "left out",
    "declared result",
]


class Remark(Value):
    """Something that is allowed, and that a fair table will want to know of."""

    kind: Kind
    seq: int
    time: int
    who: str
    text: str
    round: int


class Notice(Value):
    """One line of what deserves a look. It may stand for several remarks."""

    seq: int
    text: str
    remarks: tuple[Remark, ...]

    @classmethod
    def of(cls, *remarks: Remark, text: str = "") -> Self:
        first = remarks[0]
        when = f"Round {first.round}" if first.round else "Set-up"
        return cls(first.seq, f"{when}: {text or first.text}", remarks)


class OpenRoll(Value):
    """A commit in which the server rolled in the open, and the names of its witnesses."""

    seq: int
    witnesses: tuple[str, ...]
    unheard: tuple[str, ...]


class Verdict(Value):
    fight: str
    rules: str
    copy: str
    commits: int
    """How many were found sound before the audit ended."""
    head: str
    fault: Fault | None
    summary: str
    checks: tuple[Check, ...] = ()
    """Empty after a fault, as are the next two."""
    proved: tuple[str, ...] = ()
    not_proved: tuple[str, ...] = ()
    worth_a_look: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    remarks: tuple[Remark, ...] = ()
    sealed: int = 0
    """How many commits the reader was told nothing of."""
    origin: Origin | None = None
    rolls: tuple[OpenRoll, ...] = ()


def summary_of(fault: Fault | None, notices: int) -> str:
    if fault:
        return f"NOT SOUND. {fault}"
    deserve = f", and {counted(notices, 'thing deserves', 'things deserve')} a look" if notices else ""
    return f"Sound as far as this copy can show{deserve}."
