"""The stored form of one command, and its link to the one before. docs/storage.md specifies it."""

from hashlib import sha256
from typing import Any, Generic, TypeVar

import msgspec

from overbear_domain.dice.chain import Draw, Pledge
from overbear_domain.dice.sources import Thrown
from overbear_domain.fight.model.story_line import StoryLine
from overbear_domain.values import Message, Value

E = TypeVar("E")

FORMAT = 1


class Damaged(Exception):
    """A stored commit that cannot be read, or that does not follow from the one before."""

    def __init__(self, seq: int, problem: str) -> None:
        super().__init__(seq, problem)
        self.seq = seq
        self.problem = problem

    def __str__(self) -> str:
        return f"Commit {self.seq} {self.problem}."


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
    told: tuple[StoryLine, ...] = ()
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
    if not sound:
        raise Damaged(seq, "does not match its hash")
    return data
