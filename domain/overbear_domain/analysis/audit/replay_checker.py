"""Follows what a copy displays, and holds it against what the chain covers."""

import msgspec

from overbear_domain.analysis.audit.arithmetic import check_sums
from overbear_domain.analysis.audit.log import LogHeader, display_of
from overbear_domain.analysis.audit.shown_checker import check_shown
from overbear_domain.analysis.audit.verdict import Finding
from overbear_domain.dice.sources import RolledDie
from overbear_domain.fight.model.commit import Open
from overbear_domain.fight.model.story_line import StoryLine
from overbear_domain.log.hash_chain import Damaged, canonical, seal_of
from overbear_domain.patch import Patch, patched
from overbear_domain.values import Message, Value
from overbear_domain.words import counted

_GMS_DISPLAY = {"told", "patch", "with_figures", "further_patch"}


class Shown(Value):
    patch: Patch
    events: tuple[StoryLine, ...] | None = None
    """Where they are not what the public was told."""
    proof: Message | None = None


class Views(Value):
    """The views at one commit, as far as a copy gives them."""

    public: Message | None = None
    gm: Message | None = None


class ReplayChecker:
    def __init__(self, header: LogHeader) -> None:
        self._header = header
        self.covered_from = 0
        """The first commit that holds its display, as every later one then does. 0 while there is none."""
        self._public: Message = {}
        self._own: Message = {}
        self._sums = 0

    @property
    def views(self) -> Views:
        has_own = self._header.shown or self.covered_from > 0
        if self._header.copy == "public":
            return Views(self._own)
        return Views(self._public if self.covered_from else None, self._own if has_own else None)

    def follow(self, commit: Message, opened: Open, dice: tuple[RolledDie, ...] | None) -> Shown | None:
        """What it displays, if the copy says. `dice` are those of its closed part. Raises `Damaged`."""
        seq, display = commit["seq"], commit.get("shown")
        if opened.view:
            self.covered_from, self._public, self._own = self.covered_from or seq, {}, {}
        if self.covered_from:
            display = self._covered(commit)
            self._public = patched(self._public, opened.patch)
        elif opened.patch or "proof" in (display or {}) or _GMS_DISPLAY & commit.get("closed", {}).keys():
            raise Damaged(seq, "changes a view that no commit has given whole")
        sums = check_sums(seq, opened.told)
        shown = None if display is None else msgspec.convert(display, Shown)
        if shown and shown.events is not None:
            check_shown(seq, shown.events, opened.told, dice)
            sums = check_sums(seq, shown.events)
        if shown:
            self._own = patched(self._own, shown.patch)
        self._sums += sums
        return shown

    def _covered(self, commit: Message) -> Message:
        proof = commit.get("shown", {}).get("proof")
        due = display_of(commit, proof)
        is_proved = proof is None or seal_of(proof) == commit.get("seal")
        if not is_proved or ("shown" in commit and canonical(commit["shown"]) != canonical(due)):
            raise Damaged(commit["seq"], "is replayed otherwise than it was recorded")
        return due

    def replay_finding(self, is_decided_again: bool) -> Finding:
        """The rules vouch for a GM's replay, whichever release wrote it."""
        proved = "A replay shows just what the log holds: every place, wound and die, and the victor."
        if self.covered_from == 1 or is_decided_again:
            return Finding("replay", (proved,))
        until = f", before commit {self.covered_from}," if self.covered_from else ""
        lack = (
            f"That the board in a replay{until} is the one that was played. "
            "Overbear's first release did not put it under the log's hashes."
        )
        later = f"From commit {self.covered_from} on, {proved[0].lower()}{proved[1:]}"
        return Finding("replay", (later,) if self.covered_from else (), (lack,))

    def sums_finding(self) -> Finding:
        proved = f"The arithmetic holds in the {counted(self._sums, 'total')} that this copy tells."
        return Finding("sums", (proved,) if self._sums else ())
