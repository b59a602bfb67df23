"""The audit of a whole campaign: its own log, each of its fights', and what ties them together."""

import io
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import IO, Literal

import msgspec

from overbear_domain.analysis.audit.auditor import Auditor, making_sense
from overbear_domain.analysis.audit.campaign_checker import CampaignChecker, Listed
from overbear_domain.analysis.audit.campaign_log import parts_of
from overbear_domain.analysis.audit.evidence import Evidence, bearing_on, ends_of_shares
from overbear_domain.analysis.audit.pictures import ALTERED, PictureChecker, PictureLine
from overbear_domain.analysis.audit.reading import read_lines
from overbear_domain.analysis.audit.verdict import (
    Fault,
    Finding,
    FromLaterRelease,
    Receipt,
    Unreadable,
    Verdict,
    summary_of,
)
from overbear_domain.log.hash_chain import Damaged, NeedsLaterRelease
from overbear_domain.timeline import Timeline
from overbear_domain.values import Message, Value


class FightResult(Value):
    fight: str
    number: int
    """0 for one that has not begun."""
    name: str
    result: Literal["sound", "not sound", "missing"]
    detail: str
    verdict: Verdict | None = None

    def __str__(self) -> str:
        return f"{f'Fight {self.number}' if self.number else 'Prepared'}, {self.name}: {self.detail}"


class CampaignVerdict(Value):
    campaign: str
    name: str
    copy: str
    commits: int
    head: str
    fault: str | None
    """The first, of the campaign's own log or of a fight's."""
    summary: str
    proved: tuple[str, ...] = ()
    not_proved: tuple[str, ...] = ()
    worth_a_look: tuple[str, ...] = ()
    fights: tuple[FightResult, ...] = ()


class CampaignExhibits(Value):
    """What a campaign's file is held against."""

    receipts: Sequence[Receipt] = ()
    """Of the campaign, or of any of its fights."""
    evidence: Sequence[Evidence] = ()
    """Each must be of the campaign, or of one of its fights."""
    recall: Callable[[str], Sequence[Evidence]] | None = None
    """Gives whatever this device has kept of a campaign or a fight, by its id."""
    current: str | None = None
    """The id in its link, if the file has just come from its server."""
    now: int | None = None


