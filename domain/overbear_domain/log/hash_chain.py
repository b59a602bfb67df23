"""How a commit is packed, and linked by its hash to the one before. docs/storage.md specifies both."""

from hashlib import sha256

import msgspec

from overbear_domain.values import Message


class Damaged(Exception):
    """A stored commit that cannot be read, or that does not follow from the one before."""

    def __init__(self, seq: int, problem: str) -> None:
        super().__init__(seq, problem)
        self.seq = seq
        self.problem = problem

    def __str__(self) -> str:
        return f"Commit {self.seq} {self.problem}."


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
