"""The commands by which a campaign's server reaches into one of its fights."""

from typing import Any

from msgspec import field

from overbear_domain.fight.model.colours import Colour
from overbear_domain.fight.model.commands import Command
from overbear_domain.fight.model.effects import Effect
from overbear_domain.values import Id, Name, Value


class Member(Value, omit_defaults=True):
    seat: Id
    name: Name
    devices: tuple[Id, ...] = ()
    """Those that the campaign knows him by."""
    side: Name | None = None


class Casting(Value, omit_defaults=True):
    """Who plays a character. The fight takes it up only if that changed since it last heard."""

    character: Id
    clock: int
    seat: Id | None = None
    offered: bool = False


class Arrival(Value, omit_defaults=True):
    sheet: dict[str, Any]
    effects: tuple[Effect, ...] = ()


class Enrol(Command, tag="enrol"):
    campaign: Id
    founds: Name | None = None
    """The name of a new campaign, which starts from this fight as it stands."""
    party: tuple[tuple[Id, Id], ...] = ()
    """Each character's id in the campaign, and here."""
    followed: int = 0


class Admit(Command, tag="admit"):
    member: Member


class BringParty(Command, tag="bring_party"):
    clock: int
    seats: tuple[Member, ...]
    castings: tuple[Casting, ...]
    party: tuple[Arrival, ...]
    linked_sides: tuple[Name, ...] = ()
    colours: dict[Name, Colour] = field(default_factory=dict)
    """The party's, and those that the campaign remembers for other sides."""


class BringLatecomers(Command, tag="bring_latecomers"):
    """They join a fight that has begun. Its seats follow the campaign's in the same commit."""

    clock: int
    seats: tuple[Member, ...]
    castings: tuple[Casting, ...]
    party: tuple[Arrival, ...]
    expelled: tuple[Id, ...] = ()
    linked_sides: tuple[Name, ...] = ()


class FollowSeats(Command, tag="follow_seats"):
    clock: int
    seats: tuple[Member, ...]
    castings: tuple[Casting, ...]
    expelled: tuple[Id, ...] = ()
    linked_sides: tuple[Name, ...] = ()


FromCampaign = Enrol | Admit | BringParty | BringLatecomers | FollowSeats
