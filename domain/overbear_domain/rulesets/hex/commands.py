"""The commands of `hex`."""

from typing import Annotated

from msgspec import Meta

from overbear_domain.fight.model.commands import Action, Aimed, Tool
from overbear_domain.rulesets.adnd import commands as adnd
from overbear_domain.rulesets.adnd.commands import Attack as Attack
from overbear_domain.rulesets.adnd.commands import CallForSaves, GmsModifier
from overbear_domain.rulesets.hex.map import Hex
from overbear_domain.rulesets.hex.terrain import Burn, Depth, Kind, Painted

Hexes = Annotated[tuple[Hex, ...], Meta(max_length=99 * 99)]


class Walk(Action, tag="move"):
    to: Annotated[Hex, Meta(title="The hex to move to")]


class Overbear(Aimed, tag="overbear"):
    modifier: GmsModifier = 0


class Use(adnd.Use, tag="use"):
    at: Annotated[Hex | None, Meta(title="The hex to aim at")] = None


class WorkDoor(Action, tag="door"):
    at: Annotated[Hex, Meta(title="The door's hex")]
    open: bool


class Walls(Tool, tag="walls"):
    add: Hexes = ()
    remove: Hexes = ()


class Paint(Tool, tag="terrain"):
    hexes: Painted
    kind: Kind
    depth: Depth = None
    damage: Burn = None
    open: bool = False


HexCommand = Overbear | Attack | Use | Walk | WorkDoor | Walls | Paint | CallForSaves
