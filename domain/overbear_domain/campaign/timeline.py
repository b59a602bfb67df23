"""One campaign's whole history, in memory. It does no I/O: a server stores what it proposes."""

from collections import Counter
from collections.abc import Iterator

import msgspec
from msgspec.structs import replace

from overbear_domain.campaign import limits
from overbear_domain.campaign.decide.dispatch import COMMANDS, decide, read_command
from overbear_domain.campaign.evolve import fold
from overbear_domain.campaign.model import commands as c
from overbear_domain.campaign.model.commit import FORMAT, Closed, Commit, Header, Open, Step
from overbear_domain.campaign.model.state import Campaign
from overbear_domain.campaign.narration import tell
from overbear_domain.campaign.updates import changes
from overbear_domain.fight.model import commands as fight
from overbear_domain.log.envelope import CommandEnvelope, Repeat, Stamp
from overbear_domain.log.hash_chain import (
    NeedsLaterRelease,
    UnusableCommit,
    hash_of,
    pack,
    seal_of,
    unpack_checked,
    why_unusable,
)
from overbear_domain.refusal import Refused, invalid
from overbear_domain.values import plain, quoted

CHECKPOINT_EVERY = 64
_MIB = 2**20
_ENDINGS = (c.Import, c.Open, c.Arrive, c.CallOff, c.BringHome, c.Abandon, c.Forget, fight.Rechain)
_REVOCATIONS = (fight.Unseat, fight.Expel, fight.Reissue)

_decode = msgspec.msgpack.Decoder(Commit).decode


class CampaignTimeline:
    def __init__(self) -> None:
        self.packed: list[bytes] = []
        self.campaign = Campaign("")
        self._bytes_by_seat: Counter[str] = Counter()
        self._checkpoints = {0: self.campaign}
        self._seq_of: dict[tuple[str, str], int] = {}

    @property
    def seq(self) -> int:
        return len(self.packed)

    @property
    def hash(self) -> str:
        """The latest commit's, or "" before the first."""
        return self.campaign.hash

    def repeat_of(self, envelope: CommandEnvelope) -> Repeat | None:
        """Raises `Refused` if its id was used for something else."""
        if (seq := self._seq_of.get((envelope.seat, envelope.id))) is None:
            return None
        if self.commit(seq).closed.command != plain(envelope.command):
            raise Refused("conflict", "That id was already used for another command.")
        return Repeat(seq)

    def propose(self, envelope: CommandEnvelope, stamp: Stamp) -> Step:
        """What a new command leads to. Nothing changes until it is stored and accepted. Raises `Refused`."""
        before, data = self.campaign, plain(envelope.command)
        command = read_command(data)
        if envelope.rolls:
            raise invalid("Nothing in a campaign rolls dice.")
        if envelope.seen not in (None, before.seq):
            raise Refused("stale", "The campaign has moved on since you chose that. Look again.")
        events = decide(before, envelope.seat, command, stamp.time)
        header = Header(command.campaign, FORMAT) if isinstance(command, c.Found) else None
        after = fold(replace(before, id=header.campaign) if header else before, events, stamp.time)
        told, patch = tell(before, after, events, is_gm=False), changes(before, after, is_gm=False)
        opened, closed = (
            Open(stamp.time, header, told, patch),
            Closed(stamp.salt, envelope.seat, envelope.id, data, events),
        )
        hash = hash_of(after.seq, before.hash, opened, seal_of(closed))
        commit = Commit(after.seq, before.hash, hash, opened, closed)
        step = Step(before, replace(after, hash=hash), commit, pack(commit))
        self._check_room(step, command)
        return step

    def accept(self, step: Step) -> None:
        """Takes in a step of `propose`, once it is stored."""
        commit = step.commit
        if commit.prev != self.hash:
            raise ValueError(f"Commit {commit.seq} was proposed on another head.")
        self.packed.append(step.packed)
        self.campaign = step.after
        self._bytes_by_seat[commit.closed.seat] += len(step.packed)
        self._seq_of[commit.closed.seat, commit.closed.id] = commit.seq
        if commit.seq % CHECKPOINT_EVERY == 0:
            self._checkpoints[commit.seq] = step.after

    def read(self, packed: bytes) -> Step:
        """Checks the next stored commit and takes it in. After an `UnusableCommit` nothing has changed."""
        seq = self.seq + 1
        data = unpack_checked(packed, seq, self.hash)
        try:
            if seq == 1 and (format := data["open"]["header"]["format"]) != FORMAT:
                raise NeedsLaterRelease.having(seq, f"format {format}")
            step = _replay(self.campaign, packed)
            if (verb := step.commit.closed.command["do"]) not in COMMANDS:
                raise NeedsLaterRelease.having(seq, f"the command {quoted(verb)}")
        except UnusableCommit:
            raise
        except Exception as error:  # A sound hash over senseless data, which can fail in any way.
            raise why_unusable(seq, error, "cannot be replayed") from error
        self.accept(step)
        return step

    def commit(self, seq: int) -> Commit:
        self._check_reached(seq)
        return _decode(self.packed[seq - 1])

    def at(self, seq: int) -> Campaign:
        """The campaign as commit `seq` left it. Raises `Refused` for a moment that it does not have."""
        self._check_reached(seq)
        return self._at(seq)

    def steps(self, after: int = 0) -> Iterator[Step]:
        """Every step since commit `after`, replayed one by one."""
        campaign = self._at(min(after, self.seq))
        while campaign.seq < self.seq:
            yield (step := _replay(campaign, self.packed[campaign.seq]))
            campaign = step.after

    def _at(self, seq: int) -> Campaign:
        if seq == self.seq:
            return self.campaign
        campaign = self._checkpoints[seq - seq % CHECKPOINT_EVERY]
        for packed in self.packed[campaign.seq : seq]:
            campaign = _replay(campaign, packed).after
        return campaign

    def _check_reached(self, seq: int) -> None:
        if not 1 <= seq <= self.seq:
            raise invalid(f"This campaign's moments run from 1 to {self.seq}, and {seq} is not among them.")

    def _check_room(self, step: Step, command: fight.Command) -> None:
        """A full campaign can still bring its party home, and people can still be shut out of it."""
        sizes, seat, size = self._bytes_by_seat, step.commit.closed.seat, len(step.packed)
        if self.seq >= limits.COMMITS or sizes.total() + size > limits.LOG_MIB * _MIB:
            has_reserve = self.seq < limits.COMMITS + limits.RESERVED_COMMITS
            if not (isinstance(command, _ENDINGS) or (isinstance(command, _REVOCATIONS) and has_reserve)):
                most = (
                    f"{limits.COMMITS:,} changes" if self.seq >= limits.COMMITS else f"{limits.LOG_MIB} MiB"
                )
                raise Refused("limit", f"This campaign is full, at {most}. Start another.")
        seats = step.before.membership.seats
        if seat not in seats or (own := sizes[seat] + size) <= limits.SAFE_SEAT_KIB * 1024:
            return
        if own > limits.SEAT_MIB * _MIB or sum(sizes[each] for each in seats) > limits.PLAYERS_MIB * _MIB:
            raise Refused("limit", "That is more changes than a player may make. The GM can make it.")


def _replay(before: Campaign, packed: bytes) -> Step:
    commit = _decode(packed)
    start = replace(before, id=commit.open.header.campaign) if commit.open.header else before
    after = fold(start, commit.closed.events, commit.open.time)
    return Step(before, replace(after, hash=commit.hash), commit, packed)
