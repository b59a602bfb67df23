"""The commands of `shove`."""

from typing import Annotated, Literal

from msgspec import Meta, field

from overbear_domain import limits
from overbear_domain.fight.model.commands import Action, Aimed, Decision, Joint, Tool
from overbear_domain.rulesets.shove.options import ImpactEffect, Painted
from overbear_domain.rulesets.shove.state import Condition
from overbear_domain.rulesets.shove.zones import Zone
from overbear_domain.values import Id

Impact = Annotated[int, Meta(ge=0, le=1_000)]


class Shove(Joint, tag="shove"):
    allow: bool = False
    """The GM's word that the fiction supports it, from Reach or from the ground (S5)."""
    impact: Impact | None = None
    """The outcome of a contest that the GM has settled some other way (S6)."""


class Strike(Aimed, tag="strike"):
    impact: Impact | None = None


class Spend(Decision, tag="spend"):
    effect: ImpactEffect
    who: Id | None = None
    partner: Id | None = field(default=None, name="from")
    to: Zone | None = None
    condition: Condition | None = None


class Engage(Aimed, tag="engage"):
    pass


class Walk(Action, tag="move"):
    to: Zone | None = None


class Stand(Action, tag="stand"):
    pass


class FollowUp(Aimed, tag="follow_up"):
    pass


class Paint(Tool, tag="terrain"):
    zones: Painted
    kind: Literal["wall", "drop", "fire", "clear"]
    depth: Annotated[int, Meta(ge=1, le=limits.DEPTH)] | None = None
    """Taken so that one command serves `hex` too. Here a fall does no damage, however far."""


Deed = FollowUp | Stand | Shove | Strike | Engage | Walk
"""What takes a combatant's one action of the turn."""

ShoveCommand = Spend | Deed | Paint
