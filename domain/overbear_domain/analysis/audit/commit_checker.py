"""All that is checked of a commit once its hash holds."""

from collections.abc import Iterator, Sequence

import msgspec

from overbear_domain.analysis.audit.dice_checker import DiceChecker
from overbear_domain.analysis.audit.locator import Locator
from overbear_domain.analysis.audit.log import LogHeader
from overbear_domain.analysis.audit.origin_checker import Descent
from overbear_domain.analysis.audit.remarks import Remarks, Told
from overbear_domain.analysis.audit.replay_checker import ReplayChecker, Shown, Views
from overbear_domain.analysis.audit.rules_checker import RulesChecker
from overbear_domain.analysis.audit.verdict import Finding, Notice
from overbear_domain.analysis.audit.witness_checker import NEVER_MADE, UNHEARD, WitnessChecker
from overbear_domain.fight.model.commands import Origin
from overbear_domain.fight.model.commit import Open
from overbear_domain.fight.projection.narration import story_of
from overbear_domain.fight.projection.updates import Update
from overbear_domain.log.witnessing import Answer
from overbear_domain.seats import GM, SERVER
from overbear_domain.values import Message
from overbear_domain.words import counted

_TAKES_THE_WHOLE = "It takes the GM's copy, a referee's link, or a fight that the GM has opened to everyone."


class CommitChecker:
    def __init__(
        self, header: LogHeader, rules: RulesChecker, locator: Locator, answers: Sequence[Answer], moment: int
    ) -> None:
        """`moment` is the commit whose hash and views are kept, to be compared with another log's."""
        self.sound = (0, "")
        self.sealed = 0
        self.descents: list[Descent] = []
        self.at_moment: tuple[str | None, Views] = (None, Views())
        self.witnesses = WitnessChecker(answers, locator.seat_name)
        self._header, self._rules, self._moment = header, rules, moment
        self._dice, self._replay = DiceChecker(header.fight), ReplayChecker(header)
        self._remarks = Remarks(locator, is_public=header.copy == "public")
        self._time = 0
        self._are_secrets_counted = False

    def follow(self, commit: Message) -> Update | None:
        """The commit as the copy replays it, if it does. Raises `UnusableCommit`."""
        seq, opened = commit["seq"], msgspec.convert(commit["open"], Open)
        is_unheard = self.witnesses.follow(seq, commit["prev"], opened)
        told, shown = (
            self._follow_whole(commit) if "closed" in commit else self._follow_sealed(commit, opened)
        )
        self._remarks.follow(told)
        if is_unheard:
            self._remarks.add(told, "witness", UNHEARD)
        self._note_descent(commit, told)
        if any(line.type == "Finished" for line in opened.told):
            self._are_secrets_counted = self._replay.covered_from > 0
        if seq == self._moment:
            self.at_moment = (commit["hash"], self._replay.views)
        self.sound, self._time = (seq, commit["hash"]), opened.time
        if shown is None or not self._header.shown:
            return None
        events = opened.told if shown.events is None else shown.events
        return Update(seq, commit["hash"], opened.time, events, shown.patch, opened.witnessed)

    def _follow_whole(self, commit: Message) -> tuple[Told, Shown | None]:
        step = self._rules.read(commit)
        seq, opened, closed = step.commit.seq, step.commit.open, step.commit.closed
        self._dice.follow(seq, opened, closed.dice if closed.draws_its_secret_dice else ())
        self._rules.follow(step)
        if shown := self._replay.follow(commit, opened, closed.dice):
            self._rules.follow_shown(step, shown, self._replay.views)
            lines = opened.told if shown.events is None else shown.events
        else:
            lines = story_of(step).for_gm()
        return Told(
            seq, opened.time, closed.seat, lines, closed.typed_dice or closed.dice, closed.typed
        ), shown

    def _follow_sealed(self, commit: Message, opened: Open) -> tuple[Told, Shown | None]:
        if self._header.copy == "published":
            self._rules.pass_over(commit)
        self._dice.follow(commit["seq"], opened)
        shown = self._replay.follow(commit, opened, None)
        self.sealed += not opened.told and not (shown and shown.events)
        dice = [(sides, face, False) for sides, face in opened.dice]
        return Told(commit["seq"], opened.time, opened.seat or GM, opened.told, dice, opened.typed), shown

    def _note_descent(self, commit: Message, told: Told) -> None:
        if told.seq == 1:
            first = commit["closed"]["events"][0] if "closed" in commit else self._replay.views.public or {}
            if claimed := first.get("origin"):
                remark = self._remarks.add(told, "fork", f"It is a fork. {told.lines[0].text}")
                self.descents.append(Descent(msgspec.convert(claimed, Origin), remark))
        elif told.lines and told.lines[0].type == "Rechained" and told.lines[0].to:
            origin = Origin(self._header.fight, *self.sound)
            self.descents.append(Descent(origin, self._remarks.remark(told, "new chain", "")))

    def end(self, seen: int) -> None:
        """`seen` is a commit that the reader's device saw, and that this copy need not hold."""
        after = Told(self.sound[0] + 1, self._time, SERVER, (), (), False)
        if seen:
            text = f"This device saw the fight go on to commit {seen}, which this copy leaves out."
            self._remarks.add(after, "left out", text)
        elif self.witnesses.was_asked_for(after.seq):
            self._remarks.add(after, "witness", NEVER_MADE)

    def notices(self) -> list[Notice]:
        return self._remarks.notices()

    def findings(self) -> Iterator[Finding]:
        is_public = self._header.copy == "public"
        yield self._replay.replay_finding(is_decided_again=not is_public)
        yield self._replay.sums_finding()
        yield self._dice.open_finding()
        yield self.witnesses.finding()
        if not is_public:
            yield from (self._dice.secret_finding(), self._rules.finding())
            whispers = f"What was said in {counted(self.sealed, 'sealed whisper')}."
            yield Finding("sealed", not_proved=(whispers,) if self.sealed else ())
            return
        yield Finding("secret dice", not_proved=(f"That any secret dice were fair. {_TAKES_THE_WHOLE}",))
        lack = f"That each move is the command that was sent, decided by the rules. {_TAKES_THE_WHOLE}"
        yield Finding("rules", not_proved=(lack,))
        yield Finding("sealed", not_proved=(self._sealed_in_words(),) if self.sealed else ())

    def _sealed_in_words(self) -> str:
        if not self._dice.is_finished:
            count = "The finish will count the last three kinds."
        elif self._are_secrets_counted:
            count = "The finish counted the last three kinds, on the server's word."
        else:
            count = "Overbear's first release did not count them."
        return (
            f"What happened in {counted(self.sealed, 'sealed commit')}, of which you were told nothing. "
            "The GM's set-up, whispers and a hidden foe's moves are sealed, "
            f"and so are secret undos, edits and typed rolls. {count}"
        )
