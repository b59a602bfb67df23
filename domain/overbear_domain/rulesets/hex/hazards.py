"""Fire and drops, and what they do to whoever ends up in them (H18, H19)."""

from typing import Literal

from overbear_domain.dice.notation import read_notation
from overbear_domain.dice.sources import Dice
from overbear_domain.fight.decide.wounds import wounded
from overbear_domain.fight.model.ruleset import Events
from overbear_domain.rulesets.adnd.rolls import Damage, plain_roll, total_of
from overbear_domain.rulesets.hex.events import Fell
from overbear_domain.rulesets.hex.state import HexCombatant, HexGame
from overbear_domain.values import Message, Value


class Hazard(Value):
    """One value serves the dice, the odds and the preview."""

    kind: Literal["drop", "fire"]
    at: str
    damage: str | None
    """None for a drop too slight to hurt."""
    depth: int = 0

    def roll(self, of: tuple[str, ...] = ()) -> Damage | None:
        label, rule = ("Fall", "H19") if self.kind == "drop" else ("Fire", "H18")
        return plain_roll(f"{label} damage", of, read_notation(self.damage), rule) if self.damage else None

    @property
    def preview(self) -> Message:
        what = f"a drop of {self.depth:,} ft" if self.kind == "drop" else "fire"
        text = f"{what}: {self.damage}" if self.damage else what
        shown = {"kind": self.kind, "depth": self.depth, "damage": self.damage, "text": text}
        return {name: value for name, value in shown.items() if value}

    def befall(
        self, victim: HexCombatant, dice: Dice, by: str | None = None, unseen: tuple[str, ...] = ()
    ) -> Events:
        """It never stuns. `unseen` are the hidden on whose account the dice are secret."""
        if self.kind == "drop":
            yield Fell(victim.id, self.at, self.depth)
        if roll := self.roll((victim.id, *unseen)):
            rolls = roll.make(dice.among(victim))
            yield wounded(victim, total_of(rolls), by, rolls, "fall" if self.kind == "drop" else "fire")


def hazard_at(game: HexGame, hex: str | None) -> Hazard | None:
    if hex is None or (terrain := game.board.terrain.get(hex)) is None:
        return None
    if terrain.depth:
        return Hazard("drop", hex, game.options.falling_damage(terrain.depth), terrain.depth)
    return Hazard("fire", hex, terrain.damage) if terrain.kind == "fire" else None
