"""A command on its way into a stream."""

from collections.abc import Sequence

from overbear_domain.log.witnessing import Witness
from overbear_domain.values import Message, Value


class CommandEnvelope(Value):
    """A command as a seat sent it."""

    seat: str
    id: str
    command: Message
    rolls: Sequence[int] | None = None
    seen: int | None = None
    turn: tuple[int, str | None] | None = None
    """The round and the side that its sender was shown. It is carried out in that turn or not at all."""


class Stamp(Value):
    """What the pure domain needs from the world to make a commit."""

    time: int
    """Unix milliseconds."""
    salt: str
    """Fresh random hex, 128 bits."""
    witnesses: tuple[Witness, ...] = ()
    """Those who have offered to witness, with their answers once they have been asked."""


class Repeat(Value):
    """This seat has sent this very command before, under the same id."""

    seq: int
