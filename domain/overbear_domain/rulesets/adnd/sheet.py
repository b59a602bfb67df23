"""The AD&D part of a combatant's sheet."""

from typing import Annotated

from msgspec import Meta, field

from overbear_domain import limits
from overbear_domain.dice.notation import Notation
from overbear_domain.fight.model.combatant import Combatant
from overbear_domain.fight.model.effects import EffectTerms
from overbear_domain.rulesets.adnd.tables import AdndOptions, Score
from overbear_domain.rulesets.adnd.weapons import (
    OWN,
    Attacks,
    Figure,
    Range,
    Reach,
    SaveCategory,
    Touch,
    Weapon,
    blows,
)
from overbear_domain.values import Name, Value

SHEET = ("str", "str_percent", "dex", "thac0", "ac", "attacks", "damage", "magic", "dead_at")
EXTRAS = ("reach", "range", "on_hit", "weapons", "saves", "powers")

EFFECTS = ("hit", "damage", "ac", "save", "helpless", "wakes", "rounds", "turns")

DEFAULT_SAVE = 17

_Save = Annotated[int, Meta(ge=1, le=30)]


class Saves(Value):
    """C21. What a saving throw must reach, by what it is against."""

    death: _Save = DEFAULT_SAVE
    wand: _Save = DEFAULT_SAVE
    petrification: _Save = DEFAULT_SAVE
    breath: _Save = DEFAULT_SAVE
    spell: _Save = DEFAULT_SAVE


class Power(Value, omit_defaults=True):
    """C22. A spell, a breath or the like."""

    name: Name
    range: Annotated[int, Meta(ge=0, le=limits.RANGE, description="In hexes; 0 is his own.")] = 1
    radius: Annotated[int, Meta(ge=0, le=limits.RADIUS, description="In hexes. It takes friends too.")] = 0
    damage: str | None = None
    heal: Annotated[str | None, Meta(title="Healing")] = None
    save: Annotated[SaveCategory | None, Meta(title="Save against")] = None
    half: Annotated[bool, Meta(title="Half damage on a save")] = False
    effect: EffectTerms | None = None
    uses: Annotated[
        Annotated[int, Meta(ge=0, le=limits.USES)] | None,
        Meta(title="Uses left", description="Blank: no end."),
    ] = None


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
        Attacks, Meta(title="Attacks", description="A number, or so many in so many rounds, such as 3/2.")
    ] = 1
    damage: Annotated[str, Meta(title="Weapon damage")] = "1d6"
    magic: Annotated[Figure, Meta(title="Weapon's plus")] = 0
    dead_at: Annotated[
        Annotated[int, Meta(ge=-limits.HIT_POINTS, le=0)] | None,
        Meta(title="Dead at", description="In place of the fight's own figure."),
    ] = None
    reach: Reach = None
    range: Range = None
    on_hit: Touch = None
    weapons: Annotated[tuple[Weapon, ...], Meta(max_length=limits.WEAPONS, title="Other weapons")] = ()
    saves: Annotated[
        _Save | Saves, Meta(title="Saving throws", description="One figure for all, or one for each kind.")
    ] = DEFAULT_SAVE
    powers: Annotated[tuple[Power, ...], Meta(max_length=limits.POWERS, title="Powers")] = ()
    wielding: str | None = None
    """For one with several weapons, the name of that with which he has attacked in this turn (C18)."""

    @property
    def own_weapon(self) -> Weapon:
        return Weapon(OWN, self.damage, self.magic, None, self.reach, self.range, self.on_hit)

    @property
    def has_arsenal(self) -> bool:
        """Whether he has anything but one weapon that strikes next to him."""
        return bool(self.weapons or self.range or self.reach)

    @property
    def weapon_in_hand(self) -> Weapon:
        for weapon in self.weapons:
            if weapon.name == self.wielding:
                return weapon
        return self.own_weapon

    def blows_with(self, weapon: Weapon, round: int) -> tuple[Notation, ...]:
        """C17. The dice of each of his attacks in that round."""
        return blows(weapon.damage, weapon.attacks or self.attacks, round)

    def attacks_in(self, round: int) -> int:
        if self.wielding:
            return len(self.blows_with(self.weapon_in_hand, round))
        return len(blows(self.damage, self.attacks, round))

    def fatal_hp(self, options: AdndOptions) -> int:
        return options.dead_at if self.dead_at is None else self.dead_at

    def is_dead(self, options: AdndOptions, temporary: int = 0) -> bool:
        """C9. Only real damage kills."""
        return self.hp + temporary <= self.fatal_hp(options)
