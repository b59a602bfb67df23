"""What an audit finds."""

import re
from typing import Literal, Self

from overbear_domain.log.hash_chain import NeedsLaterRelease
from overbear_domain.values import Value

HEADER = 0
"""Stands for the header line where a `seq` is wanted."""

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


class Check(Value):
    name: Literal["chain", "open dice", "secret dice", "rules", "receipt"]
    result: Literal["holds", "partly", "not checked"]
    detail: str


Kind = Literal["typed dice", "GM edit", "undo", "extra draw", "new chain"]


class Remark(Value):
    """Something that is allowed, and that a fair table will want to know of."""

    kind: Kind
    seq: int
    time: int
    who: str
    text: str
    round: int


class Verdict(Value):
    fight: str
    rules: str
    copy: str
    commits: int
    """How many were found sound before the audit ended."""
    head: str
    fault: Fault | None
    checks: tuple[Check, ...]
    """Empty after a fault."""
    notes: tuple[str, ...]
    remarks: tuple[Remark, ...]
