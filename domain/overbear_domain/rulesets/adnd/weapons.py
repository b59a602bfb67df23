"""Weapons and attack routines, as a sheet lists them (C17, C18, H14, H15)."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Annotated, Literal

from msgspec import Meta

from overbear_domain import limits
from overbear_domain.dice.notation import Notation, read_notation
from overbear_domain.fight.model.effects import EffectTerms
from overbear_domain.refusal import Refused, invalid
from overbear_domain.values import Name, Value, quoted

Figure = Annotated[int, Meta(ge=-100, le=100)]
SaveCategory = Literal["death", "wand", "petrification", "breath", "spell"]

OWN = ""
"""The name of the weapon that is written on the sheet itself."""

BANDS = ("Short", "Medium", "Long")

_BY_ROUND = {"3/2": (1, 2), "5/2": (2, 3), "5/4": (1, 1, 1, 2), "4/3": (1, 1, 2), "5/3": (1, 2, 2)}


class OnHit(Value, omit_defaults=True):
    effect: EffectTerms
    save: Annotated[SaveCategory | None, Meta(title="Save against")] = None


Attacks = Annotated[int, Meta(ge=1, le=limits.ATTACKS)] | Literal["3/2", "5/2", "5/4", "4/3", "5/3"]
Reach = Annotated[
    Annotated[int, Meta(ge=1, le=limits.REACH)] | None,
    Meta(title="Reach", description="In hexes. Blank is 1, or for a weapon with a range none."),
]
Range = Annotated[
    Annotated[tuple[Annotated[int, Meta(ge=1, le=limits.RANGE)], ...], Meta(min_length=3, max_length=3)]
    | None,
    Meta(
        title="Range",
        description="The last hex of short, medium and long range.",
        extra={"wanted": "three distances in hexes: short, medium and long"},
        extra_json_schema={"entries": BANDS},
    ),
]
Touch = Annotated[OnHit | None, Meta(title="On a hit", description="Such as a ghoul's paralysing touch.")]


class Weapon(Value, omit_defaults=True):
    name: Name
    damage: Annotated[str, Meta(description="Dice, or a routine such as 1d3/1d3/1d6.")]
    magic: Annotated[Figure, Meta(title="Plus")] = 0
    attacks: Annotated[Attacks | None, Meta(description="Blank: as on the sheet.")] = None
    reach: Reach = None
    range: Range = None
    on_hit: Touch = None

    @property
    def melee_reach(self) -> int:
        """How far it strikes from the hand. A bow does not at all."""
        return self.reach or (0 if self.range else 1)

    @property
    def furthest(self) -> int:
        return self.range[-1] if self.range else self.melee_reach


@lru_cache(maxsize=1024)
def blows(damage: str, attacks: int | str, round: int) -> tuple[Notation, ...]:
    """C17. The dice of each attack in that round. A routine is as many as it has parts."""
    if len(routine := read_routine(damage)) > 1:
        return routine
    cycle = (attacks,) if isinstance(attacks, int) else _BY_ROUND[attacks]
    return routine * cycle[(round - 1) % len(cycle)]


@lru_cache(maxsize=1024)
def read_routine(text: str) -> tuple[Notation, ...]:
    """The dice of each part. A stroke within a label, as in `1d6 fire/acid`, parts nothing."""
    try:
        return (read_weapon_dice(text),)
    except Refused:
        parts = text.replace("\N{FULLWIDTH SOLIDUS}", "/").split("/")
        if len(parts) == 1 or len(text) > limits.DICE_LENGTH:
            raise
    if len(parts) > limits.ATTACKS:
        raise Refused("limit", f"A routine has {limits.ATTACKS} attacks at most.")
    if not all(map(str.strip, parts)):
        raise invalid("A routine has dice for each attack, such as 1d3/1d3/1d6.")
    routine = tuple(read_weapon_dice(part.strip()) for part in parts)
    if looks_divided(parts):
        raise invalid(
            f"{quoted(text)} reads as a division, and damage is never divided. For a second attack that"
            f" always does {routine[1]}, write {routine[1]} points."
        )
    return routine


def looks_divided(parts: Sequence[str]) -> bool:
    """Whether they are dice and then a bare number, as in 1d6/2, which many write for half of a d6."""
    first, *others = (part.strip() for part in parts)
    return len(others) == 1 and not first.isdecimal() and others[0].isdecimal() and others[0] != "1"


def read_weapon_dice(text: str) -> Notation:
    """Dice whose odds can be worked out at once."""
    notation = read_notation(text)
    if sum(each.count * each.sides for each in notation.terms if each.drops_some) > limits.FACES_TO_KEEP_FROM:
        raise Refused(
            "limit", f"A weapon keeps from dice of {limits.FACES_TO_KEEP_FROM} sides in all at most."
        )
    return notation


def read_plain_dice(text: str) -> Notation:
    """Those of a power or a hazard, to which no bonus is added."""
    notation = read_weapon_dice(text)
    if notation.highest < 1:
        raise invalid(f"{quoted(text)} never comes to 1 or more.")
    return notation
