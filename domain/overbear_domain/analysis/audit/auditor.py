"""The audit: every check, on one commit after another, up to the first at fault."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import IO

import msgspec
from msgspec.structs import replace

from overbear_domain.analysis.audit.chain_checker import ChainChecker, read_header
from overbear_domain.analysis.audit.dice_checker import DiceChecker, FalseDie
from overbear_domain.analysis.audit.locator import Locator
from overbear_domain.analysis.audit.log import LogHeader
from overbear_domain.analysis.audit.reading import Garbled, read_lines
from overbear_domain.analysis.audit.remarks import remarks_on
from overbear_domain.analysis.audit.rules_checker import RulesChecker
from overbear_domain.analysis.audit.shown_checker import check_shown
from overbear_domain.analysis.audit.verdict import (
    Check,
    Fault,
    FromLaterRelease,
    Receipt,
    Remark,
    Unreadable,
    Verdict,
)
from overbear_domain.dice.sources import RolledDie
from overbear_domain.fight.model.commit import Open
from overbear_domain.fight.model.story_line import StoryLine
from overbear_domain.fight.projection.history import past_updates
from overbear_domain.fight.projection.narration import story_of
from overbear_domain.fight.projection.updates import Update
from overbear_domain.log.hash_chain import Damaged, NeedsLaterRelease, UnusableCommit, why_unusable
from overbear_domain.patch import Patch, patched
from overbear_domain.refusal import Code, Refused, invalid
from overbear_domain.seats import BOT, GM, SERVER, Viewer
from overbear_domain.timeline import Timeline
from overbear_domain.values import Message, Value

_NAMES = {GM: "GM", BOT: "a bot", SERVER: "the server"}
_GMS_COPY_ONLY = "It takes a GM's copy, or a fight that the GM has opened to everyone."


class Shown(Value):
    patch: Patch
    events: tuple[StoryLine, ...] | None = None
    """Where they are not what the public was told."""


class Auditor:
    """Audits one file. Afterwards it holds the fight, as far as that was sound."""

    def __init__(
        self, receipts: Sequence[Receipt] = (), on_update: Callable[[Update], object] | None = None
    ) -> None:
        """`on_update` hears each sound commit as the copy's viewer saw it."""
        self._receipts = receipts
        self._on_update = on_update
        self._rules = RulesChecker()
        self._locator = Locator()
        self._view: Message = {}
        self._remarks: list[Remark] = []
        self._sound = (0, "")

    @property
    def timeline(self) -> Timeline:
        """The fight in a GM's copy."""
        return self._rules.timeline

    def audit(self, file: IO[bytes]) -> Verdict:
        """Raises `Unreadable`."""
        lines = read_lines(file)
        try:
            header = read_header(next(lines))
        except Damaged as damage:
            return Verdict("", "", "", 0, "", Fault(damage.seq, damage.problem), (), (), ())
        chain, dice = ChainChecker(header, self._receipts), DiceChecker(header.fight)
        fault = None
        try:
            self._follow_all(header, chain, dice, lines)
        except Damaged as damage:
            die = damage.die if isinstance(damage, FalseDie) else None
            fault = Fault(damage.seq, damage.problem, self._locator.where(damage.seq, die))
        checks = () if fault else self._checks(header, chain, dice)
        if self._on_update and not header.shown:
            for update in past_updates(self._rules.timeline.steps(), Viewer("gm", GM)):
                if update.seq <= self._sound[0]:
                    is_sealed = update.seq in self._rules.whispers
                    self._on_update(replace(update, events=()) if is_sealed else update)
        notes, remarks = tuple(self._rules.notes()), tuple(self._remarks)
        return Verdict(header.fight, header.rules, header.copy, *self._sound, fault, checks, notes, remarks)

    def _follow_all(
        self, header: LogHeader, chain: ChainChecker, dice: DiceChecker, lines: Iterable[Message | Garbled]
    ) -> None:
        """Past an unknown name it follows the chain alone, so that none can hide a rewritten history."""
        unknown = None
        for line in lines:
            self._locator.follow(line)
            try:
                with _making_sense(chain.seq + 1):
                    commit = chain.follow(line)
                    if unknown is None:
                        self._follow(header, dice, commit)
            except NeedsLaterRelease as later:
                unknown = later
        chain.end()
        if unknown:
            raise FromLaterRelease(unknown)

    def _follow(self, header: LogHeader, dice: DiceChecker, commit: Message) -> None:
        if "closed" in commit:
            self._follow_gms_copy(header, dice, commit)
        elif header.copy == "published":
            self._rules.pass_over(commit)
            if header.shown:
                self._pass_on(self._show(commit, msgspec.convert(commit["open"], Open)))
        else:
            self._follow_public_copy(dice, commit)
        self._sound = (commit["seq"], commit["hash"])

    def _follow_gms_copy(self, header: LogHeader, dice: DiceChecker, commit: Message) -> None:
        step = self._rules.read(commit)
        seq, opened, closed = step.commit.seq, step.commit.open, step.commit.closed
        dice.follow(seq, opened, () if closed.typed else closed.dice)
        self._rules.follow(step)
        if header.shown:
            update = self._show(commit, opened, closed.dice)
            self._rules.follow_shown(step, update.events, update.patch, self._view)
            self._pass_on(update)
        who = _NAMES.get(closed.seat) or step.before.membership.name_of(closed.seat)
        for kind, text in remarks_on(story_of(step).for_gm(), closed.dice, closed.typed):
            self._remarks.append(Remark(kind, seq, opened.time, who, text, self._locator.round_of(seq)))

    def _follow_public_copy(self, dice: DiceChecker, commit: Message) -> None:
        seq, opened = commit["seq"], msgspec.convert(commit["open"], Open)
        dice.follow(seq, opened)
        self._pass_on(self._show(commit, opened))
        seat, rolled = opened.seat or GM, [(sides, face, False) for sides, face in opened.dice]
        for kind, text in remarks_on(opened.told, rolled, opened.typed):
            who = _NAMES.get(seat) or str(self._view["seats"].get(seat, {"name": seat})["name"])
            self._remarks.append(Remark(kind, seq, opened.time, who, text, self._locator.round_of(seq)))

    def _show(self, commit: Message, opened: Open, dice: Sequence[RolledDie] | None = None) -> Update:
        """`dice` are those of the closed part, if the copy has it."""
        shown = msgspec.convert(commit["shown"], Shown)
        if shown.events is not None:
            check_shown(commit["seq"], shown.events, opened.told, dice)
        self._view = patched(self._view, shown.patch)
        events = opened.told if shown.events is None else shown.events
        return Update(commit["seq"], commit["hash"], opened.time, events, shown.patch)

    def _pass_on(self, update: Update) -> None:
        if self._on_update:
            self._on_update(update)

    def _checks(self, header: LogHeader, chain: ChainChecker, dice: DiceChecker) -> tuple[Check, ...]:
        if header.copy != "public":
            closed = [dice.secret_check(), self._rules.check()]
        else:
            closed = [
                Check("secret dice", "not checked", _GMS_COPY_ONLY),
                Check("rules", "not checked", _GMS_COPY_ONLY),
            ]
        return chain.chain_check(), dice.open_check(), *closed, chain.receipt_check()


@contextmanager
def _making_sense(seq: int) -> Iterator[None]:
    try:
        yield
    except (UnusableCommit, Unreadable, MemoryError):
        raise
    except Exception as error:  # Sound hashes over senseless data, which can fail in any way.
        raise why_unusable(seq, error, "makes no sense") from error


def audit(file: IO[bytes], receipts: Sequence[Receipt] = ()) -> Verdict:
    """Checks a .jsonl or .html export. Raises `Unreadable`."""
    return Auditor(receipts).audit(file)


def timeline_to_import(file: IO[bytes]) -> Timeline:
    """The fight in a GM's export that passes the audit. Raises `Refused`."""
    auditor = Auditor()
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
