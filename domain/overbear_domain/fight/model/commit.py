"""The stored form of one command and its events. docs/storage.md specifies it."""

from typing import Any, Generic, TypeVar

from msgspec import field

from overbear_domain.dice.chain import Draw, Pledge
from overbear_domain.dice.sources import RolledDie
from overbear_domain.fight.model.state import Fight
from overbear_domain.fight.model.story_line import StoryLine
from overbear_domain.log.witnessing import Witnessed
from overbear_domain.patch import Patch
from overbear_domain.values import Message, Value

E = TypeVar("E")

FORMAT = 1
REVISION = 1
"""Format 1 has this in every commit. It never rises, since a fight keeps the rules that it began with."""
VIEW_EDITION = 1
"""Raise it when an old fight's view would gain a field. Each fight's next commit then holds a whole view."""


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
    witnessed: Witnessed | None = None
    dice: tuple[tuple[int, int], ...] = ()
    """The sides and face of each open die."""
    typed: bool = False
    veils: tuple[str, ...] = ()
    told: tuple[StoryLine, ...] = ()
    """The events as the public was told them, so that the hash covers what a spectator read."""
    patch: Patch = field(default_factory=list)
    """Likewise, what changed in a spectator's view. Commits of the first release lack it."""
    view: int = 0
    """An edition of the view, where `patch` builds a whole one from nothing."""


class Closed(Value, Generic[E], omit_defaults=True):
    """What only the GM's copy holds. Others get its hash, the seal, which the salt makes unguessable."""

    salt: str
    seat: str
    id: str
    revision: int
    command: Message
    events: tuple[E, ...]
    dice: tuple[RolledDie, ...] = ()
    typed: bool = False
    secrets_drawn: bool = False
    """Only the open dice were typed, and the secret ones are the server's."""
    gms_hand: bool = False
    told: tuple[StoryLine, ...] | None = None
    """What the GM was told, where that is not what the public was."""
    patch: Patch | None = None
    """Likewise, what changed in his view."""
    further_patch: Patch = field(default_factory=list)
    """In place of `patch`, where his begins with the public's: the rest of it."""
    with_figures: bool = False
    """In place of `told`: he was told the public's lines, with the figures that their events hold."""

    @property
    def typed_dice(self) -> list[RolledDie]:
        return [die for die in self.dice if not (die[2] and self.secrets_drawn)] if self.typed else []

    @property
    def draws_its_secret_dice(self) -> bool:
        return self.secrets_drawn or not self.typed


class Commit(Value, Generic[E]):
    seq: int
    prev: str
    hash: str
    open: Open
    closed: Closed[E]


AnyCommit = Commit[Any]


class Step(Value):
    """One commit, with the fight on either side of it."""

    before: Fight
    after: Fight
    commit: AnyCommit
    packed: bytes
