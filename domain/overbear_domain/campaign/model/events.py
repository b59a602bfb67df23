"""A campaign's events. They record outcomes. Those of its seats are a fight's own."""

from typing import Any

from overbear_domain.campaign.model.character import Character
from overbear_domain.campaign.model.commands import Seats
from overbear_domain.campaign.model.state import Result
from overbear_domain.fight.model import events as fight
from overbear_domain.fight.model.colours import Colour
from overbear_domain.fight.model.events import Event


class Founded(Event, tag="Founded"):
    name: str
    device_scope: str
    seats: Seats | None = None


class Imported(Event, tag="Imported"):
    campaign: str
    fights: dict[str, str]


class Renamed(Event, tag="Renamed"):
    name: str


class HouseRulesSet(Event, tag="HouseRulesSet"):
    rules: str
    options: dict[str, Any]


class ColoursKept(Event, tag="ColoursKept"):
    colours: dict[str, Colour]


class CharactersJoined(Event, tag="CharactersJoined"):
    characters: tuple[Character, ...]


class SheetEdited(Event, tag="SheetEdited"):
    character: Character
    editor: str
    changes: tuple[tuple[str, Any, Any], ...]
    """Each field that changed, with its old and its new value."""


class CharacterLeft(Event, tag="CharacterLeft"):
    who: str


class Rested(Event, tag="Rested"):
    characters: tuple[Character, ...]


class CameHome(Event, tag="CameHome"):
    characters: tuple[Character, ...]


class BestiaryKept(Event, tag="BestiaryKept"):
    name: str
    combatants: tuple[dict[str, Any], ...]


class BestiaryDropped(Event, tag="BestiaryDropped"):
    name: str


class FightPrepared(Event, tag="FightPrepared"):
    fight: str
    name: str
    rules: str


class FightRenamed(Event, tag="FightRenamed"):
    fight: str
    name: str


class FightDiscarded(Event, tag="FightDiscarded"):
    fight: str


class PartySent(Event, tag="PartySent"):
    fight: str
    party: tuple[str, ...]


class FightCalledOff(Event, tag="FightCalledOff"):
    fight: str
    trouble: str


class FightBegan(Event, tag="FightBegan"):
    fight: str
    name: str
    number: int
    time: int


class LatecomersSent(Event, tag="LatecomersSent"):
    fight: str
    party: tuple[str, ...]


class LatecomersArrived(Event, tag="LatecomersArrived"):
    fight: str
    party: tuple[str, ...]


class LatecomersTurnedBack(Event, tag="LatecomersTurnedBack"):
    fight: str
    trouble: str


class FightEnded(Event, tag="FightEnded"):
    fight: str
    name: str
    result: Result


class FightAbandoned(Event, tag="FightAbandoned"):
    fight: str


PartyEvent = CharactersJoined | SheetEdited | CharacterLeft | Rested | CameHome
FightEvent = (
    FightPrepared
    | FightRenamed
    | FightDiscarded
    | PartySent
    | FightCalledOff
    | FightBegan
    | FightEnded
    | FightAbandoned
    | LatecomersSent
    | LatecomersArrived
    | LatecomersTurnedBack
)
SeatEvent = fight.SeatEvent | fight.DeviceNoted | fight.Rechained
CampaignEvent = (
    Founded
    | Imported
    | Renamed
    | HouseRulesSet
    | ColoursKept
    | BestiaryKept
    | BestiaryDropped
    | PartyEvent
    | FightEvent
    | SeatEvent
)
