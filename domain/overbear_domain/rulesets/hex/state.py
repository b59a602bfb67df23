"""A combatant on the hex map, and what his turn has left."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from overbear_domain.fight.model.combatant import ONE_TURN_LOST
from overbear_domain.fight.model.game import Game
from overbear_domain.fight.model.sight import GM_SIGHT, Sight
from overbear_domain.rulesets.adnd.sheet import Adventurer
from overbear_domain.rulesets.hex.map import Hex, Map, behind, neighbours
from overbear_domain.rulesets.hex.options import Options, Points

_HEAVIEST = 100_000_000
UNSET = -1

Pounds = Annotated[int, Meta(ge=0, le=_HEAVIEST)] | Annotated[float, Meta(ge=0, le=_HEAVIEST)]


class HexCombatant(Adventurer, kw_only=True):
    weight: Annotated[Pounds, Meta(title="Weight (lb)")]
    gear: Annotated[Pounds, Meta(title="Gear (lb)")] = 0
    action_points: Annotated[
        Points | None, Meta(title="Action points a turn", description="In place of the fight's own figure.")
    ] = None
    stride: Annotated[int, Meta(ge=1, le=8, description="The hexes that an action point buys.")] = 1
    bare_head: Annotated[bool, Meta(title="Bare head", description="A critical hit may be worse.")] = False
    bloodless: Annotated[bool, Meta(description="He does not bleed.")] = False
    at: Annotated[Hex | None, Meta(title="Hex")] = None
    """None for the dead, who leave the map (H2)."""
    ap: Annotated[int, Meta(ge=0, le=20, title="Action points")] = UNSET
    attacks_made: int = 0
    overbearing: str | None = None
    overbears_left: int = 0


HexGame = Game[HexCombatant, Map, Options]


def filled(game: HexGame, sight: Sight = GM_SIGHT) -> dict[str, HexCombatant]:
    """Who is in each hex, as far as the sight goes."""
    combatants = sight.everyone(game) if sight.unseen else game.combatants.values()
    return {each.at: each for each in combatants if each.at}


def adjacent(one: HexCombatant, other: HexCombatant) -> bool:
    return one.at is not None and other.at in neighbours(one.at)


def free_hex_behind(
    game: HexGame, target: HexCombatant, actor: HexCombatant, sight: Sight = GM_SIGHT
) -> str | None:
    """H11. Straight away from the actor, unless that is a wall, off the map or filled."""
    assert target.at and actor.at
    hex = behind(target.at, actor.at)
    return hex if hex and game.board.is_floor(hex) and hex not in filled(game, sight) else None


def paid_attack_left(game: HexGame, combatant: HexCombatant) -> bool:
    """H3. The first attack pays for the rest."""
    return 0 < combatant.attacks_made < combatant.attacks_in(game.turn.round)


def being_overborne(game: HexGame, combatant: HexCombatant) -> HexCombatant | None:
    """H13. The target that he may overbear again, if there is one."""
    if not combatant.overbears_left or (target := game.combatants.get(combatant.overbearing or "")) is None:
        return None
    return target if not target.down and adjacent(combatant, target) else None


def awaits(game: HexGame, combatant: HexCombatant) -> bool:
    """H3. The turn waits for anyone with an action point, a paid attack or a further overbear."""
    if combatant.at is None:
        return False
    return combatant.ap > 0 or paid_attack_left(game, combatant) or bool(being_overborne(game, combatant))


def refresh(options: Options, combatant: HexCombatant) -> HexCombatant:
    return replace(combatant, ap=options.action_points, attacks_made=0, overbearing=None, overbears_left=0)


def conditions_of(options: Options, combatant: HexCombatant) -> tuple[str, ...]:
    """C9: while he is down, that alone shows."""
    if combatant.hp <= 0:
        return ("dead",) if combatant.is_dead(options) else ("down",)
    return ("stunned",) if combatant.lost_turns else ()


def impose(combatant: HexCombatant, conditions: frozenset[str]) -> HexCombatant:
    if "stunned" in conditions:
        return replace(combatant, lost_turns=combatant.lost_turns or ONE_TURN_LOST)
    return replace(combatant, lost_turns=0)
