"""Who and what stands where, when the GM has a hand in it (H1, H2)."""

from collections.abc import Container, Iterator, Sequence

from msgspec.structs import replace

from overbear_domain.dice.sources import Dice
from overbear_domain.fight.model.ruleset import Events
from overbear_domain.refusal import illegal, invalid
from overbear_domain.rulesets.adnd.sheet_checks import check_sheet
from overbear_domain.rulesets.hex.commands import Walls
from overbear_domain.rulesets.hex.events import Placed, WallsDrawn
from overbear_domain.rulesets.hex.map import Map, label
from overbear_domain.rulesets.hex.state import UNSET, HexCombatant, HexGame, filled

_CAMPS = ((-2, 0), (3, 0), (0, -4), (0, 4), (-4, -4), (5, 4), (5, -4), (-4, 4))
"""Where each side gathers, from the middle of the map: a turn's walk from the others."""

_LONGEST_SEARCH = 4_000
"""In hexes, for one command. A hundred sides could each search a whole map of walls."""


class _Room:
    """Hexes only fill up, so each search from a camp goes on from where the last one stopped."""

    def __init__(self, map: Map, taken: Container[str], is_bounded: bool) -> None:
        self._map, self._taken, self._is_bounded = map, taken, is_bounded
        self._searches: dict[str, Iterator[str]] = {}
        self._searched = 0
        self._camp = ""

    def near(self, camp: str) -> str | None:
        """Once the searches have gone on too long, everyone gathers at the latest camp."""
        if self._searched <= _LONGEST_SEARCH or not self._is_bounded:
            self._camp = camp
        for hex in self._searches.setdefault(self._camp, self._map.all_around(self._camp)):
            self._searched += 1
            if hex not in self._map.walls and hex not in self._taken:
                return hex
        return None


def admit(game: HexGame, combatants: Sequence[HexCombatant]) -> list[HexCombatant]:
    ids = {combatant.id for combatant in combatants}
    taken = {hex: other for hex, other in filled(game).items() if other.id not in ids}
    admitted = {}
    room = _Room(game.board, taken, is_bounded="bounded_placement" in game.corrections)
    # The hidden are placed last, so that nobody in view stands aside for them.
    for combatant in sorted(combatants, key=lambda each: (each.at is None, each.hidden)):
        check_sheet(combatant)
        if combatant.weight <= 0:
            raise invalid(f"{combatant.name}: Weight must be above 0.")
        at = None if combatant.is_dead(game.options) else _place(game, combatant, combatants, taken, room)
        ap = game.options.action_points if combatant.ap == UNSET else combatant.ap
        admitted[combatant.id] = replace(combatant, at=at, ap=ap)
        if at is not None:
            taken[at] = admitted[combatant.id]
    return [admitted[combatant.id] for combatant in combatants]


def readmit(game: HexGame, combatant: HexCombatant) -> HexCombatant:
    """If his hex has been filled meanwhile, he gets the nearest free one."""
    if combatant.at is None:
        return combatant
    return replace(combatant, at=_first_free(game.board.around(combatant.at), filled(game)))


def _place(
    game: HexGame,
    combatant: HexCombatant,
    arrivals: Sequence[HexCombatant],
    taken: dict[str, HexCombatant],
    room: _Room,
) -> str:
    if combatant.at is None:
        if (at := room.near(_camp(game, combatant, arrivals, taken))) is None:
            raise illegal(f"The map has no free hex for {combatant.name}.")
        return at
    check_on_map(game.board, combatant.at)
    if combatant.at in game.board.walls:
        raise illegal(f"{combatant.name} cannot stand in {combatant.at}, which is a wall.")
    if combatant.at in taken:
        raise illegal(
            f"{combatant.name} cannot stand in {combatant.at}: {taken[combatant.at].name} is there."
        )
    return combatant.at


def _camp(
    game: HexGame, combatant: HexCombatant, arrivals: Sequence[HexCombatant], taken: dict[str, HexCombatant]
) -> str:
    for hex, other in taken.items():
        if other.side == combatant.side and (combatant.hidden or not other.hidden):
            return hex
    sides = dict.fromkeys(
        [*game.sides.shown, *(each.side for each in arrivals if not each.hidden), combatant.side]
    )
    across, down = _CAMPS[list(sides).index(combatant.side) % len(_CAMPS)]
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
        raise invalid("Choose some hexes to wall in or to clear.")
    taken = filled(game)
    for hex in command.add:
        check_on_map(game.board, hex)
        if hex in taken:
            raise illegal(f"{taken[hex].name} is standing in {hex}.")
    return WallsDrawn(tuple(sorted(set(command.add))), tuple(sorted(set(command.remove))))


def settle(game: HexGame, dice: Dice) -> Events:
    """H2. The dead leave the map, and one whom the GM brings back returns to it beside his side."""
    is_full = False
    for combatant in game.combatants.values():
        if combatant.hp > 0 and combatant.at is not None:
            continue
        if combatant.is_dead(game.options):
            if combatant.at is not None:
                yield Placed(combatant.id, None)
        elif combatant.at is None and not is_full:
            taken = filled(game)
            if at := _first_free(game.board.around(_camp(game, combatant, (), taken)), taken):
                yield Placed(combatant.id, at)
                return
            is_full = True
