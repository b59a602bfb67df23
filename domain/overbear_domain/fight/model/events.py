"""The events of every fight. They record outcomes, so replaying one never does a rule's arithmetic."""

from typing import Any, Generic, Literal, final

from msgspec import field

from overbear_domain.dice.roll import Roll
from overbear_domain.fight.model.colours import Colour
from overbear_domain.fight.model.commands import Origin, Parent
from overbear_domain.fight.model.corrections import Correction
from overbear_domain.fight.model.effects import Effect
from overbear_domain.fight.model.game import F, Settings
from overbear_domain.fight.model.membership import Speaker
from overbear_domain.fight.model.pictures import MapPicture
from overbear_domain.fight.model.result import Declared
from overbear_domain.seats import GM
from overbear_domain.values import Value

Cause = Literal["fall", "fire", "bleeding"]
"""Of damage that no blow does."""


class Event(Value, tag_field="type", omit_defaults=True):
    """Each event names its own tag, which is stored. Its fields are tuples and values, never sets."""


class GameEvent(Event):
    """Changes the game in the same way under every rule set."""


class MembershipEvent(Event):
    """Leaves the game alone, and is never undone."""


class Added(GameEvent, Generic[F], tag="Added"):
    combatants: tuple[F, ...] = field(name="fighters")
    returning: bool = False
    """He was removed, and takes up his old place in the list and his old player."""


class Edited(GameEvent, Generic[F], tag="Edited"):
    combatant: F = field(name="fighter")
    changes: tuple[tuple[str, Any, Any], ...]
    """Each field that the GM changed, with its old and its new value."""


class Removed(GameEvent, tag="Removed"):
    who: str


@final
class Wounded(GameEvent, tag="Wounded"):
    who: str
    amount: int
    hp: int
    by: str | None = None
    rolls: tuple[Roll, ...] = ()
    cause: Cause | None = None


class Healed(GameEvent, tag="Healed"):
    who: str
    amount: int
    hp: int


class TurnsLost(GameEvent, tag="TurnsLost"):
    who: str
    lost_turns: int


class EffectAdded(GameEvent, tag="EffectAdded"):
    who: str
    effect: Effect


class EffectEnded(GameEvent, tag="EffectEnded"):
    who: str
    name: str


@final
class StateChanged(GameEvent, tag="StateChanged"):
    who: str
    was: tuple[str, ...]
    conditions: tuple[str, ...]


class Fled(GameEvent, tag="Fled"):
    who: str


class Surrendered(GameEvent, tag="Surrendered"):
    who: str


class Improvised(GameEvent, tag="Improvised"):
    who: str
    text: str
    rolls: tuple[Roll, ...] = ()


class MoraleChecked(GameEvent, tag="MoraleChecked"):
    rolls: tuple[Roll, ...]
    """One for each who checked."""
    routed: tuple[str, ...] = ()
    tested: tuple[str, ...] = ()
    """Those for whom this was the check that is due when half of a side is out."""


class InitiativeRolled(GameEvent, tag="InitiativeRolled"):
    side: str
    face: int
    again: bool
    secret: bool


class Started(GameEvent, tag="Started"):
    order: tuple[str, ...]


class Reordered(GameEvent, tag="Reordered"):
    order: tuple[str, ...]
    this_round: tuple[str, ...] = ()
    """The order of the round under way, in which each side keeps its one turn. If empty, `order`."""


@final
class TurnStarted(GameEvent, tag="TurnStarted"):
    round: int
    side: str


@final
class TurnEnded(GameEvent, tag="TurnEnded"):
    side: str


class TurnSkipped(GameEvent, tag="TurnSkipped"):
    side: str
    by_gm: bool = False


@final
class RoundEnded(GameEvent, tag="RoundEnded"):
    round: int


class Stalled(GameEvent, tag="Stalled"):
    stalled: bool


@final
class Passed(GameEvent, tag="Passed"):
    who: str


class Supported(GameEvent, tag="Supported"):
    who: str
    target: str


class Configured(GameEvent, tag="Configured"):
    was: Settings
    settings: Settings


class MapChanged(GameEvent, tag="MapChanged"):
    map: MapPicture | None
    is_same_picture: bool = False


class Undone(Event, tag="Undone"):
    seq: int
    """The commit taken back. The game returns to what it was just before it."""
    noticed: bool
    """Whether the public was told anything of that commit."""


class Created(Event, tag="Created"):
    name: str
    options: dict[str, Any]
    """Every table and option in full, so that the fight keeps its own rules when the defaults change."""
    origin: Origin | None = None
    position: dict[str, Any] | None = None
    corrections: tuple[Correction, ...] = ()
    prepared: bool = False
    """Whether the set-up is the GM's alone until `Opened`."""
    parent: Parent | None = None


class Opened(MembershipEvent, tag="Opened"):
    """Ends a private set-up. It comes last in its commit, whose first event says whether undo applies."""


class Finished(MembershipEvent, tag="Finished"):
    counts: bool = True
    declared: Declared | None = None
    recruits: tuple[str, ...] = ()


class Published(MembershipEvent, tag="Published"):
    pass


class Seated(MembershipEvent, tag="Seated"):
    seat: str
    name: str
    device: str | None = None
    known: tuple[str, ...] = ()
    """The devices that his campaign knows him by."""
    side: str | None = None


class SidesLinked(MembershipEvent, tag="SidesLinked"):
    sides: tuple[str, ...]
    seats: tuple[tuple[str, str], ...] = ()
    """Each player who already plays for one of them alone, and that side."""


class SideTaken(MembershipEvent, tag="SideTaken"):
    seat: str
    name: str
    side: str | None


