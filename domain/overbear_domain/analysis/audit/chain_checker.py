"""The hash chain. It works on plain data, so that no key or value escapes the hash."""

from collections import defaultdict
from collections.abc import Sequence

import msgspec

from overbear_domain.analysis.audit.log import LogHeader, sum_of_shown
from overbear_domain.analysis.audit.reading import Garbled
from overbear_domain.analysis.audit.verdict import HEADER, Finding, FromLaterRelease, Receipt
from overbear_domain.fight.model.commit import FORMAT
from overbear_domain.log.hash_chain import Damaged, NeedsLaterRelease, hash_of, seal_of
from overbear_domain.values import Message, quoted
from overbear_domain.words import counted, listed


def read_header(line: Message | Garbled) -> LogHeader:
    if isinstance(line, Garbled):
        raise Damaged(HEADER, line.problem)
    if "prev" in line and "log" not in line:
        raise Damaged(HEADER, "is missing from the first line")
    try:
        header = msgspec.convert(line, LogHeader)
    except msgspec.ValidationError:
        raise Damaged(HEADER, "is malformed") from None
    if header.copy == "public" and not header.shown:
        raise Damaged(HEADER, "announces a public copy with nothing shown")
    return header


class ChainChecker:
    """Follows the chain from the first commit to the head that the header announces."""

    def __init__(self, header: LogHeader, receipts: Sequence[Receipt], now: int | None) -> None:
        self._header = header
        self._awaited: defaultdict[int | None, set[str]] = defaultdict(set)
        """The hashes on the receipts, by their `seq`."""
        for receipt in receipts:
            self._awaited[receipt.seq].add(receipt.hash)
        self._old_enough = {each.hash for each in receipts if not each.is_fresh(now)}
        self._pinned = 0
        self.seq = 0
        self.hash = ""

    def follow(self, line: Message | Garbled) -> Message:
        """The next commit, once its place and its hash hold. Raises `Damaged`."""
        seq = self.seq + 1
        if isinstance(line, Garbled):
            raise Damaged(seq, line.problem)
        if seq == 1:
            self._check_format(line)
        self._check_place(seq, line)
        seal = seal_of(line["closed"]) if "closed" in line else line["seal"]
        if type(seal) is not str or line["hash"] != hash_of(seq, self.hash, line["open"], seal):
            raise Damaged(seq, "was altered after it was recorded")
        if "shown" in line and line["sum"] != sum_of_shown(line["hash"], line["shown"]):
            raise Damaged(seq, "shows something other than what was exported")
        if seq == 1:
            self._check_subject(line)
        self._check_receipts(seq, line["hash"])
        self.seq, self.hash = seq, line["hash"]
        return line

    def _check_receipts(self, seq: int, hash: str) -> None:
        numbered = self._awaited.pop(seq, set())
        if numbered - {hash}:
            cause = "history was rewritten here or earlier, or put back from a backup"
            raise Damaged(seq, f"is not the one on the receipt, so {cause}")
        if numbered or hash in self._awaited[None]:
            self._awaited[None].discard(hash)
            self._pinned = seq if hash in self._old_enough else self._pinned

    def _check_format(self, first: Message) -> None:
        match first:
            case {"open": {"header": {"format": format}}} if format == self._header.format != FORMAT:
                raise FromLaterRelease(NeedsLaterRelease.having(1, f"format {format}"))

    def _check_place(self, seq: int, line: Message) -> None:
        claimed = line.get("seq")
        if self.seq and (claimed, line.get("hash")) == (self.seq, self.hash):
            raise Damaged(self.seq, "is repeated")
        if type(claimed) is not int or claimed != seq:
            stranger = f"commit {quoted(claimed)}" if "seq" in line else "a line with no number"
            raise Damaged(seq, f"is missing or out of order: {stranger} stands in its place")
        parts = self._header.parts(line)
        if missing := parts - line.keys():
            raise Damaged(seq, f"lacks {listed(map(quoted, sorted(missing)))}")
        if extra := line.keys() - parts:
            raise Damaged(seq, f"has {quoted(min(extra))}, which does not belong in this copy")
        if line["prev"] != self.hash:
            raise Damaged(seq, "does not follow the commit before it")

    def _check_subject(self, first: Message) -> None:
        header = self._header
        match first["open"]:
            case {"header": {"fight": header.fight, "format": header.format, "rules": header.rules}}:
                return
        raise Damaged(HEADER, "names another fight, format or rule set than commit 1 does")

    def end(self) -> None:
        """Raises `Damaged` unless the log stops where its header and the receipts say that it may."""
        header, seq = self._header, self.seq
        if seq and header.head == self.hash:
            if header.commits != seq:
                raise Damaged(HEADER, f"announces {counted(header.commits, 'commit')}, and there are {seq}")
        elif header.commits > seq or not seq:
            raise Damaged(seq + 1, f"is missing: the log stops short of the {header.commits} announced")
        elif header.commits < seq:
            raise Damaged(max(header.commits, 0) + 1, "lies past the end that the header announces")
        else:
            raise Damaged(seq, "is not the ending that the header announces")
        if self._awaited.pop(None, None):
            raise Damaged(seq + 1, "is missing, or the log was rewritten: none matches the receipt")
        if later := max(filter(None, self._awaited), default=0):
            raise Damaged(seq + 1, f"is missing: the log stops short of the receipt's commit {later}")

    def chain_finding(self) -> Finding:
        return Finding("chain", (f"The log is in one piece: {counted(self.seq, 'commit')}, with no break.",))

    def receipt_finding(self) -> Finding:
        if not self._pinned:
            lack = (
                "That this is the log that was played. It takes a receipt from that time: "
                "without one, a log that was cut short or made anew would not show."
            )
            return Finding("receipt", not_proved=(lack,))
        proved = f"Up to commit {self._pinned}, nothing has been rewritten since the receipt was taken."
        rest = f"That what follows commit {self._pinned} is what was played. No receipt covers it."
        return Finding("receipt", (proved,), beyond=(rest,) if self._pinned < self.seq else ())
