"""One fight's whole history, in memory. It does no I/O: a server stores what it proposes."""

from collections.abc import Iterator

import msgspec

from overbear_domain import limits
from overbear_domain.dice.vault import Vault
from overbear_domain.fight.codec import check_command_is_known, commit_decoder
from overbear_domain.fight.commands import Create
from overbear_domain.fight.commit import (
    FORMAT,
    AnyCommit,
    Header,
    NeedsLaterRelease,
    UnusableCommit,
    unpack_checked,
    why_unusable,
)
from overbear_domain.fight.creation import found
from overbear_domain.fight.events import Finished, Published, Rechained, Undone
from overbear_domain.fight.ledger import SERVER
from overbear_domain.fight.ruleset import Rules
from overbear_domain.fight.state import Fight
from overbear_domain.fight.step import Order, Stamp, Step, draft_first, drafting, replay, sealing
from overbear_domain.refusal import Refusal, Refused, invalid
from overbear_domain.rulesets import RULE_SETS, rule_set
from overbear_domain.stages import Stages, complete
from overbear_domain.values import Message, Value, parse, plain, quoted

CHECKPOINT_EVERY = 32


class Repeat(Value):
    """This seat has sent this very command before, under the same id."""

    seq: int


class Timeline:
    """The packed commits and the state at every few, so seeking and undo cost the same at any length."""

    def __init__(self) -> None:
        self.packed: list[bytes] = []
        self._bytes = 0
        self._fight: Fight | None = None
        self._checkpoints: dict[int, Fight] = {}
        self._seq_of: dict[str, int] = {}

    @property
    def seq(self) -> int:
        return len(self.packed)

    @property
    def fight(self) -> Fight:
        if self._fight is None:
            raise LookupError("This timeline has no commit yet.")
        return self._fight

    def propose(self, order: Order, stamp: Stamp, vault: Vault) -> Step | Repeat | Refusal:
        """What an order would lead to. Nothing changes until the step is stored and then accepted."""
        return complete(self.proposing(order, stamp, vault))

    def proposing(self, order: Order, stamp: Stamp, vault: Vault) -> Stages[Step | Repeat | Refusal]:
        try:
            if type(order.command) is not dict:
                raise invalid("A command is an object with a `do`.")
            order = Order(order.seat, order.id, plain(order.command), order.rolls, order.seen)
            if self._fight is None:
                command = parse(order.command, Create, "`create`")
                if order.seat != SERVER:
                    raise Refused("forbidden", "A fight is created by its server.")
                draft = draft_first(rule_set(command.rules), command, order, stamp, vault)
            elif (seq := self._seq_of.get(f"{order.seat} {order.id}")) is not None:
                return self._repeat(order, seq)
            else:
                draft = yield from drafting(self._fight, order, stamp, vault, self.at)
        except Refused as refused:
            return refused.refusal
        yield
        step = yield from sealing(draft)
        is_too_large = self._bytes + len(step.packed) > limits.LOG_MIB * 2**20
        if is_too_large and not isinstance(step.commit.closed.events[0], Finished | Published | Rechained):
            return Refusal("limit", f"A fight holds {limits.LOG_MIB} MiB. Finish it, or fork it to play on.")
        return step

    def _repeat(self, order: Order, seq: int) -> Repeat:
        first = self.commit(seq).closed
        typed_then = [face for _, face, _ in first.dice] if first.typed else []
        if first.command != order.command or typed_then != list(order.rolls or ()):
            raise Refused("conflict", "That id was already used for another command.")
        return Repeat(seq)

    def accept(self, step: Step) -> None:
        """Takes in a step of `propose`, once it is stored."""
        commit = step.commit
        if commit.prev != (self._fight.hash if self._fight else ""):
            raise ValueError(f"Commit {commit.seq} was proposed on another head.")
        self.packed.append(step.packed)
        self._bytes += len(step.packed)
        self._fight = step.after
        self._seq_of[f"{commit.closed.seat} {commit.closed.id}"] = commit.seq
        # With one after each undo, reaching any moment never needs a second journey further back.
        if commit.seq % CHECKPOINT_EVERY == 1 or type(commit.closed.events[0]) is Undone:
            self._checkpoints[commit.seq] = step.after

    def read(self, packed: bytes) -> Step:
        """Checks the next stored commit and takes it in. After an `UnusableCommit` nothing has changed."""
        seq = self.seq + 1
        data = unpack_checked(packed, seq, self._fight.hash if self._fight else "")
        try:
            step = self._first(data, packed) if self._fight is None else self._replay(self._fight, packed)
            check_command_is_known(step.after.rules, step.commit)
        except UnusableCommit:
            raise
        except Exception as error:  # A sound hash over senseless data, which can fail in any way.
            raise why_unusable(seq, error, "cannot be replayed") from error
        self.accept(step)
        return step

    def _first(self, data: Message, packed: bytes) -> Step:
        header = msgspec.convert(data["open"]["header"], Header)
        commit = commit_decoder(rules := _rules_of(header)).decode(packed)
        return replay(found(header.fight, rules, commit.closed.events[0]), commit, packed, self.at)

    def _replay(self, before: Fight, packed: bytes) -> Step:
        return replay(before, commit_decoder(before.rules).decode(packed), packed, self.at)

    def commit(self, seq: int) -> AnyCommit:
        self._check_reached(seq)
        return commit_decoder(self.fight.rules).decode(self.packed[seq - 1])

    def at(self, seq: int) -> Fight:
        """The fight as commit `seq` left it. Raises `Refused` for a moment that it does not have."""
        if seq == self.seq:
            return self.fight
        self._check_reached(seq)
        start = next(earlier for earlier in range(seq, 0, -1) if earlier in self._checkpoints)
        fight = self._checkpoints[start]
        for packed in self.packed[start:seq]:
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
            step = self._replay(fight, self.packed[fight.seq])
            fight = step.after
            yield step

    def _check_reached(self, seq: int) -> None:
        if not 1 <= seq <= self.seq:
            raise invalid(f"This fight's moments run from 1 to {self.seq}, and {seq} is not among them.")


def _rules_of(header: Header) -> Rules:
    if header.format != FORMAT:
        raise NeedsLaterRelease.having(1, f"format {header.format}")
    if header.rules not in RULE_SETS:
        raise NeedsLaterRelease.having(1, f"the rule set {quoted(header.rules)}")
    return RULE_SETS[header.rules]
