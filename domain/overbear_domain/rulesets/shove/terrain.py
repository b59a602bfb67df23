"""Walls, drops and fire among the zones (S16)."""

from overbear_domain.fight.decide.wounds import wounded
from overbear_domain.fight.model.ruleset import Brush, Events
from overbear_domain.refusal import illegal, invalid
from overbear_domain.rulesets.shove.commands import Paint
from overbear_domain.rulesets.shove.events import TerrainPainted
from overbear_domain.rulesets.shove.state import ShoveCombatant, ShoveGame
from overbear_domain.rulesets.shove.zones import check_zone
from overbear_domain.values import Message

BRUSHES = (
    Brush("wall", "Nobody steps into it, or is pushed into it."),
    Brush("drop", "Nobody steps into it. Whoever Impact moves there falls out of the fight."),
    Brush("fire", "Burns anyone who comes in, for 1 damage."),
    Brush("clear", "Erases whatever is there."),
)

FIRE_DAMAGE = 1

_HAZARDS: dict[str | None, Message] = {
    "drop": {"kind": "drop", "text": "a drop"},
    "fire": {"kind": "fire", "damage": str(FIRE_DAMAGE), "text": f"fire: {FIRE_DAMAGE}"},
}


def paint(game: ShoveGame, command: Paint) -> TerrainPainted:
    if command.depth and command.kind != "drop":
        raise invalid("Depth goes only with the kind Drop.")
    zones = set(command.zones)
    for zone in command.zones:
        check_zone(game.options, zone)
    for combatant in game.combatants.values() if command.kind in ("wall", "drop") else ():
        if combatant.at in zones and not combatant.gone:
            raise illegal(f"{combatant.name} is in {combatant.at}.")
    return TerrainPainted(tuple(sorted(zones)), None if command.kind == "clear" else command.kind)


def why_no_footing(game: ShoveGame, zone: str) -> str | None:
    """What the zone is, if nobody can stand in it."""
    kind = game.board.terrain.get(zone)
    return f"a {kind}" if kind in ("wall", "drop") else None


def burn(game: ShoveGame, combatant: ShoveCombatant, to: str, by: str | None = None) -> Events:
    """If that takes him into fire."""
    if to != combatant.at and game.board.terrain.get(to) == "fire":
        yield wounded(combatant, FIRE_DAMAGE, by, cause="fire")


def hazard_in(game: ShoveGame, zone: str) -> Message | None:
    """As a preview shows it."""
    return _HAZARDS.get(game.board.terrain.get(zone))
