"""The AD&D part of a combatant's sheet."""

from typing import Annotated, Literal

from msgspec import Meta, field

from overbear_domain import limits
from overbear_domain.dice.notation import Notation, read_notation
from overbear_domain.fight.model.combatant import Combatant
from overbear_domain.refusal import Refused, invalid
from overbear_domain.rulesets.adnd.tables import AdndOptions, Score

SHEET = ("str", "str_percent", "dex", "thac0", "ac", "attacks", "damage", "magic", "dead_at")

Figure = Annotated[int, Meta(ge=-100, le=100)]


class Adventurer(Combatant, kw_only=True):
    strength: Annotated[Score, Meta(title="STR")] = field(default=10, name="str")
    str_percent: Annotated[
        Annotated[int, Meta(ge=1, le=100)] | None,
        Meta(title="STR percentile", description="With STR 18 only; 100 is 18/00."),
    ] = None
    dex: Annotated[Score, Meta(title="DEX")] = 10
    thac0: Annotated[Figure, Meta(title="THAC0")] = 20
    ac: Annotated[
        Figure,
        Meta(
            title="AC",
            description="The final figure, DEX and shield included.",
            extra_json_schema={"ascending_base": 20},
        ),
    ] = 10
    attacks: Annotated[
        Annotated[int, Meta(ge=1, le=20)] | Literal["3/2", "5/2"],
        Meta(title="Attacks", description="A number, or 3/2 or 5/2 for one more in even rounds."),
    ] = 1
    damage: Annotated[str, Meta(title="Weapon damage")] = "1d6"
    magic: Annotated[Figure, Meta(title="Weapon's plus")] = 0
    dead_at: Annotated[
        Annotated[int, Meta(ge=-limits.HIT_POINTS, le=0)] | None,
        Meta(title="Dead at", description="In place of the fight's own figure."),
    ] = None

    def attacks_in(self, round: int) -> int:
        if isinstance(self.attacks, int):
            return self.attacks
        return (1 if self.attacks == "3/2" else 2) + (round % 2 == 0)

    def is_dead(self, options: AdndOptions, temporary: int = 0) -> bool:
        """C9. Only real damage kills."""
        return self.hp + temporary <= (options.dead_at if self.dead_at is None else self.dead_at)


def read_weapon_dice(text: str) -> Notation:
    """Dice whose odds can be worked out at once."""
    notation = read_notation(text)
    if sum(each.count * each.sides for each in notation.terms if each.drops_some) > limits.FACES_TO_KEEP_FROM:
        raise Refused(
            "limit", f"A weapon keeps from dice of {limits.FACES_TO_KEEP_FROM} sides in all at most."
        )
    return notation


def check_sheet(combatant: Adventurer) -> None:
    if combatant.str_percent is not None and combatant.strength != 18:
        raise invalid(
            f"{combatant.name}: STR percentile goes with STR 18 only, not with {combatant.strength}."
        )
    try:
        read_weapon_dice(combatant.damage)
    except Refused as refused:
        raise Refused(refused.refusal.code, f"{combatant.name}: Weapon damage: {refused}") from None
