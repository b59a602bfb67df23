"""The events of `shove`."""

from overbear_domain.dice.roll import Roll
from overbear_domain.fight.model.events import Event
from overbear_domain.rulesets.shove.options import ImpactEffect, Kind
from overbear_domain.rulesets.shove.state import Condition, Opening


class Acted(Event, tag="Acted"):
    """These combatants' actions are spent."""

    ids: tuple[str, ...]


class Shoved(Event, tag="Shoved"):
    who: str
    target: str
    impact: int
    involved: tuple[str, ...]
    rolls: tuple[Roll, ...] = ()
    """The actor's pool and the defender's; none if the GM named the Impact."""
    allies: tuple[str, ...] = ()
    allowed: bool = False


class Struck(Event, tag="Struck"):
    who: str
    target: str
    impact: int
    rolls: tuple[Roll, ...] = ()


class Engaged(Event, tag="Engaged"):
    who: str
    target: str


class Disengaged(Event, tag="Disengaged"):
    who: str
    others: tuple[str, ...]


class Moved(Event, tag="Moved"):
    who: str
    origin: str
    to: str


class Blocked(Event, tag="Blocked"):
    """Someone hidden has kept him from the zone that he was bound for."""

    who: str


class Pushed(Event, tag="Pushed"):
    who: str
    by: str
    origin: str
    to: str
    """The same as `origin` when he is only forced from Engaged to Close."""
    collided: tuple[str, ...] = ()


class ImpactSpent(Event, tag="ImpactSpent"):
    who: str
    effect: ImpactEffect
    cost: int
    left: int


class ImpactDropped(Event, tag="ImpactDropped"):
    who: str
    amount: int


class Unsettled(Event, tag="Unsettled"):
    who: str
    condition: Condition


class Recovered(Event, tag="Recovered"):
    who: str
    condition: Condition


class PressureGained(Event, tag="PressureGained"):
    who: str
    target: str


class PressureUsed(Event, tag="PressureUsed"):
    who: str
    target: str


class PressureLapsed(Event, tag="PressureLapsed"):
    who: str


class OpeningMade(Event, tag="OpeningMade"):
    who: str
    opening: Opening


class OpeningNarrowed(Event, tag="OpeningNarrowed"):
    opening: Opening
    """As it now is. With no turns left, it has collapsed."""


class Forgotten(Event, tag="Forgotten"):
    """Nothing refers any longer to one whom the GM has removed, so his id is free for a newcomer."""

    who: str


class TerrainPainted(Event, tag="TerrainPainted"):
    zones: tuple[str, ...]
    kind: Kind | None
    """None clears them."""


class Fell(Event, tag="Fell"):
    who: str
    at: str
    edge: str
    """The zone from which he was driven."""


FieldEvent = OpeningMade | OpeningNarrowed | TerrainPainted | Fell
LinkEvent = Engaged | Disengaged | Moved | Blocked | Pushed
ContestEvent = Acted | Shoved | Struck | ImpactSpent | ImpactDropped
AftermathEvent = Unsettled | Recovered | PressureGained | PressureUsed | PressureLapsed
ShoveEvent = LinkEvent | ContestEvent | AftermathEvent | FieldEvent | Forgotten
