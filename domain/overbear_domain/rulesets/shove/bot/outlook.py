"""Who a bot's foes are, and what things are worth to it, in points of damage."""

from overbear_domain.rulesets.shove.scene import Scene
from overbear_domain.rulesets.shove.state import ShoveCombatant
from overbear_domain.rulesets.shove.terrain import FIRE_DAMAGE

A_DIE = 1 / 3
FINISHING = 2.0


def is_foe(other: ShoveCombatant, actor: ShoveCombatant) -> bool:
    return other.side != actor.side and other.afield and not other.surrendered


def foes_in(scene: Scene, zone: str, actor: ShoveCombatant) -> list[ShoveCombatant]:
    return [each for each in scene.crowd(zone) if each.side != actor.side and not each.surrendered]


def is_burning(scene: Scene, zone: str) -> bool:
    return scene.game.board.terrain.get(zone) == "fire"


def hazard_worth(scene: Scene, foe: ShoveCombatant, zone: str | None) -> float:
    """Of driving him there."""
    match scene.game.board.terrain.get(zone or ""):
        case "drop":
            return foe.hp + FINISHING
        case "fire":
            return FIRE_DAMAGE + FINISHING / foe.hp
    return 0
