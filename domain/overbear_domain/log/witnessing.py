"""Witnesses give a roll randomness that the host cannot know until the command is fixed.

Each pledges the hash of a secret in advance, and gives the secret up when it is shown a digest that binds the
command, its place in the log and all the pledges. So nobody can fit his own answer to the others'.
docs/audit.md specifies it.
"""

from collections.abc import Sequence
from hashlib import sha256
from typing import Literal

from overbear_domain.log.hash_chain import seal_of
from overbear_domain.values import Message, Value


class Witness(Value, omit_defaults=True):
    seat: str
    pledge: str
    answer: str | None = None
    """None if it was not heard in time."""


class Witnessed(Value):
    """What a commit holds of its witnesses."""

    digest: str
    """What they were shown."""
    command: str
    """The salted hash of the command."""
    witnesses: tuple[Witness, ...]

    @property
    def entropy(self) -> str | None:
        """What is stirred into the dice. With no answer there is nothing, since the host picks the digest."""
        answers = [each.answer for each in self.witnesses if each.answer is not None]
        return "|".join([self.digest, *answers]) if answers else None


class Answer(Value):
    """What a witness remembers of being asked."""

    seq: int
    digest: str
    answer: str
    time: int = 0


Fate = Literal["used", "unheard", "dropped", "replaced"]


def pledge_of(answer: str) -> str:
    return sha256(answer.encode()).hexdigest()


def command_hash(salt: str, seat: str, id: str, command: Message) -> str:
    return seal_of([salt, seat, id, command])


def digest_of(
    seq: int, prev: str, seat: str | None, entropy: str | None, command: str, witnesses: Sequence[Witness]
) -> str:
    """`seat` and `entropy` are those of the commit's open part."""
    pledges = [[each.seat, each.pledge] for each in witnesses]
    return seal_of([seq, prev, seat or "", entropy or "", command, pledges])


def fate_of(given: Answer, witnessed: Witnessed | None) -> Fate:
    """What became of an answer, by the commit that it was given for.

    An honest server can fail to hear it. It never drops its pledge, or commits something else.
    """
    if witnessed is None or witnessed.digest != given.digest:
        return "replaced"
    own = [each for each in witnessed.witnesses if each.pledge == pledge_of(given.answer)]
    if not own:
        return "dropped"
    return "used" if own[0].answer == given.answer else "unheard"
