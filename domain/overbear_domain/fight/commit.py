"""The stored form of one command, and its link to the one before. docs/storage.md specifies it."""

from hashlib import sha256
from typing import Any, Generic, Self, TypeVar

import msgspec

from overbear_domain.dice.chain import Draw, Pledge
from overbear_domain.dice.cup import Thrown
from overbear_domain.fight.line import Line
from overbear_domain.values import Message, Value, unknown_name

E = TypeVar("E")

FORMAT = 1
REVISION = 1
"""Format 1 has this in every commit. It never rises, since a fight keeps the rules that it began with."""


class UnusableCommit(Exception):
    """A stored commit past which its fight cannot be loaded."""

    def __init__(self, seq: int, problem: str) -> None:
        super().__init__(seq, problem)
        self.seq = seq
        self.problem = problem

    def __str__(self) -> str:
        return f"Commit {self.seq} {self.problem}."


class Damaged(UnusableCommit):
    """A commit that cannot be read, or that does not follow from the one before."""


class NeedsLaterRelease(UnusableCommit):
    """A commit whose hash holds, and that has something in it which this release has never heard of."""

    @classmethod
    def having(cls, seq: int, unknown: str) -> Self:
        return cls(seq, f"has {unknown}, which this release does not know")


def why_unusable(seq: int, error: Exception, otherwise: str) -> UnusableCommit:
    """For an error under a sound hash. A later release only adds names, so any other error is damage."""
    if unknown := unknown_name(error):
        return NeedsLaterRelease.having(seq, unknown)
    return Damaged(seq, f"{otherwise} ({type(error).__name__}: {str(error)[:200]})")


class Header(Value):
    fight: str
    format: int
    rules: str


class Open(Value, omit_defaults=True):
    """What anyone with a link may read."""

    time: int
    header: Header | None = None
    """In the first commit."""
    seat: str | None = None
    """Left out of a commit that the public is told nothing of."""
    entropy: str | None = None
    """A player's command id, which is folded into the dice."""
    pledge: Pledge | None = None
    draw: Draw | None = None
    dice: tuple[tuple[int, int], ...] = ()
    """The sides and face of each open die."""
    typed: bool = False
    veils: tuple[str, ...] = ()
    told: tuple[Line, ...] = ()
    """The events as the public was told them, so that the hash covers what a spectator read."""


class Closed(Value, Generic[E], omit_defaults=True):
    """What only the GM's copy holds. Others get its hash, the seal, which the salt makes unguessable."""

    salt: str
    seat: str
    id: str
    revision: int
    command: Message
    events: tuple[E, ...]
    dice: tuple[Thrown, ...] = ()
    typed: bool = False
    gms_hand: bool = False


class Commit(Value, Generic[E]):
    seq: int
    prev: str
    hash: str
    open: Open
    closed: Closed[E]


AnyCommit = Commit[Any]

_PARTS = len(Commit.__struct_fields__)

canonical = msgspec.json.Encoder(order="sorted").encode
"""JSON with sorted keys and no spaces."""

pack = msgspec.msgpack.Encoder().encode


def seal_of(closed: object) -> str:
    return sha256(canonical(closed)).hexdigest()


def hash_of(seq: int, prev: str, open: object, seal: str) -> str:
    """Takes the open part as a value or as plain data: both have the same canonical form."""
    return sha256(b"%d|%b|%b|%b" % (seq, prev.encode(), seal.encode(), canonical(open))).hexdigest()


def unpack_checked(packed: bytes, seq: int, prev: str) -> Message:
    """The commit as plain data, once its place and its hash hold. No struct takes part, so none can drift."""
    try:
        data: Message = msgspec.msgpack.decode(packed)
        in_place = (data["seq"], data["prev"]) == (seq, prev)
        sound = data["hash"] == hash_of(seq, prev, data["open"], seal_of(data["closed"]))
    except (msgspec.MsgspecError, LookupError, TypeError, ValueError, RecursionError, OverflowError):
        raise Damaged(seq, "cannot be read") from None
    if not in_place:
        raise Damaged(seq, "does not follow the commit before it")
    if not sound or len(data) != _PARTS:  # No hash covers a further part.
        raise Damaged(seq, "does not match its hash")
    return data
