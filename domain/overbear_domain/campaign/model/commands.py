"""A campaign's commands. Those for seats and for a sheet are a fight's own, and mean the same."""

from typing import Annotated, Any

from msgspec import Meta, field

from overbear_domain.campaign import limits
from overbear_domain.campaign.model.state import Result
from overbear_domain.fight.model import commands as fight
from overbear_domain.fight.model.colours import Colour
from overbear_domain.fight.model.commands import Amount, Command
from overbear_domain.fight.model.effects import Effect
from overbear_domain.values import Id, Name, Value

Characters = Annotated[tuple[Id, ...], Meta(max_length=limits.PARTY)]


class Configure(Command, tag="configure"):
    name: Name


class SetHouseRules(Command, tag="house_rules"):
    rules: Annotated[Id, Meta(title="Rule set")]
    options: Annotated[dict[str, Any] | str | None, Meta(title="House rules")] = None


class Rest(Command, tag="rest"):
    actors: Annotated[Characters | None, Meta(title="Who rests")] = None
    hp: Annotated[Amount | None, Meta(title="Hit points regained")] = None
    powers: bool = True


class Begin(Command, tag="begin"):
    fight: Id
    party: Annotated[Characters | None, Meta(title="Who takes part")] = None


class SendIn(Command, tag="send_in"):
    """Those who are at home join the fight under way."""

    actors: Annotated[
        tuple[Id, ...], Meta(min_length=1, max_length=limits.PARTY, title="Who joins the fight")
    ]


class Abandon(Command, tag="abandon"):
    """Gives up a fight that cannot be finished. Nothing comes home from it."""

    fight: Id


class KeepBestiary(Command, tag="keep_bestiary"):
    name: Name
    combatants: Annotated[tuple[dict[str, Any], ...], Meta(min_length=1, max_length=limits.BESTIARY_ENTRIES)]


class DropBestiary(Command, tag="drop_bestiary"):
    name: Name


class Seats(Value, omit_defaults=True):
    """The seats and links that a campaign takes over from its first fight. The fields are `Membership`'s."""

    seats: dict[str, str] = field(default_factory=dict)
    seated: int = 0
    generations: dict[str, int] = field(default_factory=dict)
    next_generation: int | None = None
    devices: dict[str, str] = field(default_factory=dict)
    known_devices: dict[str, tuple[str, ...]] = field(default_factory=dict)
    asking: dict[str, str] = field(default_factory=dict)
    returned: dict[str, str] = field(default_factory=dict)
    side_links: dict[str, str] = field(default_factory=dict)
    seat_sides: dict[str, str] = field(default_factory=dict)


class Survivor(Value, omit_defaults=True):
    """One of the party, as a fight left him."""

    sheet: dict[str, Any]
    effects: tuple[Effect, ...] = ()
    full_uses: dict[str, int] = field(default_factory=dict)
    """The most that each power had in that fight."""
    dead: bool = False
    seat: str | None = None
    offered: bool = False


class Recruit(Value):
    """One who was added in a fight, and stays with the party. His id is the fight's."""

    came: Survivor
    left: Survivor


class FirstFight(Value, omit_defaults=True):
    """The fight that a campaign grows out of."""

    fight: str
    name: str
    rules: str
    began: int
    options: dict[str, Any]
    seats: Seats
    party: tuple[Survivor, ...] = ()
    is_open: bool = True
    result: Result | None = None
    device_scope: str = ""
    colours: dict[str, Colour] = field(default_factory=dict)


class Found(Command, tag="found"):
    campaign: Id
    name: Name
    first: FirstFight | None = None


class Import(Command, tag="import"):
    campaign: Id
    fights: dict[Id, Id]
    """The new id of each."""


class Prepare(Command, tag="prepare"):
    fight: Id
    name: Name
    rules: Id


class RenameFight(Command, tag="rename_fight"):
    """The GM has renamed it at its table."""

    fight: Id
    name: Name


class Open(Command, tag="open"):
    """The party stands in the fight that commit `asked` began."""

    fight: Id
    asked: int
    name: Name
    hash: str
    """Of the fight's commit that took it in."""


class Arrive(Command, tag="arrive"):
    """The latecomers that commit `asked` sent stand in the fight."""

    fight: Id
    asked: int
    hash: str
    """Of the fight's commit that took them in."""


class CallOff(Command, tag="call_off"):
    """The fight would not take the party, or the latecomers."""

    fight: Id
    asked: int
    trouble: str


class BringHome(Command, tag="bring_home"):
    fight: Id
    name: Name
    result: Result
    party: tuple[Survivor, ...] = ()
    recruits: tuple[Recruit, ...] = ()
    colours: dict[str, Colour] = field(default_factory=dict)
    """Those picked for the sides that everyone saw."""


class Forget(Command, tag="forget"):
    """The fight has been deleted."""

    fight: Id


PartyCommand = fight.Add | fight.Edit | fight.Remove | fight.Dispel | Rest
BestiaryCommand = KeepBestiary | DropBestiary
Crossing = Import | Prepare | RenameFight | Open | Arrive | CallOff | BringHome | Forget
"""The process manager's: each answers something that happened to a fight."""
FightsCommand = Begin | SendIn | Abandon | Crossing
CampaignCommand = (
    Configure | SetHouseRules | PartyCommand | BestiaryCommand | FightsCommand | fight.Seating | fight.Rechain
)
