"""A whole campaign at one moment."""

from typing import Any, Literal

from msgspec import field

from overbear_domain.campaign.model.character import Character
from overbear_domain.fight.model.colours import Colour, colours_of
from overbear_domain.fight.model.membership import Membership
from overbear_domain.fight.model.result import Declared
from overbear_domain.refusal import Refused
from overbear_domain.values import Message, Value


class Result(Value, omit_defaults=True):
    """How a fight ended, as its spectators saw it."""

    seq: int
    hash: str
    """Of its `finish`. So a receipt of the campaign pins every commit of the fight up to there."""
    time: int
    rounds: int
    victor: str | None = None
    counts: bool = True
    declared: Declared | None = None


class Encounter(Value):
    """One of the campaign's fights."""

    name: str
    rules: str
    stage: Literal["prepared", "beginning", "playing", "finished", "abandoned"] = "prepared"
    party: tuple[str, ...] = ()
    latecomers: tuple[str, ...] = ()
    """Those on their way into it, since it began."""
    number: int = 0
    """Its place among those that have begun."""
    began: int = 0
    asked: int = 0
    """The commit of its latest `begin` or `send_in`."""
    trouble: str | None = None
    """Why that came to nothing."""
    result: Result | None = None

    @property
    def has_begun(self) -> bool:
        return self.number > 0

    def is_misnamed(self, name: str) -> bool:
        """`name` is the one at its table. The history keeps the name that a fight ended with."""
        return name != self.name and self.stage in ("prepared", "playing")

    @property
    def awaited(self) -> tuple[str, ...] | None:
        """Those whom it has yet to take in or refuse. None if it owes no answer."""
        return self.party if self.stage == "beginning" else self.latecomers or None


class Campaign(Value):
    id: str
    name: str = ""
    device_scope: str = ""
    """What devices' digests are made with. It is its first fight's id if it grew out of one."""
    membership: Membership = field(default_factory=Membership)
    party: dict[str, Character] = field(default_factory=dict)
    house_rules: dict[str, Message] = field(default_factory=dict)
    """By rule set: the options that are not at their defaults."""
    bestiaries: dict[str, tuple[dict[str, Any], ...]] = field(default_factory=dict)
    fights: dict[str, Encounter] = field(default_factory=dict)
    fights_made: int = 0
    active: str | None = None
    """The fight that the party is in, or on its way into."""
    seq: int = 0
    hash: str = ""
    clock: int = 0
    """Rises with every commit. It follows the time, so unlike `seq` it does not go back in a restore."""
    reseated: int = 0
    """The `clock` at the latest change that the active fight must follow."""
    assigned: dict[str, int] = field(default_factory=dict)
    """The `clock` at which each character last changed hands, or was offered."""
    expelled: frozenset[str] = frozenset()

    @property
    def current(self) -> str | None:
        """The fight that is open to the group."""
        return self.active if self.active and self.fights[self.active].stage == "playing" else None

    @property
    def party_colours(self) -> dict[str, Colour]:
        sides = dict.fromkeys(each.common.side for each in self.party.values())
        return colours_of(list(sides), self.membership.colours)

    def has_begun(self, fight: str) -> bool:
        return fight in self.fights and self.fights[fight].has_begun

    def is_away(self, character: str) -> bool:
        """In a fight, or on his way into it."""
        encounter = self.fights.get(self.active or "")
        return encounter is not None and character in (*encounter.party, *encounter.latecomers)

    def character(self, id: str) -> Character:
        if id not in self.party:
            raise Refused("not_found", "That character is not in the party.")
        return self.party[id]

    def encounter(self, id: str) -> Encounter:
        if id not in self.fights:
            raise Refused("not_found", "That fight is not one of this campaign's.")
        return self.fights[id]
