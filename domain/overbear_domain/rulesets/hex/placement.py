"""Who and what stands where, when the GM has a hand in it (H1, H2)."""

from collections import Counter
from collections.abc import Container, Iterator, Sequence

from msgspec.structs import replace

from overbear_domain.dice.sources import Dice
from overbear_domain.fight.model.events import Passed, TurnEnded, TurnStarted, Wounded
from overbear_domain.fight.model.ruleset import Events
from overbear_domain.refusal import illegal, invalid
from overbear_domain.rulesets.adnd.sheet_checks import check_sheet
from overbear_domain.rulesets.hex.commands import Paint, Walls
from overbear_domain.rulesets.hex.events import (
    Attacked,
    Fouled,
    Moved,
    OverbearAttempted,
    Placed,
    Pushed,
    TerrainPainted,
    WallsDrawn,
)
from overbear_domain.rulesets.hex.map import Map, label
from overbear_domain.rulesets.hex.state import UNSET, HexCombatant, HexGame, filled, full_points
from overbear_domain.rulesets.hex.terrain import Patch, check_on_map, terrain_of, why_no_footing

_CAMPS = ((-2, 0), (3, 0), (0, -4), (0, 4), (-4, -4), (5, 4), (5, -4), (-4, 4))
"""Where each side gathers, from the middle of the map: a turn's walk from the others."""

_LONGEST_SEARCH = 4_000
"""In hexes, for one command. A hundred sides could each search a whole map of walls."""

_ALWAYS_INERT = frozenset({Attacked, OverbearAttempted, Passed, TurnEnded, TurnStarted, Wounded})
_INERT_ON_BARE_FLOOR = _ALWAYS_INERT | {Moved, Pushed}


class Room:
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
            if hex not in self._taken and self._map.is_safe(hex):
                return hex
        return None


def admit(game: HexGame, combatants: Sequence[HexCombatant]) -> list[HexCombatant]:
    ids = {combatant.id for combatant in combatants}
    taken = {other.at: other for other in game.combatants.values() if other.at and other.id not in ids}
    admitted = {}
    room = Room(game.board, taken, is_bounded="bounded_placement" in game.corrections)
    # The hidden are placed last, so that nobody in view stands aside for them.
    for combatant in sorted(combatants, key=lambda each: (each.at is None, each.hidden)):
        check_sheet(combatant)
        if combatant.weight <= 0:
            raise invalid(f"{combatant.name}: Weight must be above 0.")
        at = None if _is_off_the_map(game, combatant) else _place(game, combatant, combatants, taken, room)
        admitted[combatant.id] = replace(combatant, at=at, ap=_points(game, combatant))
        if at is not None:
            taken[at] = admitted[combatant.id]
    return [admitted[combatant.id] for combatant in combatants]


def _points(game: HexGame, combatant: HexCombatant) -> int:
    """A newcomer has a whole turn's. So does one who had, when the GM changes how many that is (H17)."""
    full, was = full_points(game.options, combatant), game.combatants.get(combatant.id)
    had_them_all = was is not None and combatant.ap == was.ap == full_points(game.options, was)
    return full if combatant.ap == UNSET or had_them_all else combatant.ap


def _is_off_the_map(game: HexGame, combatant: HexCombatant) -> bool:
    return bool(combatant.gone) or combatant.is_dead(game.options)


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
    room: Room,
) -> str:
    if combatant.at is None:
        if (at := room.near(_camp(game, combatant, arrivals, taken))) is None:
            raise illegal(f"The map has no free hex for {combatant.name}.")
        return at
    check_on_map(game.board, combatant.at)
    if what := why_no_footing(game.board, combatant.at):
        raise illegal(f"{combatant.name} cannot stand in {combatant.at}, which is {what}.")
    was = game.combatants.get(combatant.id)
    if combatant.at in taken and not (was and was.at == combatant.at):  # The fouled share a hex.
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


def draw_walls(game: HexGame, command: Walls) -> WallsDrawn:
    if not command.add and not command.remove:
        raise invalid("Choose some hexes to wall in or to clear.")
    taken = filled(game)
    for hex in command.add:
        check_on_map(game.board, hex)
        if hex in taken:
            raise illegal(f"{taken[hex].name} is standing in {hex}.")
    return WallsDrawn(tuple(sorted(set(command.add))), tuple(sorted(set(command.remove))))


def paint(game: HexGame, command: Paint) -> TerrainPainted:
    patch = Patch(command.hexes, command.kind, command.depth, command.damage, command.open)
    terrain, taken = terrain_of(game.board, patch), filled(game)
    if command.kind == "wall" or (terrain and terrain.bars):
        for hex in command.hexes:
            if hex in taken:
                raise illegal(f"{taken[hex].name} is standing in {hex}.")
    return TerrainPainted(tuple(sorted(set(command.hexes))), terrain, walled=command.kind == "wall")


def _foulings(game: HexGame) -> Events:
    """H21. To be fouled is to share a hex, unless just one of the two is hidden: that would show him."""
    crowds = Counter((each.at, each.hidden) for each in game.combatants.values() if each.at)
    for combatant in game.combatants.values():
        if combatant.fouled != (shares := crowds[combatant.at or "", combatant.hidden] > 1):
            yield Fouled(combatant.id, shares)


def inert(game: HexGame) -> Container[type]:
    """A change of place may foul someone, or free a safe hex for one who is waiting for it."""
    return _ALWAYS_INERT if game.options.fouling or game.board.terrain else _INERT_ON_BARE_FLOOR


def settle(game: HexGame, dice: Dice) -> Events:
    """H2. The dead and the fled leave the map, and one whom the GM brings back returns beside his side."""
    if game.options.fouling:
        yield from _foulings(game)
    is_full = False
    for combatant in game.combatants.values():
        if (
            combatant.at is not None
            and not combatant.gone
            and (combatant.hp > 0 or combatant.hp > combatant.fatal_hp(game.options))
        ):
            continue
        if _is_off_the_map(game, combatant):
            if combatant.at is not None:
                yield Placed(combatant.id, None)
        elif combatant.at is None and not is_full:
            taken = filled(game)
            if at := _first_free(game.board.around(_camp(game, combatant, (), taken)), taken):
                yield Placed(combatant.id, at)
                return
            is_full = True
