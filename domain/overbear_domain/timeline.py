"""One fight's whole history, in memory. It does no I/O: a server stores what it proposes."""

from collections.abc import Iterator
from typing import Self
from zlib import crc32

import msgspec

from overbear_domain.dice.secret import DiceSecret
from overbear_domain.fight.decide.creation import initial_state
from overbear_domain.fight.decide.parsing import check_command_is_known
from overbear_domain.fight.model.commands import Create
from overbear_domain.fight.model.commit import FORMAT, AnyCommit, Header, Step
from overbear_domain.fight.model.events import Undone
from overbear_domain.fight.model.ruleset import Rules
from overbear_domain.fight.model.state import Fight
from overbear_domain.fight.stream.budgets import is_talk
from overbear_domain.fight.stream.proposal import PROPOSAL_STAGES, Proposal, Stream, first_step
from overbear_domain.fight.stream.replay import commit_decoder, replay
from overbear_domain.fight.stream.snapshot import Snapshot
from overbear_domain.log.envelope import CommandEnvelope, Repeat, Stamp
from overbear_domain.log.hash_chain import NeedsLaterRelease, UnusableCommit, unpack_checked, why_unusable
from overbear_domain.log.past import PastNotLoaded
from overbear_domain.refusal import Refusal, Refused, invalid
from overbear_domain.rulesets.registry import RULE_SETS, rule_set
from overbear_domain.seats import SERVER
from overbear_domain.values import Message, parse, plain, quoted

CHECKPOINT_EVERY = 32
CHECKPOINT_BYTES = 64 * 1024
"""Large commits are slow to replay, so no more than this lies between two checkpoints."""


class WrongSnapshot(Exception):
    """Replaying the log does not lead to the snapshot that a timeline was resumed from."""


