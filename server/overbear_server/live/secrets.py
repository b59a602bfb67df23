"""The secrets that are stored beside a stream's log, and never exported."""

import os
import time
from typing import Self

import msgspec

from overbear_domain.log.envelope import Stamp
from overbear_domain.log.witnessing import Witness

CHANNEL = "discord"
"""The named value that has a campaign's webhook. Like the secrets, it is in backups and in no export."""


class Secrets(msgspec.Struct, frozen=True):
    dice: bytes
    tokens: bytes

    @classmethod
    def fresh(cls) -> Self:
        return cls(os.urandom(32), os.urandom(32))

    def sharing_tokens(self) -> Self:
        """For another stream of the same campaign. It has dice of its own."""
        return type(self)(os.urandom(32), self.tokens)

    @classmethod
    def unpack(cls, packed: bytes) -> Self:
        """Raises `msgspec.DecodeError`."""
        return msgspec.msgpack.decode(packed, type=cls)

    def pack(self) -> bytes:
        return msgspec.msgpack.encode(self)

    def __repr__(self) -> str:
        return "Secrets(...)"


def new_stamp(witnesses: tuple[Witness, ...] = ()) -> Stamp:
    """The time and the secret salt of one commit."""
    return Stamp(time.time_ns() // 1_000_000, os.urandom(16).hex(), witnesses)
