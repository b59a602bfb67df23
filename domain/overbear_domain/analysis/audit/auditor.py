"""The audit: every check, on one commit after another, up to the first at fault."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import IO

from msgspec.structs import replace

from overbear_domain.analysis.audit.campaign_log import is_campaign_log
from overbear_domain.analysis.audit.chain_checker import ChainChecker, read_header
from overbear_domain.analysis.audit.commit_checker import CommitChecker
from overbear_domain.analysis.audit.dice_checker import FalseDie
from overbear_domain.analysis.audit.evidence import Evidence, bearing_on
from overbear_domain.analysis.audit.locator import Locator
from overbear_domain.analysis.audit.origin_checker import OriginLog, check_origin, unchecked
from overbear_domain.analysis.audit.pictures import ALTERED, PictureChecker, PictureLine
from overbear_domain.analysis.audit.reading import Garbled, read_lines
from overbear_domain.analysis.audit.replay_checker import Views
from overbear_domain.analysis.audit.rules_checker import RulesChecker
from overbear_domain.analysis.audit.verdict import (
    Fault,
    Finding,
    FromLaterRelease,
    Notice,
    Receipt,
    Unreadable,
    Verdict,
    summary_of,
)
from overbear_domain.fight.projection.history import past_updates
from overbear_domain.fight.projection.updates import Update
from overbear_domain.log.hash_chain import Damaged, NeedsLaterRelease, UnusableCommit, why_unusable
from overbear_domain.refusal import Code, Refused, invalid
from overbear_domain.seats import THE_GM
from overbear_domain.timeline import Timeline
from overbear_domain.values import Message


class Auditor:
    """Audits one file. Afterwards it holds the fight, as far as that was sound."""

    def __init__(
        self,
        receipts: Sequence[Receipt] = (),
        on_update: Callable[[Update], object] | None = None,
        evidence: Sequence[Evidence] = (),
        is_current: bool = False,
        now: int | None = None,
        on_picture: Callable[[PictureLine], object] | None = None,
    ) -> None:
        """`on_update` hears each sound commit as the copy's viewer saw it.

        A log that `is_current` has just come from its server, so it must hold all that the evidence has.
        `now` is the time in Unix milliseconds, which tells how old its receipts are.
        """
        self._receipts, self._evidence, self._is_current = receipts, evidence, is_current
        self._on_update, self._now = on_update, now
        self._pictures = PictureChecker(on_picture)
        self._rules = RulesChecker()
        self._locator = Locator()
        self._notices: list[Notice] = []

    @property
    def timeline(self) -> Timeline:
        """The fight in a GM's copy."""
        return self._rules.timeline

    def audit(self, file: IO[bytes], origin: IO[bytes] | None = None) -> Verdict:
        """`origin` is the log of the fight that this one was forked or imported from. Raises `Unreadable`."""
        return self._audit(file, origin, moment=1)[0]

    def audit_with_moment(self, file: IO[bytes], seq: int) -> tuple[Verdict, str | None, Views]:
        """With the hash and the views of that commit, if the log was sound so far. Raises `Unreadable`."""
        verdict, commits = self._audit(file, None, seq)
        return verdict, *(commits.at_moment if commits else (None, Views()))

    def _audit(
        self, file: IO[bytes], origin: IO[bytes] | None, moment: int
    ) -> tuple[Verdict, CommitChecker | None]:
        if is_campaign_log(file):
            raise Unreadable("It holds a whole campaign. Export the one fight that you want.")
        bearing = bearing_on(file, self._evidence, self._is_current)
        lines = read_lines(file, self._pictures.follow)
        try:
            header = read_header(next(lines))
        except Damaged as damage:
            unread = Fault(damage.seq, damage.problem)
            return Verdict("", "", "", 0, "", unread, summary_of(unread, 0)), None
        chain = ChainChecker(header, [*self._receipts, *bearing.receipts], self._now)
        commits = CommitChecker(header, self._rules, self._locator, bearing.answers, moment)
        fault, findings = None, []
        try:
            self._follow_all(chain, commits, lines)
            commits.end(bearing.seen_beyond)
            findings = [chain.chain_finding(), chain.receipt_finding(), *commits.findings()]
            findings += self._origin_findings(commits, origin)
        except Damaged as damage:
            die = damage.die if isinstance(damage, FalseDie) else None
            fault, findings = Fault(damage.seq, damage.problem, self._locator.where(damage.seq, die)), []
        if fault is None and not self._pictures.are_all_sound:
            fault, findings = Fault(chain.seq, ALTERED), []
        if self._on_update and not header.shown:
            self._replay_by_the_rules(commits.sound[0], self._on_update)
        notices = self._notices = sorted([*commits.notices(), *self._notices], key=lambda each: each.seq)
        verdict = Verdict(
            header.fight,
            header.rules,
            header.copy,
            *commits.sound,
            fault,
            summary_of(fault, len(notices)),
            checks=tuple(finding.check() for finding in findings if not finding.is_moot),
            proved=tuple(line for finding in findings for line in finding.proved),
            not_proved=tuple(line for finding in findings for line in finding.not_proved + finding.beyond),
            worth_a_look=tuple(notice.text for notice in notices),
            notes=tuple(self._rules.notes()),
            remarks=tuple(sorted((r for each in notices for r in each.remarks), key=lambda r: r.seq)),
            sealed=commits.sealed,
            origin=next((each.origin for each in commits.descents if each.is_fork), None),
            rolls=tuple(commits.witnesses.rolls),
        )
        return verdict, commits

    def _follow_all(
        self, chain: ChainChecker, commits: CommitChecker, lines: Iterable[Message | Garbled]
    ) -> None:
        """Past an unknown name it follows the chain alone, so that none can hide a rewritten history."""
        unknown = None
        for line in lines:
            self._locator.follow(line)
            try:
                with making_sense(chain.seq + 1):
                    commit = chain.follow(line)
                    if unknown is None and (update := commits.follow(commit)) and self._on_update:
                        self._on_update(update)
            except NeedsLaterRelease as later:
                unknown = later
        chain.end()
        if unknown:
            raise FromLaterRelease(unknown)

    def _origin_findings(self, commits: CommitChecker, file: IO[bytes] | None) -> list[Finding]:
        """A given origin is that of the latest import, or with none that of the fork."""
        descents = commits.descents
        if file is None:
            return [Finding("origin", not_proved=tuple(dict.fromkeys(map(unchecked, descents))))] * bool(
                descents
            )
        if not descents:
            raise Unreadable("It is neither a fork nor an import, so it has no origin.")
        *earlier, descent = descents
        other = Auditor()
        try:
            verdict, theirs = other._audit(file, None, descent.origin.seq)
        except Unreadable as error:
            raise Unreadable(f"Its origin cannot be read. {error}") from None
        log = OriginLog(verdict, other._notices, *(theirs.at_moment if theirs else commits.at_moment))
        with making_sense(descent.remark.seq):
            finding, self._notices = check_origin(descent, commits.at_moment[1], log)
        return [replace(finding, beyond=tuple(dict.fromkeys(map(unchecked, earlier))))]

    def _replay_by_the_rules(self, sound: int, on_update: Callable[[Update], object]) -> None:
        for update in past_updates(self._rules.timeline.steps(), THE_GM):
            if update.seq <= sound:
                on_update(replace(update, events=()) if update.seq in self._rules.whispers else update)


@contextmanager
def making_sense(seq: int) -> Iterator[None]:
    try:
        yield
    except (UnusableCommit, Unreadable, MemoryError):
        raise
    except Exception as error:  # Sound hashes over senseless data, which can fail in any way.
        raise why_unusable(seq, error, "makes no sense") from error


def audit(file: IO[bytes], receipts: Sequence[Receipt] = ()) -> Verdict:
    """Checks a .jsonl or .html export. Raises `Unreadable`."""
    return Auditor(receipts).audit(file)


def timeline_to_import(
    file: IO[bytes], on_picture: Callable[[PictureLine], object] | None = None
) -> Timeline:
    """The fight in a GM's export that passes the audit. Raises `Refused`."""
    auditor = Auditor(on_picture=on_picture)
    try:
        verdict = auditor.audit(file)
    except Unreadable as error:
        code: Code = "needs_upgrade" if isinstance(error, FromLaterRelease) else "invalid"
        raise Refused(code, f"That file cannot be imported. {error}") from None
    if verdict.fault:
        raise invalid(f"That log fails its audit. {verdict.fault}")
    if verdict.copy != "gm":
        raise invalid("That is a player's or a spectator's copy. Only the GM's holds the whole fight.")
    return auditor.timeline
