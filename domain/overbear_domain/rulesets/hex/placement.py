"""Who and what stands where, when the GM has a hand in it (H1, H2)."""

from collections.abc import Callable, Container, Iterator, Sequence
from functools import cache

from msgspec.structs import replace

from overbear_domain.dice.sources import Dice
from overbear_domain.fight.model.ruleset import Events
from overbear_domain.refusal import illegal, invalid
from overbear_domain.rulesets.adnd.sheet import check_sheet
from overbear_domain.rulesets.hex.commands import Walls
from overbear_domain.rulesets.hex.events import Placed, WallsDrawn
from overbear_domain.rulesets.hex.map import Map, label
from overbear_domain.rulesets.hex.state import UNSET, Fighter, HexGame, filled

_CAMPS = ((-2, 0), (3, 0), (0, -4), (0, 4), (-4, -4), (5, 4), (5, -4), (-4, 4))
"""Where each side gathers, from the middle of the map: a turn's walk from the others."""


def admit(game: HexGame, fighters: Sequence[Fighter]) -> list[Fighter]:
    ids = {fighter.id for fighter in fighters}
    taken = {hex: other for hex, other in filled(game).items() if other.id not in ids}
    admitted = {}
    # Hexes only fill up, so each search from a camp goes on from where the last one stopped.
    around = cache(game.board.around)
    # The hidden are placed last, so that nobody in view stands aside for them.
    for fighter in sorted(fighters, key=lambda each: (each.at is None, each.hidden)):
        check_sheet(fighter)
        if fighter.weight <= 0:
            raise invalid(f"{fighter.name}: `weight` must be above 0.")
        at = None if fighter.is_dead(game.options) else _place(game, fighter, fighters, taken, around)
        ap = game.options.action_points if fighter.ap == UNSET else fighter.ap
        admitted[fighter.id] = replace(fighter, at=at, ap=ap)
        if at is not None:
            taken[at] = admitted[fighter.id]
    return [admitted[fighter.id] for fighter in fighters]


def _place(
    game: HexGame,
    fighter: Fighter,
    arrivals: Sequence[Fighter],
    taken: dict[str, Fighter],
    around: Callable[[str], Iterator[str]],
) -> str:
    if fighter.at is None:
        if (at := _first_free(around(_camp(game, fighter, arrivals, taken)), taken)) is None:
            raise illegal(f"The map has no free hex for {fighter.name}.")
        return at
    check_on_map(game.board, fighter.at)
    if fighter.at in game.board.walls:
        raise illegal(f"{fighter.name} cannot stand in {fighter.at}, which is a wall.")
    if fighter.at in taken:
        raise illegal(f"{fighter.name} cannot stand in {fighter.at}: {taken[fighter.at].name} is there.")
    return fighter.at


def _camp(game: HexGame, fighter: Fighter, arrivals: Sequence[Fighter], taken: dict[str, Fighter]) -> str:
    for hex, other in taken.items():
        if other.side == fighter.side and (fighter.hidden or not other.hidden):
            return hex
    sides = dict.fromkeys(
        [*game.sides.shown, *(each.side for each in arrivals if not each.hidden), fighter.side]
    )
    across, down = _CAMPS[list(sides).index(fighter.side) % len(_CAMPS)]
    map = game.board
    return label(
        min(max(map.columns // 2 + across, 1), map.columns), min(max(map.rows // 2 + down, 1), map.rows)
    )


def _first_free(hexes: Iterator[str], taken: Container[str]) -> str | None:
    return next((hex for hex in hexes if hex not in taken), None)


def check_on_map(map: Map, hex: str) -> None:
    if not map.holds(hex):
        raise invalid(f"{hex} is off the map, which runs from 0101 to {label(map.columns, map.rows)}.")


def draw_walls(game: HexGame, command: Walls) -> WallsDrawn:
    if not command.add and not command.remove:
        raise invalid("Give some hexes to `add` or `remove`.")
    taken = filled(game)
    for hex in command.add:
        check_on_map(game.board, hex)
        if hex in taken:
            raise illegal(f"{taken[hex].name} is standing in {hex}.")
    return WallsDrawn(tuple(sorted(set(command.add))), tuple(sorted(set(command.remove))))


def settle(game: HexGame, dice: Dice) -> Events:
    """H2. The dead leave the map, and one whom the GM brings back returns to it beside his side."""
    for fighter in game.fighters.values():
        if fighter.hp > 0 and fighter.at is not None:
            continue
        if fighter.is_dead(game.options):
            if fighter.at is not None:
                yield Placed(fighter.id, None)
        elif fighter.at is None:
            taken = filled(game)
            if at := _first_free(game.board.around(_camp(game, fighter, (), taken)), taken):
                yield Placed(fighter.id, at)
                return
