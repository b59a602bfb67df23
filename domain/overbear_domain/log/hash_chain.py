"""How a commit is packed, and linked by its hash to the one before. docs/storage.md specifies both."""

from hashlib import sha256
from typing import Self

import msgspec

from overbear_domain.values import Message, unknown_name


class UnusableCommit(Exception):
    """A stored commit past which its stream cannot be loaded."""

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
    return Damaged(seq, otherwise)


_PARTS = {"seq", "prev", "hash", "open", "closed"}

canonical = msgspec.json.Encoder(order="sorted").encode
"""JSON with sorted keys and no spaces."""

_pack_into = msgspec.msgpack.Encoder().encode_into
_USUAL_BYTES = 4096


def pack(value: object) -> bytes:
    """At its exact size. What `encode` gives holds on to a quarter more, and commits stay in memory."""
    _pack_into(value, packed := bytearray(_USUAL_BYTES))
    return bytes(packed)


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
    if not sound or data.keys() != _PARTS:  # No hash covers a further part.
        raise Damaged(seq, "does not match its hash")
    return data
