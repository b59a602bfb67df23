"""What the command queue and the audience ask of whatever a stream records. They know nothing else of it."""

from collections.abc import Callable, Collection
from typing import Any, Protocol, TypeVar

from overbear_domain.log.envelope import CommandEnvelope, Repeat, Stamp
from overbear_domain.log.witnessing import Witnessed
from overbear_server.access.tokens import Seating
from overbear_server.store import Entry, Head

Step = TypeVar("Step")
"""One commit as its aggregate knows it, with the state on either side."""
ProposedStep = TypeVar("ProposedStep", covariant=True)

Stages = tuple[Callable[[Any], None], ...]
"""Plain functions, to be called in order on one work record."""


class Proposal(Protocol[ProposedStep]):
    """The work record of one command."""

    @property
    def step(self) -> ProposedStep:
        """Set by the last stage."""


class Updates(Protocol):
    @property
    def public(self) -> object:
        """The message for spectators. `of` gives this very object to each seat that is told no more."""

    @property
    def on_demand(self) -> Collection[str]:
        """The seats whose message `of` has yet to work out, which can be slow."""

    def of(self, seat: str | None) -> object:
        """The message for that seat, or for spectators."""


class Projection(Protocol):
    """The work record of one step's updates."""

    @property
    def updates(self) -> Updates:
        """Set by the last stage."""


class Aggregate(Protocol[Step]):
    """One stream's state in memory. It does no I/O."""

    noun: str
    """What people call it, such as "fight"."""
    proposal_stages: Stages
    """Any of them may raise `Refused`."""
    projection_stages: Stages

    @property
    def head(self) -> Head | None:
        """None until the first commit has been read."""

    @property
    def seating(self) -> Seating:
        """It stays the same object for as long as nothing in it changes."""

    @property
    def borrows_seating(self) -> bool:
        """Whether that is another stream's, so that an append to this one does not show it to be current."""
        return False

    def new_proposal(self, envelope: CommandEnvelope, stamp: Stamp) -> Proposal[Step] | Repeat:
        """Raises `Refused`. Neither this nor the stages change the aggregate."""

    def witnessed_in(self, step: Step) -> Witnessed | None:
        """Those of the stamp's witnesses on whose answers the step depends, if it does on any."""

    def new_projection(self, step: Step) -> Projection: ...

    def entry_of(self, step: Step) -> Entry:
        """The step as it is stored."""

    def accept(self, step: Step) -> None:
        """Takes in a proposed step, once it is stored."""

    def read(self, packed: bytes) -> Step:
        """Checks the next stored commit and takes it in. Raises `UnusableCommit`."""

    def reset(self) -> None:
        """Forgets every commit."""

    def is_slow_to_read(self, step: Step) -> bool:
        """Whether a long load should let other work in after this step."""

    def opens_history(self, step: Step) -> bool:
        """Whether the step lets everyone see more of the past, so that they must fetch it again."""

    def command_after_loss(self) -> CommandEnvelope:
        """What must be appended first, when the store has lost commits that people had seen."""
