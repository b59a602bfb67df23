"""The audit of a whole campaign: its own log, each of its fights', and what ties them together."""

import io
from collections.abc import Callable, Iterator, Sequence
from typing import IO, Literal

from overbear_domain.analysis.audit.auditor import Auditor, making_sense
from overbear_domain.analysis.audit.campaign_checker import CampaignChecker
from overbear_domain.analysis.audit.campaign_log import parts_of
from overbear_domain.analysis.audit.pictures import ALTERED, PictureChecker, PictureLine
from overbear_domain.analysis.audit.reading import read_lines
from overbear_domain.analysis.audit.verdict import Fault, FromLaterRelease, Receipt, Unreadable, Verdict
from overbear_domain.log.hash_chain import Damaged, NeedsLaterRelease
from overbear_domain.timeline import Timeline
from overbear_domain.values import Message, Value
from overbear_domain.words import counted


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


class CampaignAuditor:
    """Audits one file."""

    checker: CampaignChecker
    """Once its header has been read."""

    def __init__(
        self,
        receipts: Sequence[Receipt] = (),
        on_fight: Callable[[str, Timeline], object] = lambda *_: None,
        on_picture: Callable[[str | None, PictureLine], object] = lambda *_: None,
    ) -> None:
        """`on_fight` hears each sound fight of a GM's copy, and `on_picture` each picture, with its fight."""
        self._receipts, self._on_fight, self._on_picture = receipts, on_fight, on_picture

    def audit(self, file: IO[bytes]) -> CampaignVerdict:
        """Raises `Unreadable`."""
        parts = parts_of(file)
        try:
            self._follow_own_log(next(parts, (None, b""))[1])
        except Damaged as damage:
            fault = f"In the campaign's own log: {Fault(damage.seq, damage.problem)}"
            return CampaignVerdict("", "", "", 0, "", fault, f"NOT SOUND. {fault}")
        except NeedsLaterRelease as later:
            raise FromLaterRelease(later) from None
        return self._verdict(
            sorted(self._judge_fights(parts), key=lambda each: (not each.number, each.number))
        )

    def _follow_own_log(self, log: bytes) -> None:
        pictures = PictureChecker(lambda picture: self._on_picture(None, picture))
        lines = read_lines(io.BytesIO(log), pictures.follow)
        checker = self.checker = CampaignChecker(next(lines), self._receipts)
        for line in lines:
            with making_sense(checker.chain.seq + 1):
                checker.follow(line)
        checker.chain.end()
        if not pictures.are_all_sound:
            raise Damaged(checker.chain.seq, ALTERED)
        with making_sense(checker.chain.seq):
            self._name = str(checker.shown["name"])
            self._listed = {id: _Listed.of(each) for id, each in checker.shown["fights"].items()}
        for id, each in checker.timeline.campaign.fights.items():
            self._listed.setdefault(id, _Listed(0, each.name, "prepared", None, True))

    def _judge_fights(self, parts: Iterator[tuple[str | None, bytes]]) -> Iterator[FightResult]:
        awaited = dict(self._listed)
        for id, log in parts:
            if id is None or id not in awaited:
                raise Unreadable("It holds a fight twice, or one that is not its campaign's.")
            yield self._judge_fight(id, awaited.pop(id), log)
        for id, listed in awaited.items():
            if listed.status in ("playing", "finished"):
                yield FightResult(id, listed.number, listed.name, "missing", "It was deleted or left out.")

    def _judge_fight(self, id: str, listed: "_Listed", log: bytes) -> FightResult:
        auditor = Auditor(
            [listed.pin] if listed.pin else [], on_picture=lambda each: self._on_picture(id, each)
        )
        try:
            verdict = auditor.audit(io.BytesIO(log))
        except FromLaterRelease:
            raise
        except Unreadable as error:
            return FightResult(id, listed.number, listed.name, "not sound", f"It cannot be read. {error}")
        fault = str(verdict.fault) if verdict.fault else None
        if fault is None and self.checker.header.copy == "gm":
            if verdict.copy != "gm":
                fault = "It is not the GM's copy, as the campaign's is."
            elif (fault := self.checker.crossing_fault(listed.number, auditor.timeline)) is None:
                self._on_fight(id, auditor.timeline)
        result: Literal["sound", "not sound"] = "not sound" if fault else "sound"
        return FightResult(id, listed.number, listed.name, result, fault or verdict.summary, verdict)

    def _verdict(self, fights: list[FightResult]) -> CampaignVerdict:
        header, chain = self.checker.header, self.checker.chain
        fault = next((str(each) for each in fights if each.result != "sound"), None)
        findings = chain.chain_finding(), chain.receipt_finding()
        proved = [line for each in findings for line in each.proved]
        not_proved = [line for each in findings for line in each.not_proved + each.beyond]
        if pinned := sum(each.pin is not None for each in self._listed.values()):
            proved.append(
                f"Each finished fight is here, and is the one that the campaign pinned: {pinned} in all."
            )
        if header.copy == "gm":
            proved.append("Each party went in as the campaign had it, and came home as its fight left it.")
        else:
            not_proved.append("That each party went in and came home unchanged. That takes the GM's copy.")
        looks = [
            f"Fight {each.number}, {each.name}, {'was abandoned' if each.counts else 'did not count'}."
            for each in self._listed.values()
            if each.status == "abandoned" or not each.counts
        ]
        sound = f"Sound as far as this copy can show, with {counted(len(fights), 'fight')}."
        return CampaignVerdict(
            header.campaign,
            self._name,
            header.copy,
            chain.seq,
            chain.hash,
            fault,
            f"NOT SOUND. {fault}" if fault else sound,
            () if fault else tuple(proved),
            () if fault else tuple(not_proved),
            (*looks, *self.checker.new_devices),
            tuple(fights),
        )


class _Listed(Value):
    """A fight as the campaign's history has it."""

    number: int
    name: str
    status: str
    pin: Receipt | None
    counts: bool

    @classmethod
    def of(cls, shown: Message) -> "_Listed":
        head = shown["head"] if shown["status"] == "finished" else None
        pin = Receipt(str(head["hash"]), int(head["seq"])) if head else None
        return cls(int(shown["number"]), str(shown["name"]), shown["status"], pin, shown.get("counts", True))
