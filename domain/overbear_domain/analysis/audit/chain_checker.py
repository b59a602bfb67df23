"""The hash chain. It works on plain data, so that no key or value escapes the hash."""

from collections.abc import Sequence

import msgspec

from overbear_domain.analysis.audit.log import LogHeader, sum_of_shown
from overbear_domain.analysis.audit.reading import Garbled
from overbear_domain.analysis.audit.verdict import HEADER, Check, FromLaterRelease, Receipt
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

    def __init__(self, header: LogHeader, receipts: Sequence[Receipt]) -> None:
        self._header = header
        self._receipts = receipts
        self._awaited = list(receipts)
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
        if any(receipt.seq == seq and receipt.hash != line["hash"] for receipt in self._awaited):
            raise Damaged(seq, "is not the one on the receipt, so history was rewritten here or earlier")
        self._awaited = [
            each for each in self._awaited if each.hash != line["hash"] or each.seq not in (None, seq)
        ]
        self.seq, self.hash = seq, line["hash"]
        return line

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
        for receipt in self._awaited:
            if receipt.seq is None:
                raise Damaged(seq + 1, "is missing, or the log was rewritten: none matches the receipt")
            raise Damaged(seq + 1, f"is missing: the log stops short of the receipt's commit {receipt.seq}")

    def chain_check(self) -> Check:
        detail = f"{counted(self.seq, 'commit')}, each unaltered and following the one before."
        return Check("chain", "holds", detail)

    def receipt_check(self) -> Check:
        if self._receipts:
            return Check("receipt", "holds", "History up to the receipt is as it was seen then.")
        detail = "None was given, so a log that was cut short or made anew, header and all, would not show."
        return Check("receipt", "not checked", detail)
