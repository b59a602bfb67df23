"""What a player's device keeps of a fight, to hold against its log later."""

from typing import IO, Literal, Self

import msgspec
from msgspec.structs import replace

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

    def bearing_on(self, file: IO[bytes], is_current: bool) -> "tuple[Evidence, int]":
        """The part that this log must bear out, and the latest commit in the rest, or 0. Raises `Unreadable`.

        An import shares its origin's history only up to the import. And unless the log `is_current`, it may
        simply be older than the evidence.
        """
        ends = ends_of_shares(file)
        # A server that gives another fight's log under this one's link is held to the evidence all the same.
        if is_current and self.fight not in list(ends)[:-1]:
            return self, 0
        if self.fight not in ends:
            raise Unreadable("The evidence is of another fight.")
        end = ends[self.fight]
        receipts = tuple(each for each in self.receipts if (each.seq or 0) <= end)
        last_answer = end + 1 if self.fight == list(ends)[-1] else end
        answers = tuple(each for each in self.answers if each.seq <= last_answer)
        seen = max((each.seq or 0 for each in self.receipts), default=0)
        return replace(self, receipts=receipts, answers=answers), seen if seen > end else 0


def ends_of_shares(file: IO[bytes]) -> dict[str, int]:
    """Each id that the log has gone by, with the last commit made under it. It rewinds the file."""
    ends: dict[str, int] = {}
    fight = ""
    for seq, line in enumerate(read_lines(file)):
        match line:
            case {"log": "overbear", "fight": str(id)}:
                fight = id
            case {"open": {"told": [{"type": "Rechained", "to": str(id)}, *_]}}:
                fight = id
        ends[fight] = seq
    file.seek(0)
    return ends
