"""A spell or other named effect: as it is written down, and as it lies on a combatant (C13, C20)."""

from typing import Annotated

from msgspec import Meta

from overbear_domain import limits
from overbear_domain.values import Bonus, Name, Value

_Count = Annotated[int, Meta(ge=1, le=limits.COMMITS)]

HitBonus = Annotated[Bonus, Meta(title="To hit")]
ArmourBonus = Annotated[Bonus, Meta(title="AC bonus", description="How much better his armour class is.")]
SaveBonus = Annotated[Bonus, Meta(title="Saving throw bonus")]
Helpless = Annotated[bool, Meta(description="He cannot act, and an attack on him cannot miss.")]
Wakes = Annotated[bool, Meta(title="Damage ends it")]
Rounds = Annotated[_Count | None, Meta(description="Counting this one. Blank: until it is dispelled.")]
Turns = Annotated[_Count | None, Meta(description="Of his own side, from its next. In place of rounds.")]


class EffectTerms(Value, omit_defaults=True):
    """What a weapon or a power puts on its victim."""

    name: Name
    hit: HitBonus = 0
    damage: Bonus = 0
    ac: ArmourBonus = 0
    save: SaveBonus = 0
    helpless: Helpless = False
    wakes: Wakes = False
    rounds: Rounds = None
    turns: Turns = None


class Effect(Value, omit_defaults=True):
    name: str
    hit: int
    damage: int
    until: int | None
    """The last round in which it holds."""
    ac: int = 0
    save: int = 0
    helpless: bool = False
    wakes: bool = False
    turns: int | None = None
    """How many more of his side's turns must begin. At 0, it ends with the turn under way."""
