"""The commands of `hex`."""

from typing import Annotated

from msgspec import Meta

from overbear_domain.fight.model.commands import Action, Aimed, Tool
from overbear_domain.rulesets.hex.map import Hex

Hexes = Annotated[tuple[Hex, ...], Meta(max_length=99 * 99)]


class Walk(Action, tag="move"):
    to: Annotated[Hex, Meta(title="The hex to move to")]


class Attack(Aimed, tag="attack"):
    pass


class Overbear(Aimed, tag="overbear"):
    pass


class Walls(Tool, tag="walls"):
    add: Hexes = ()
    remove: Hexes = ()


HexCommand = Overbear | Attack | Walk | Walls