class ColoursPicked(MembershipEvent, tag="ColoursPicked"):
    colours: dict[str, Colour]


class ChancesShown(MembershipEvent, tag="ChancesShown"):
    shown: bool


class Unseated(MembershipEvent, tag="Unseated"):
    seat: str
    name: str


class Expelled(MembershipEvent, tag="Expelled"):
    seats: tuple[str, ...]
    struck: tuple[Speaker, ...]


class SeatAsked(MembershipEvent, tag="SeatAsked"):
    seat: str
    name: str
    wanted: str
    wanted_name: str


class SeatReturned(MembershipEvent, tag="SeatReturned"):
    seat: str
    name: str
    wanted: str
    wanted_name: str
    agreed: bool


class DeviceNoted(MembershipEvent, tag="DeviceNoted"):
    seat: str
    name: str
    device: str


class GivenBack(MembershipEvent, tag="GivenBack"):
    who: str
    name: str


class Assigned(MembershipEvent, tag="Assigned"):
    ids: tuple[str, ...]
    seat: str
    name: str


class Offered(MembershipEvent, tag="Offered"):
    ids: tuple[str, ...]
    offered: bool
    freed: tuple[str, ...] = ()
    """Those of them who were taken from a player or a bot."""
    is_told: bool = True
    """It is no news of a character who comes from a campaign with his player."""


class Reissued(MembershipEvent, tag="Reissued"):
    link: str
    whose: str
    generation: int | None = None
    """That of a token which was issued in commits that are lost. Otherwise it is the next."""


class Rechained(MembershipEvent, tag="Rechained"):
    reason: str
    fight: str | None = None
    """The id under which an import goes on."""
    name: str | None = None
    """What an import is called, if its name was taken."""
    next_generation: int | None = None


class Enrolled(MembershipEvent, tag="Enrolled"):
    campaign: str
    founds: str | None = None
    party: tuple[tuple[str, str], ...] = ()
    has_begun: bool = False
    followed: int = 0


class PartyArrived(MembershipEvent, tag="PartyArrived"):
    """It comes first in its commit, and no undo goes back past it."""

    clock: int
    party: tuple[tuple[str, str], ...]
    """Each character's id in the campaign, and here."""
    sides: tuple[str, ...] = ()
    is_late: bool = False


class SeatsFollowed(MembershipEvent, tag="SeatsFollowed"):
    clock: int


class StoodIn(MembershipEvent, tag="StoodIn"):
    who: str
    name: str
    """His player's."""
    bot: bool
    """False once the bot has left off."""


class BotsStopped(MembershipEvent, tag="BotsStopped"):
    ids: tuple[str, ...]
    """Those whom they played, who are the GM's again."""


class Said(MembershipEvent, tag="Said"):
    speaker: str
    text: str
    between: tuple[str, ...] = ()
    """The two seats of a whisper, or those of a side as it then stood."""
    listener: str | None = None
    side: str | None = None

    def is_heard_by(self, seat: str | None) -> bool:
        """A whisper is for those seats and the GM, even once the fight is published."""
        return not self.between or seat == GM or seat in self.between


class Commented(MembershipEvent, tag="Commented"):
    """The commentator's words, which no player is told until the fight is published."""

    text: str


class Rolled(MembershipEvent, tag="Rolled"):
    speaker: str
    roll: Roll
    between: tuple[str, ...] = ()
    """The seat that rolled in secret."""
    further: tuple[Roll, ...] = ()
    """The other dice of a sum such as 1d8+1d6, which count in `roll` as modifiers."""


class Ruled(MembershipEvent, tag="Ruled"):
    text: str


class PortraitChanged(MembershipEvent, tag="PortraitChanged"):
    """It changes a sheet, but is no move: a player's choice of picture never stands in the way of an undo."""

    who: str
    image: str | None


class UndoAsked(MembershipEvent, tag="UndoAsked"):
    speaker: str
    seq: int
    """The commit of his last move."""


CombatantEvent = Removed | Wounded | Healed | TurnsLost | EffectAdded | EffectEnded | StateChanged
ConductEvent = Fled | Surrendered | Improvised | MoraleChecked
TurnEvent = (
    InitiativeRolled
    | Started
    | Reordered
    | TurnStarted
    | TurnEnded
    | TurnSkipped
    | RoundEnded
    | Stalled
    | Passed
    | Supported
)
AnyGameEvent = Added[F] | Edited[F] | CombatantEvent | ConductEvent | TurnEvent | Configured | MapChanged
TalkEvent = (
    Said
    | Commented
    | ColoursPicked
    | ChancesShown
    | Rolled
    | Ruled
    | UndoAsked
    | Rechained
    | DeviceNoted
    | PortraitChanged
)
SeatEvent = (
    Seated
    | Unseated
    | Expelled
    | SeatAsked
    | SeatReturned
    | Assigned
    | Offered
    | GivenBack
    | Reissued
    | SidesLinked
    | SideTaken
)
EnrolmentEvent = Enrolled | PartyArrived | SeatsFollowed
BotEvent = StoodIn | BotsStopped
AnyMembershipEvent = Opened | Finished | Published | SeatEvent | EnrolmentEvent | BotEvent | TalkEvent
CommonEvent = AnyGameEvent[F] | AnyMembershipEvent | Undone | Created

# For the hot path: `isinstance` is slow to say no of a struct.
GAME_EVENTS = frozenset(GameEvent.__subclasses__())
MEMBERSHIP_EVENTS = frozenset(MembershipEvent.__subclasses__())
COMMON_EVENTS = GAME_EVENTS | MEMBERSHIP_EVENTS | {Undone, Created}
