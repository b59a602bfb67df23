"""A combatant among the zones, and what a shove leaves on the field."""

from typing import Annotated, Literal, get_args

from msgspec import Meta, field
from msgspec.structs import replace

from overbear_domain import limits
from overbear_domain.fight.model.combatant import Combatant
from overbear_domain.fight.model.game import Game
from overbear_domain.refusal import naming
from overbear_domain.rulesets.shove.options import Kind, Options
from overbear_domain.rulesets.shove.zones import Zone, check_zone
from overbear_domain.values import Id, Value

Condition = Literal["prone", "off_balance", "displaced"]
CONDITIONS: tuple[Condition, ...] = get_args(Condition)

Rating = Annotated[int, Meta(ge=0, le=40)]

NOWHERE = ""
"""The place of a newcomer, until he is given one."""


class ShoveCombatant(Combatant, kw_only=True):
    vigor: Annotated[Rating, Meta(title="Vigor")] = 1
    athletics: Annotated[Rating, Meta(title="Athletics")] = 0
    melee: Annotated[Rating, Meta(title="Melee")] = 0
    endurance: Annotated[Rating, Meta(title="Endurance")] = 0
    evasion: Annotated[Rating, Meta(title="Evasion")] = 0
    reach_shove: Annotated[
        bool, Meta(title="Shoves from Reach", description="A weapon or an ability allows it (S5).")
    ] = False
    at: Annotated[Zone, Meta(title="Zone")] = NOWHERE
    """One who has fled or fallen is shown nowhere, and keeps here the zone that he left."""
    engaged: Annotated[tuple[Id, ...], Meta(max_length=limits.COMBATANTS, title="Engaged with")] = ()
    """Sorted. Each of them lists him too, is in his zone, and is not down (S2)."""
    home: int = 1
    """The rank of his side's home edge (S1)."""
    acted: bool = False
    impact: int = 0
    prone: bool = False
    off_balance: bool = False
    displaced: bool = False
    recovering: bool = False
    """His side's turn has begun since he was displaced, so that ends with the turn (S11)."""
    pressure: tuple[str, ...] = ()
    """The foes whom he may follow up in this turn (S13)."""
    pressure_next: tuple[str, ...] = ()

    def has(self, condition: Condition) -> bool:
        present: bool = getattr(self, condition)
        return present

    @property
    def afield(self) -> bool:
        """Whether he counts in his zone: he is not down, and has neither fled nor fallen."""
        return self.hp > 0 and not self.gone

    @property
    def steady(self) -> bool:
        """Whether he can lend a die to an ally (S3, S7)."""
        return not (self.prone or self.displaced or self.surrendered)

    def holds_back(self, other: "ShoveCombatant") -> bool:
        """Whether a link with him keeps the other from moving or fleeing (S4, C14)."""
        return self.side != other.side and not self.surrendered


class Spending(Value):
    """A shove whose Impact is still being spent (S9)."""

    actor: str
    involved: tuple[str, ...]
    damage_done: bool = False


class Opening(Value):
    """S12. A gap through which one side may leave a zone, whoever bars the way."""

    zone: str
    side: str
    turns: int
    """How many more of the side's turns must end before it collapses."""
    secret_of: str | None = None
    """Its maker, if he was hidden: it is known only to those who see him."""

    def same_way(self, other: "Opening") -> bool:
        return (self.zone, self.side, self.secret_of) == (other.zone, other.side, other.secret_of)


class Board(Value):
    spending: Spending | None = None
    openings: tuple[Opening, ...] = ()
    terrain: dict[str, Kind] = field(default_factory=dict)
    """By zone (S16). Never changed in place."""


ShoveGame = Game[ShoveCombatant, Board, Options]


def initial(options: Options) -> Board:
    options.check()
    for number, patch in enumerate(options.terrain, 1):
        for zone in patch.zones:
            with naming(f"House rules: Terrain, row {number}, Zones"):
                check_zone(options, zone)
    return Board(terrain={zone: patch.kind for patch in options.terrain for zone in patch.zones})


def linked(game: ShoveGame, combatant: ShoveCombatant) -> list[ShoveCombatant]:
    return [game.combatants[id] for id in combatant.engaged]


def count_links(game: ShoveGame) -> int:
    return sum(len(combatant.engaged) for combatant in game.combatants.values()) // 2


def pending(game: ShoveGame) -> str | None:
    return game.board.spending.actor if game.board.spending else None


def awaits(game: ShoveGame, combatant: ShoveCombatant) -> bool:
    return not combatant.acted or combatant.impact > 0


def refresh(options: Options, combatant: ShoveCombatant) -> ShoveCombatant:
    has_pressure = combatant.pressure or combatant.pressure_next
    if not (combatant.acted or has_pressure) and combatant.recovering == combatant.displaced:
        return combatant
    return replace(
        combatant,
        acted=False,
        recovering=combatant.displaced,
        pressure=combatant.pressure_next,
        pressure_next=(),
    )


def conditions_of(options: Options, combatant: ShoveCombatant) -> tuple[str, ...]:
    """C9: while he is down, that alone shows."""
    if combatant.hp <= 0:
        return ("down",)
    return (
        ("displaced",) * combatant.displaced
        + ("off_balance",) * combatant.off_balance
        + ("prone",) * combatant.prone
    )


def impose(combatant: ShoveCombatant, conditions: frozenset[str]) -> ShoveCombatant:
    wanted = {condition: condition in conditions for condition in CONDITIONS}
    return replace(combatant, recovering=combatant.recovering and wanted["displaced"], **wanted)
