"""The commands that `hex` and `brawl` share, and the fields that their attacks do."""

from typing import Annotated

from msgspec import Meta

from overbear_domain.fight.model.commands import Action, Aimed, Call
from overbear_domain.fight.model.sight import Sight
from overbear_domain.refusal import Refused
from overbear_domain.rulesets.adnd.sheet import Power
from overbear_domain.rulesets.adnd.weapons import Figure, SaveCategory
from overbear_domain.values import Id, Name

GmsModifier = Annotated[Figure, Meta(description="For this one roll. The whole table sees it.")]


class Attack(Aimed, tag="attack"):
    weapon: Name | None = None
    """One of his other weapons, in place of the sheet's own."""
    modifier: GmsModifier = 0


class Use(Action, tag="use"):
    """Not `Aimed`, since he may be his own target (C22)."""

    power: Name | Power
    """One from his sheet, or from the GM any at all."""
    target: Id | None = None


class CallForSaves(Call, tag="save"):
    against: SaveCategory = "spell"
    modifier: GmsModifier = 0


FORMS = {
    "power": (Power, tuple(name for name in Power.__struct_fields__ if name != "uses")),
    "save": (CallForSaves, ("against", "modifier")),
    "modifier": (Attack, ("modifier",)),
}


def check_modifier(modifier: int, sight: Sight) -> None:
    if modifier and not sight.gm:
        raise Refused("forbidden", "Only the GM can give a roll a modifier.")
