"""Whether a weapon gets to its target, and how well: reach, range and cover (H14 to H16)."""

from bisect import bisect_left

from overbear_domain.dice.notation import Notation
from overbear_domain.refusal import illegal
from overbear_domain.rulesets.adnd.weapons import BANDS, Weapon
from overbear_domain.rulesets.hex.map import distance, neighbours
from overbear_domain.rulesets.hex.sight_line import Line, sight_line
from overbear_domain.rulesets.hex.state import HexCombatant, HexGame
from overbear_domain.values import Message, Value
from overbear_domain.words import counted

RANGE_MODIFIERS = (0, -2, -5)
COVER_MODIFIER = -2


class Aim(Value):
    """An attack as it is about to be made."""

    weapon: Weapon
    dice: Notation
    """Of this one among the turn's attacks (C17)."""
    distance: int = 1
    band: int | None = None
    """For a missile, which of its three ranges."""
    line: tuple[str, ...] = ()
    cover: tuple[str, ...] = ()

    @property
    def preview(self) -> Message:
        band = "Reach" if self.band is None else BANDS[self.band]
        where = "at reach" if self.band is None else f"{band.lower()} range"
        detail = f"{self.distance} hexes, {where}{', in cover' * bool(self.cover)}"
        return {
            "distance": self.distance,
            "band": band,
            "line": self.line,
            "cover": self.cover,
            "detail": detail,
        }


def is_in_range(weapon: Weapon, apart: int) -> bool:
    return 0 < apart <= weapon.melee_reach or 1 < apart <= weapon.furthest


def next_blow(game: HexGame, actor: HexCombatant, weapon: Weapon) -> Notation:
    """C17. The dice of his next attack with it."""
    blows = actor.blows_with(weapon, game.turn.round)
    return blows[actor.attacks_made % len(blows)]


def take_aim(game: HexGame, actor: HexCombatant, target: HexCombatant, weapon: Weapon) -> Aim:
    """Raises `Refused` if the weapon cannot get to him."""
    dice = next_blow(game, actor, weapon)
    if actor.at and target.at in neighbours(actor.at) and (weapon.reach or not weapon.range):
        return Aim(weapon, dice)
    apart = distance(actor.at, target.at) if actor.at and target.at else 0
    if not is_in_range(weapon, apart):
        raise illegal(_out_of_range(actor, target, weapon, apart))
    assert actor.at and target.at
    if (line := sight_line(game.board, actor.at, target.at)) is None:
        raise illegal(f"{actor.name} has no line of sight to {target.name}.")
    crossed = hexes_of(line)
    return Aim(weapon, dice, apart, band_of(weapon, apart), crossed, _cover(game, line, set(crossed)))


def band_of(weapon: Weapon, apart: int) -> int | None:
    """Of a target who is in range. None if he is struck from the hand."""
    return bisect_left(weapon.range, apart) if weapon.range and apart > weapon.melee_reach else None


def hexes_of(line: Line) -> tuple[str, ...]:
    return tuple([hex for step in line for hex in step])


def _out_of_range(actor: HexCombatant, target: HexCombatant, weapon: Weapon, apart: int) -> str:
    if apart == 1:
        return f"{target.name} is next to {actor.name}, and too near to shoot or throw at."
    if weapon.furthest == 1 or not apart:
        return f"{target.name} is not next to {actor.name}."
    return f"{target.name} is {counted(apart, 'hex', 'hexes')} away, and that weapon goes {weapon.furthest}."


def _cover(game: HexGame, line: Line, crossed: set[str]) -> tuple[str, ...]:
    """H16. Those who stand on the line. Along an edge they are cover only if they fill every open side."""
    standing = [
        each for each in game.combatants.values() if each.at in crossed and each.hp > 0 and not each.hidden
    ]
    if not standing:
        return ()
    filled = {each.at for each in standing}
    covered = {hex for step in line if filled.issuperset(step) for hex in step}
    return tuple([each.id for each in standing if each.at in covered])
