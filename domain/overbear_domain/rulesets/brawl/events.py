"""The events of `brawl`."""

from typing import Literal

from overbear_domain.dice.roll import Roll
from overbear_domain.fight.model.events import Event
from overbear_domain.rulesets.adnd.events import AdndEvent
from overbear_domain.rulesets.brawl.state import Stage


class Attacked(Event, tag="Attacked"):
    who: str
    target: str
    roll: Roll | None
    """None against a victim at his mercy (B16), or one who is helpless (C20)."""
    weapon: str | None = None
    """For one who has several: its name, which is empty for the sheet's own."""
    helpless: bool = False


class Punched(Event, tag="Punched"):
    who: str
    target: str
    roll: Roll
    blow: str | None
    """The table's name for it; None for a miss."""


class Wrestled(Event, tag="Wrestled"):
    who: str
    target: str
    roll: Roll
    blow: str | None


class KnockOutRolled(Event, tag="KnockOutRolled"):
    who: str
    roll: Roll
    turns: Roll | None


class Bruised(Event, tag="Bruised"):
    """How much of the wound just taken is temporary (B8)."""

    who: str
    amount: int
    temporary: int
    tally: int


class Struck(Event, tag="Struck"):
    """He recovers nothing at the end of this round (B9)."""

    who: str
    round: int


class Recovered(Event, tag="Recovered"):
    who: str
    hp: int
    temporary: int


class Mended(Event, tag="Mended"):
    """Healing has made up some of his temporary damage."""

    who: str
    temporary: int


class Spent(Event, tag="Spent"):
    ids: tuple[str, ...]


class Rushed(Event, tag="Rushed"):
    target: str
    side: str
    attackers: tuple[str, ...]
    modifier: int = 0


class Swiped(Event, tag="Swiped"):
    who: str
    target: str
    roll: Roll | None
    """None against one who is helpless (C20)."""


class RushThinned(Event, tag="RushThinned"):
    """The GM has removed an attacker, or moved him to another side."""

    attackers: tuple[str, ...]


class RushEnded(Event, tag="RushEnded"):
    target: str
    reason: Literal["met", "beaten_off", "lapsed"]


class OverbearAttempted(Event, tag="OverbearAttempted"):
    attackers: tuple[str, ...]
    target: str
    roll: Roll
    press: bool = False


class Engaged(Event, tag="Engaged"):
    """They join the pile on the target, or make one."""

    members: tuple[str, ...]
    target: str
    side: str


class BreakAttempted(Event, tag="BreakAttempted"):
    who: str
    rolls: tuple[Roll, ...]
    """His own, then each member's. None at all if he let his turn go by (B13)."""
    broke: bool


class PileShifted(Event, tag="PileShifted"):
    target: str
    stage: Stage
    may_press: bool = False


class BindAttempted(Event, tag="BindAttempted"):
    who: str
    target: str
    roll: Roll
    bound_limbs: int


class Untied(Event, tag="Untied"):
    who: str
    target: str
    bound_limbs: int


class Disengaged(Event, tag="Disengaged"):
    """They leave the pile on the target, which ends with its last member. Any of them may be gone."""

    members: tuple[str, ...]
    target: str
    reason: Literal["released", "dropped_out", "thrown_off", "pile_ended"]


BlowEvent = Attacked | Punched | Wrestled | KnockOutRolled
WoundEvent = Bruised | Struck | Recovered | Mended
RushEvent = Rushed | Swiped | RushThinned | RushEnded
PileEvent = OverbearAttempted | Engaged | BreakAttempted | PileShifted | BindAttempted | Untied | Disengaged
BrawlEvent = BlowEvent | WoundEvent | RushEvent | PileEvent | Spent | AdndEvent
