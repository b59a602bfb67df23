"""A command that is to be shown to witnesses, and must therefore be the next in its stream.

It is stored before anyone is asked. So neither a race between servers nor a crash can put another command in
its place, and a witness who sees that happen knows that the server is cheating.
"""

from typing import Self

import msgspec

from overbear_domain.log.envelope import CommandEnvelope
from overbear_domain.log.witnessing import Witnessed


class Reservation(msgspec.Struct, frozen=True):
    envelope: CommandEnvelope
    salt: str
    witnessed: Witnessed
    """With no answers yet."""

    @classmethod
    def unpack(cls, packed: bytes) -> Self | None:
        """None if it is empty or damaged. It must not stop the stream for ever."""
        try:
            return msgspec.msgpack.decode(packed, type=cls)
        except msgspec.DecodeError:
            return None

    def pack(self) -> bytes:
        return msgspec.msgpack.encode(self)
