"""What a player's device keeps of a fight, to hold against its log later."""

import sys
from collections.abc import Sequence
from typing import IO, Literal, Self

import msgspec

from overbear_domain.analysis.audit.reading import read_lines
from overbear_domain.analysis.audit.verdict import Receipt, Unreadable
from overbear_domain.log.witnessing import Answer

LARGEST_FILE = 64 * 2**20


class Evidence(msgspec.Struct, frozen=True, kw_only=True):
    evidence: Literal["overbear"]
    fight: str
    """The id in its link, which after an import is not the one in its log's header."""
    receipts: tuple[Receipt, ...] = ()
    answers: tuple[Answer, ...] = ()

    @classmethod
    def read(cls, content: bytes) -> Self:
        """Raises `Unreadable`."""
        if len(content) > LARGEST_FILE:
            raise Unreadable(f"It is over {LARGEST_FILE // 2**20} MiB, which no evidence is.")
        try:
            return msgspec.json.decode(content.decode("utf-8-sig"), type=cls)
        except (msgspec.DecodeError, UnicodeError):
            raise Unreadable("It is not the evidence that Overbear's audit page saves.") from None


class Bearing(msgspec.Struct):
    """The part of the evidence that a log must bear out."""

    receipts: list[Receipt] = []
    answers: list[Answer] = []
    seen_beyond: int = 0
    """The latest commit in the rest, or 0."""


def bearing_on(file: IO[bytes], evidence: Sequence[Evidence], is_current: bool) -> Bearing:
    """Raises `Unreadable`.

    An import shares its origin's history only up to the import. And unless the log `is_current`, it may
    simply be older than the evidence.
    """
    bearing, ends = Bearing(), ends_of_shares(file) if evidence else {}
    for each in evidence:
        is_of_an_origin = each.fight in list(ends)[:-1]
        # A server that gives another fight's log under this one's link is held to the evidence all the same.
        if is_current and not is_of_an_origin:
            end = sys.maxsize
        elif (end := ends.get(each.fight, -1)) < 0:
            raise Unreadable("The evidence is of another fight.")
        bearing.receipts += [receipt for receipt in each.receipts if (receipt.seq or 0) <= end]
        bearing.answers += [answer for answer in each.answers if answer.seq <= end + (not is_of_an_origin)]
        beyond = [receipt.seq for receipt in each.receipts if receipt.seq and receipt.seq > end]
        bearing.seen_beyond = max([bearing.seen_beyond, *beyond])
    return bearing


def ends_of_shares(file: IO[bytes]) -> dict[str, int]:
    """Each id that the log has gone by, with the last commit made under it. It rewinds the file."""
    ends: dict[str, int] = {}
    fight = ""
    for seq, line in enumerate(read_lines(file)):
        match line:
            case {"log": "overbear", "fight": str(id)} | {"log": "overbear-campaign", "campaign": str(id)}:
                fight = id
            case {"open": {"told": [{"type": "Rechained" | "Imported", "to": str(id)}, *_]}}:
                fight = id
        ends[fight] = seq
    file.seek(0)
    return ends
