"""What the board shows before a move. None of it rests on a closed sheet or on anyone hidden."""

from overbear_domain import limits
from overbear_domain.fight.model.sight import Sight
from overbear_domain.refusal import Refused
from overbear_domain.rulesets.adnd.arms import power_aim, weapon_aim
from overbear_domain.rulesets.adnd.sheet import Power
from overbear_domain.rulesets.adnd.weapons import BANDS, Weapon
from overbear_domain.rulesets.hex.aim import RANGE_MODIFIERS, take_aim
from overbear_domain.rulesets.hex.commands import WorkDoor
from overbear_domain.rulesets.hex.hazards import hazard_at
from overbear_domain.rulesets.hex.map import direction, distance
from overbear_domain.rulesets.hex.melee import why_no_attack
from overbear_domain.rulesets.hex.movement import DOOR_COST, Path
from overbear_domain.rulesets.hex.powers import why_no_power
from overbear_domain.rulesets.hex.pushes import push_of
from overbear_domain.rulesets.hex.sight_line import in_sight
from overbear_domain.rulesets.hex.state import HexCombatant, HexGame, adjacent
from overbear_domain.values import Message


def of_walk(game: HexGame, actor: HexCombatant, path: Path, cost: int, next_to: str = "") -> Message:
    assert actor.at
    detail = f"{direction(actor.at, path[-1])}, {cost} AP{next_to}"
    if path[-1] in game.board.terrain and (fire := hazard_at(game, path[-1])):
        return {"path": path, "cost": cost, "detail": f"{detail}, into fire", "hazard": fire.preview}
    return {"path": path, "cost": cost, "detail": detail}


def of_overbear(game: HexGame, actor: HexCombatant, target: HexCombatant, sight: Sight) -> Message:
    push = push_of(game, target, actor, sight)
    return {"push": push.to} | push.preview if push else {"push": None}


def of_attack(
    game: HexGame, actor: HexCombatant, target: HexCombatant, weapon: Weapon, sight: Sight
) -> Message | None:
    if not adjacent(actor, target):
        try:
            return take_aim(game, actor, target, weapon).preview
        except Refused:
            return None
    push = push_of(game, target, actor, sight, overbear=False)
    return {"fall_back": push.to} | push.preview if push else None


def of_door(command: WorkDoor) -> Message:
    return {"at": command.at, "cost": DOOR_COST}


def aims(game: HexGame, actor: HexCombatant, sight: Sight) -> Message:
    """Each weapon and power with its bands of range, and the floor that none of them can be aimed at."""
    if actor.at is None or not (actor.has_arsenal or actor.powers):
        return {}
    weapons = [actor.own_weapon, *actor.weapons]
    furthest = max([*(each.furthest for each in weapons), *(each.range for each in actor.powers)])
    return {
        "aims": [
            *(_weapon(game, actor, each) for each in weapons),
            *(_power(game, actor, each) for each in actor.powers),
        ],
        "out_of_sight": _out_of_sight(game, actor.at, min(furthest, limits.SIGHT_CHARTED)),
    }


def _weapon(game: HexGame, actor: HexCombatant, weapon: Weapon) -> Message:
    reach, details = weapon.melee_reach, []
    bands = [_band("Reach" if reach > 1 else "Melee", 1, reach)]
    if reach > 1:
        details.append(f"reach {reach}")
    if weapon.range:
        details.append(f"range {'/'.join(map(str, weapon.range))}")
        for label, before, last, modifier in zip(
            BANDS, (0, *weapon.range), weapon.range, RANGE_MODIFIERS, strict=False
        ):
            bands.append(_band(label, max(before, reach, 1) + 1, last, modifier))
    reason = why_no_attack(game, actor)
    aim = weapon_aim(actor, weapon, reason and f"{actor.name} {reason}.", *details)
    return aim | {"bands": [band for band in bands if band["from"] <= band["to"]]}


def _power(game: HexGame, actor: HexCombatant, power: Power) -> Message:
    details = [f"range {power.range}", *[f"radius {power.radius}"] * bool(power.radius)]
    aim = power_aim(actor, power, why_no_power(game, actor), *details)
    return aim | {"bands": [_band("Range", 0, power.range)], "radius": power.radius, "at": True}


def _band(label: str, first: int, last: int, modifier: int = 0) -> Message:
    return {"label": label, "from": first, "to": last, "modifier": modifier}


def _out_of_sight(game: HexGame, centre: str, radius: int) -> list[str]:
    map, hidden = game.board, []
    for hex in map.all_around(centre) if map.walls or map.terrain else ():
        if distance(centre, hex) > radius:
            break
        if not map.is_solid(hex) and not in_sight(map, centre, hex):
            hidden.append(hex)
    return sorted(hidden)