class CampaignAuditor:
    """Audits one file."""

    checker: CampaignChecker
    """Once its header has been read."""

    def __init__(
        self,
        exhibits: CampaignExhibits | None = None,
        on_fight: Callable[[str, Timeline], object] = lambda *_: None,
        on_picture: Callable[[str | None, PictureLine], object] = lambda *_: None,
    ) -> None:
        """`on_fight` hears each sound fight of a GM's copy, and `on_picture` each picture, with its fight."""
        self._exhibits = exhibits or CampaignExhibits()
        self._on_fight, self._on_picture = on_fight, on_picture
        self._unused = {each.fight for each in self._exhibits.evidence}
        self._seen_beyond = 0
        self._uncompared: list[int] = []
        """The finished fights whose logs hold no result to compare."""

    def audit(self, file: IO[bytes]) -> CampaignVerdict:
        """Raises `Unreadable`."""
        self._receipts = _by_log(self._exhibits.receipts, file)
        parts = parts_of(file)
        try:
            self._follow_own_log(next(parts, (None, b""))[1])
        except Damaged as damage:
            fault = f"In the campaign's own log: {Fault(damage.seq, damage.problem)}"
            return CampaignVerdict("", "", "", 0, "", fault, f"NOT SOUND. {fault}")
        except NeedsLaterRelease as later:
            raise FromLaterRelease(later) from None
        verdict = self._verdict(
            sorted(self._judge_fights(parts), key=lambda each: (not each.number, each.number))
        )
        if self._unused and not verdict.fault:
            raise Unreadable("The evidence is of neither this campaign nor any of its fights.")
        return verdict

    def _evidence_for(self, log: bytes, current: str | None = None) -> list[Evidence]:
        given, recall = self._exhibits.evidence, self._exhibits.recall
        if not (given or recall):
            return []
        ids = {*ends_of_shares(io.BytesIO(log)), *([current] if current else [])}
        self._unused -= ids
        recalled = [each for id in ids for each in recall(id)] if recall else []
        return [*(each for each in given if each.fight in ids), *recalled]

    def _follow_own_log(self, log: bytes) -> None:
        exhibits = self._exhibits
        evidence = self._evidence_for(log, exhibits.current)
        bearing = bearing_on(io.BytesIO(log), evidence, exhibits.current is not None)
        self._seen_beyond = bearing.seen_beyond
        pictures = PictureChecker(lambda picture: self._on_picture(None, picture))
        lines = read_lines(io.BytesIO(log), pictures.follow)
        receipts = [*self._receipts[None], *bearing.receipts]
        checker = self.checker = CampaignChecker(next(lines), receipts, exhibits.now)
        for line in lines:
            with making_sense(checker.chain.seq + 1):
                checker.follow(line)
        checker.chain.end()
        if not pictures.are_all_sound:
            raise Damaged(checker.chain.seq, ALTERED)
        with making_sense(checker.chain.seq):
            self._name = msgspec.convert(checker.shown["name"], str)
        self._listed = dict(checker.history)
        for id, each in checker.timeline.campaign.fights.items():
            self._listed.setdefault(id, Listed(0, each.name, "prepared"))

    def _judge_fights(self, parts: Iterator[tuple[str | None, bytes]]) -> Iterator[FightResult]:
        awaited = dict(self._listed)
        for id, log in parts:
            if id is None or id not in awaited:
                raise Unreadable("It holds a fight twice, or one that is not its campaign's.")
            yield self._judge_fight(id, awaited.pop(id), log)
        for id, listed in awaited.items():
            if listed.number and listed.status != "abandoned":
                yield FightResult(id, listed.number, listed.name, "missing", "It was deleted or left out.")

    def _judge_fight(self, id: str, listed: Listed, log: bytes) -> FightResult:
        pin, checker = listed.head, self.checker
        # The campaign's word on a fight is worth only as much as the receipt that covers that word.
        is_covered = pin and checker.chain.covers(checker.pinned_in[pin.hash])
        receipts = [Receipt(pin.hash, pin.seq)] if pin and is_covered else []
        try:
            auditor = Auditor(
                receipts + self._receipts[id],
                evidence=self._evidence_for(log),
                now=self._exhibits.now,
                on_picture=lambda each: self._on_picture(id, each),
            )
            verdict, hash, views = auditor.audit_with_moment(io.BytesIO(log), pin.seq if pin else 0)
        except FromLaterRelease:
            raise
        except Unreadable as error:
            return FightResult(id, listed.number, listed.name, "not sound", f"It cannot be read. {error}")
        fault = str(verdict.fault) if verdict.fault else self._ending_fault(listed, hash, views.public)
        if fault is None and checker.header.copy == "gm":
            if verdict.copy != "gm":
                fault = "It is not the GM's copy, as the campaign's is."
            elif (fault := checker.crossing_fault(listed.number, auditor.timeline)) is None:
                self._on_fight(id, auditor.timeline)
        result: Literal["sound", "not sound"] = "not sound" if fault else "sound"
        return FightResult(id, listed.number, listed.name, result, fault or verdict.summary, verdict)

    def _ending_fault(self, listed: Listed, hash: str | None, view: Message | None) -> str | None:
        """The hash and the spectators' view are the fight's, at the commit that the campaign pins."""
        if listed.head is None:
            return None
        if hash != listed.head.hash:
            return "It is not the fight that the campaign pinned: it was rewritten, cut short or swapped."
        if view is None:
            self._uncompared.append(listed.number)
            return None
        shown = tuple(view.get(name) for name in ("status", "round", "victor", "declared"))
        if shown != ("finished", listed.rounds, listed.victor, listed.declared):
            return "The campaign gives it another result than its own log shows."
        return None

    def _verdict(self, fights: list[FightResult]) -> CampaignVerdict:
        header, chain = self.checker.header, self.checker.chain
        fault = next((str(each) for each in fights if each.result != "sound"), None)
        findings = [chain.chain_finding(), chain.receipt_finding(), *self._findings()]
        looks = self._worth_a_look()
        things = len(looks) + sum(len(each.verdict.worth_a_look) for each in fights if each.verdict)
        return CampaignVerdict(
            header.campaign,
            self._name,
            header.copy,
            chain.seq,
            chain.hash,
            fault,
            f"NOT SOUND. {fault}" if fault else summary_of(None, things),
            () if fault else tuple(line for each in findings for line in each.proved),
            () if fault else tuple(line for each in findings for line in each.not_proved + each.beyond),
            looks,
            tuple(fights),
        )

    def _findings(self) -> Iterator[Finding]:
        if pinned := sum(each.head is not None for each in self._listed.values()):
            here = f"Each finished fight is here, and is the one that the campaign pinned: {pinned} in all."
            yield Finding("chain", (here,))
        if pinned > len(self._uncompared):
            others = "other " if self._uncompared else ""
            yield Finding(
                "replay", (f"Each {others}result in its history is the one that the fight's log shows.",)
            )
        for number in self._uncompared:
            lack = f"That fight {number} ended as listed. Overbear's first release did not record the board."
            yield Finding("replay", not_proved=(lack,))
        if self.checker.header.copy == "gm":
            proved = "Each party went in as the campaign had it, and came home as its fight left it."
            yield Finding("rules", (proved,))
        else:
            lack = "That each party went in and came home unchanged, and that its records add up."
            yield Finding("rules", not_proved=(f"{lack} That takes the GM's copy.",))

    def _worth_a_look(self) -> tuple[str, ...]:
        looks = [
            f"Fight {each.number}, {each.name}, {'was abandoned' if each.counts else 'did not count'}."
            for each in sorted(self._listed.values(), key=lambda each: each.number)
            if each.status == "abandoned" or not each.counts
        ]
        if seen := self._seen_beyond:
            looks.append(f"This device saw the campaign go on to commit {seen}, which this copy leaves out.")
        return (*looks, *self.checker.new_devices)


def _by_log(receipts: Sequence[Receipt], file: IO[bytes]) -> defaultdict[str | None, list[Receipt]]:
    """Each under the fight that claims to hold it, which must then bear it out, or else under None.

    It rewinds the file.
    """
    claims: dict[Receipt, str | None] = dict.fromkeys(receipts)
    for id, log in parts_of(file) if receipts else ():
        claims |= {each: id for each in receipts if id and f'"hash":"{each.hash}"'.encode() in log}
    file.seek(0)
    by_log: defaultdict[str | None, list[Receipt]] = defaultdict(list)
    for receipt, id in claims.items():
        by_log[id].append(receipt)
    return by_log