class Timeline:
    """The packed commits and the state at every few, so seeking and undo cost the same at any length.

    One that was `resumed` raises `PastNotLoaded` for whatever needs an earlier commit, until `prepend`.
    """

    fight: Fight
    """As the latest commit left it. There is none before the first."""

    def __init__(self) -> None:
        self.seq, self.hash = 0, ""
        """The latest commit's."""
        self.base = 0
        """How many of its first commits it lacks."""
        self._packed: list[bytes] = []
        self._resumed_from: Snapshot | None = None
        self._bytes = self._bytes_at_checkpoint = 0
        self._talk_sizes: dict[str, int] = {}
        self._checkpoints: dict[int, Fight] = {}
        self._seq_of: dict[str, int] = {}
        self._id_checksums = bytearray()

    @classmethod
    def resumed(cls, snapshot: Snapshot) -> Self:
        timeline = cls()
        timeline.seq, timeline.hash = snapshot.fight.seq, snapshot.fight.hash
        timeline.base, timeline._resumed_from = snapshot.fight.seq, snapshot
        timeline.fight = timeline._checkpoints[timeline.base] = snapshot.fight
        timeline._bytes = timeline._bytes_at_checkpoint = snapshot.size
        timeline._talk_sizes = snapshot.talk_sizes.copy()
        timeline._id_checksums += snapshot.id_checksums
        return timeline

    def snapshot(self) -> Snapshot:
        return Snapshot(self.fight, self._bytes, self._talk_sizes.copy(), bytes(self._id_checksums))

    def prepend(self, past: "Timeline") -> None:
        """Takes over the commits that it lacks. `past` is used up. Raises `WrongSnapshot`."""
        if past.snapshot() != self._resumed_from:
            raise WrongSnapshot(
                f"The log's first {past.seq} commits lead to another state than its snapshot."
            )
        # The past is the larger by far, so it is not the one that is copied.
        past._packed += self._packed
        past._checkpoints |= self._checkpoints
        past._seq_of |= self._seq_of
        self._packed, self._checkpoints, self._seq_of = past._packed, past._checkpoints, past._seq_of
        self.base, self._resumed_from = 0, None

    @property
    def packed(self) -> list[bytes]:
        """Every commit."""
        if self.base:
            raise PastNotLoaded
        return self._packed

    def packed_after(self, after: int, most: int) -> list[bytes]:
        if after < self.base:
            raise PastNotLoaded
        return self._packed[after - self.base : after - self.base + most]

    def propose(self, envelope: CommandEnvelope, stamp: Stamp, secret: DiceSecret) -> Step | Repeat | Refusal:
        """What a command would lead to. Nothing changes until the step is stored and then accepted."""
        try:
            if not self.seq:
                return _create(_checked(envelope), stamp, secret)
            proposal = self.new_proposal(envelope, stamp, secret)
            if isinstance(proposal, Repeat):
                return proposal
            for stage in PROPOSAL_STAGES:
                stage(proposal)
        except Refused as refused:
            return refused.refusal
        return proposal.step

    def new_proposal(self, envelope: CommandEnvelope, stamp: Stamp, secret: DiceSecret) -> Proposal | Repeat:
        """The record for `PROPOSAL_STAGES` to work on, unless the command is a resend. Raises `Refused`."""
        envelope = _checked(envelope)
        if (seq := self._seq_of.get(key := f"{envelope.seat} {envelope.id}")) is not None:
            return self._repeat(envelope, seq)
        if self.base and _checksum(key) in self._id_checksums:
            raise PastNotLoaded  # Only the commits themselves can show whether it is a resend.
        return Proposal(Stream(self.fight, self.at, self._bytes, self._talk_sizes), envelope, stamp, secret)

    def _repeat(self, envelope: CommandEnvelope, seq: int) -> Repeat:
        first = self.commit(seq).closed
        typed_then = [face for _, face, _ in first.typed_dice]
        if first.command != envelope.command or typed_then != list(envelope.rolls or ()):
            raise Refused("conflict", "That id was already used for another command.")
        return Repeat(seq)

    def accept(self, step: Step) -> None:
        """Takes in a step of `propose`, once it is stored."""
        commit = step.commit
        if commit.prev != self.hash:
            raise ValueError(f"Commit {commit.seq} was proposed on another head.")
        self._packed.append(step.packed)
        self._bytes += len(step.packed)
        self.seq, self.hash, self.fight = commit.seq, commit.hash, step.after
        self._seq_of[key := f"{commit.closed.seat} {commit.closed.id}"] = commit.seq
        self._id_checksums += _checksum(key)
        if is_talk(commit):
            seat = commit.closed.seat
            self._talk_sizes[seat] = self._talk_sizes.get(seat, 0) + len(step.packed)
        is_due = (
            commit.seq % CHECKPOINT_EVERY == 1 or self._bytes - self._bytes_at_checkpoint > CHECKPOINT_BYTES
        )
        # With one after each undo, reaching any moment never needs a second journey further back.
        if is_due or type(commit.closed.events[0]) is Undone:
            self._checkpoints[commit.seq] = step.after
            self._bytes_at_checkpoint = self._bytes

    def read(self, packed: bytes) -> Step:
        """Checks the next stored commit and takes it in. After an `UnusableCommit` nothing has changed."""
        seq = self.seq + 1
        data = unpack_checked(packed, seq, self.hash)
        try:
            step = self._replay(self.fight, packed) if self.seq else self._first(data, packed)
            check_command_is_known(step.after.rules, step.commit)
        except (UnusableCommit, PastNotLoaded):
            raise
        except Exception as error:  # A sound hash over senseless data, which can fail in any way.
            raise why_unusable(seq, error, "cannot be replayed") from error
        self.accept(step)
        return step

    def _first(self, data: Message, packed: bytes) -> Step:
        header = msgspec.convert(data["open"]["header"], Header)
        commit = commit_decoder(rules := _rules_of(header)).decode(packed)
        return replay(initial_state(header.fight, rules, commit.closed.events[0]), commit, packed, self.at)

    def _replay(self, before: Fight, packed: bytes) -> Step:
        return replay(before, commit_decoder(before.rules).decode(packed), packed, self.at)

    def commit(self, seq: int) -> AnyCommit:
        self._check_reached(seq)
        return commit_decoder(self.fight.rules).decode(*self.packed_after(seq - 1, 1))

    def at(self, seq: int) -> Fight:
        """The fight as commit `seq` left it. Raises `Refused` for a moment that it does not have."""
        if seq == self.seq:
            return self.fight
        self._check_reached(seq)
        if seq < self.base:
            raise PastNotLoaded
        start = next(earlier for earlier in range(seq, 0, -1) if earlier in self._checkpoints)
        fight = self._checkpoints[start]
        for packed in self.packed_after(start, seq - start):
            fight = self._replay(fight, packed).after
        return fight

    def steps(self, after: int = 0) -> Iterator[Step]:
        """Every step since commit `after`, replayed one by one."""
        if after >= self.seq:
            return
        if after == 0:
            yield self._first(msgspec.msgpack.decode(self.packed[0]), self.packed[0])
        fight = self.at(max(after, 1))
        while fight.seq < self.seq:
            step = self._replay(fight, *self.packed_after(fight.seq, 1))
            fight = step.after
            yield step

    def _check_reached(self, seq: int) -> None:
        if not 1 <= seq <= self.seq:
            raise invalid(f"This fight's moments run from 1 to {self.seq}, and {seq} is not among them.")


def _checksum(key: str) -> bytes:
    return crc32(key.encode()).to_bytes(4)


def _checked(envelope: CommandEnvelope) -> CommandEnvelope:
    """The envelope with its command as plain data, within the limits on what a commit may hold."""
    if type(envelope.command) is not dict:
        raise invalid("The command does not say what to do.")
    return CommandEnvelope(
        envelope.seat, envelope.id, plain(envelope.command), envelope.rolls, envelope.seen, envelope.turn
    )


def _create(envelope: CommandEnvelope, stamp: Stamp, secret: DiceSecret) -> Step:
    command = parse(envelope.command, Create)
    if envelope.seat != SERVER:
        raise Refused("forbidden", "A fight is created by its server.")
    return first_step(rule_set(command.rules), command, envelope, stamp, secret)


def _rules_of(header: Header) -> Rules:
    if header.format != FORMAT:
        raise NeedsLaterRelease.having(1, f"format {header.format}")
    if header.rules not in RULE_SETS:
        raise NeedsLaterRelease.having(1, f"the rule set {quoted(header.rules)}")
    return RULE_SETS[header.rules]
