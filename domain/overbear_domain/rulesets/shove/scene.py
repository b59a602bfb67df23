"""The field as one sight has it.

Refusals, moves and odds are all worked out on a scene, from which the hidden have been taken. So none of
them can give a hidden combatant away.
"""

from functools import lru_cache

from msgspec import Struct, field
from msgspec.structs import replace

from overbear_domain.fight.model.sight import Sight
from overbear_domain.rulesets.shove.state import Board, ShoveCombatant, ShoveGame
from overbear_domain.values import Identity


class Scene(Struct, eq=False):
    game: ShoveGame
    _crowds: dict[str, list[ShoveCombatant]] = field(default_factory=dict)
    _blockers: dict[tuple[str, str], ShoveCombatant | None] = field(default_factory=dict)
    """By zone and side. Both are filled as they are asked for."""

    def __getitem__(self, id: str) -> ShoveCombatant:
        return self.game.combatants[id]

    def crowd(self, zone: str) -> list[ShoveCombatant]:
        """Everyone in the zone who is not down or gone."""
        if not self._crowds:
            for each in self.game.combatants.values():
                if each.hp > 0 and not each.gone:
                    self._crowds.setdefault(each.at, []).append(each)
        return self._crowds.get(zone, [])

    def blocker(self, combatant: ShoveCombatant) -> ShoveCombatant | None:
        """S4. A foe in his zone who is on his feet and has not surrendered."""
        zone, side = key = combatant.at, combatant.side
        if key not in self._blockers:
            foes = [
                each
                for each in self.crowd(zone)
                if each.side != side and not (each.prone or each.surrendered)
            ]
            self._blockers[key] = foes[0] if foes else None
        return self._blockers[key]

    def has_opening(self, combatant: ShoveCombatant) -> bool:
        """S12. Whether his side has an opening in his zone."""
        for each in self.game.board.openings:
            if each.zone == combatant.at and each.side == combatant.side:
                return True
        return False


def scene_of(game: ShoveGame, sight: Sight) -> Scene:
    """One from which anybody was taken is kept for a while, since a list of moves asks for it once a move."""
    return _scene_without(Identity(game), sight.unseen) if sight.unseen else Scene(game)


def seen_board(board: Board, unseen: frozenset[str]) -> Board:
    spending = board.spending
    if spending is not None:
        involved = _seen(spending.involved, unseen)
        spending = None if spending.actor in unseen else replace(spending, involved=involved)
    return Board(
        spending, tuple(each for each in board.openings if each.secret_of not in unseen), board.terrain
    )


def seen_combatant(combatant: ShoveCombatant, unseen: frozenset[str]) -> ShoveCombatant:
    if unseen.isdisjoint(combatant.engaged + combatant.pressure + combatant.pressure_next):
        return combatant
    return replace(
        combatant,
        engaged=_seen(combatant.engaged, unseen),
        pressure=_seen(combatant.pressure, unseen),
        pressure_next=_seen(combatant.pressure_next, unseen),
    )


def _seen(ids: tuple[str, ...], unseen: frozenset[str]) -> tuple[str, ...]:
    return tuple(id for id in ids if id not in unseen)


@lru_cache(maxsize=8)
def _scene_without(key: Identity[ShoveGame], unseen: frozenset[str]) -> Scene:
    game = key.value
    combatants = {
        id: seen_combatant(each, unseen) for id, each in game.combatants.items() if id not in unseen
    }
    return Scene(replace(game, combatants=combatants, board=seen_board(game.board, unseen)))
