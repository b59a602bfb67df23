"""Walking (H3)."""

from itertools import takewhile

from overbear_domain.fight.model.sight import GM_SIGHT, Sight
from overbear_domain.refusal import illegal
from overbear_domain.rulesets.hex.events import Moved
from overbear_domain.rulesets.hex.placement import check_on_map
from overbear_domain.rulesets.hex.state import HexCombatant, HexGame, filled
from overbear_domain.words import counted


def reach(game: HexGame, actor: HexCombatant, sight: Sight) -> dict[str, tuple[str, ...]]:
    """Each hex that his action points can take him to, with the path, on the map as the sight has it."""
    if actor.at is None:
        return {}
    paths = takewhile(
        lambda found: len(found[1]) <= actor.ap, game.board.walk([actor.at], filled(game, sight))
    )
    return {hex: path for hex, path in paths if path}


def walk(game: HexGame, actor: HexCombatant, to: str, sight: Sight) -> Moved:
    """A refusal would show where the hidden stand, so a walk that meets one of them stops short instead."""
    planned = _plan(game, actor, to, sight)
    assert actor.at
    path = reach(game, actor, GM_SIGHT).get(to) if sight.unseen else planned
    if path is not None:
        return Moved(actor.id, actor.at, path, actor.ap - len(path))
    taken = filled(game)
    path = tuple(takewhile(lambda hex: hex not in taken, planned))
    return Moved(actor.id, actor.at, path, actor.ap - len(path) - 1, stopped_short=True)


def _plan(game: HexGame, actor: HexCombatant, to: str, sight: Sight) -> tuple[str, ...]:
    check_on_map(game.board, to)
    taken = filled(game, sight)
    if to in game.board.walls:
        raise illegal(f"{to} is a wall.")
    if to in taken:
        raise illegal(f"{taken[to].name} is already in {to}.")
    if actor.at is None or not actor.ap:
        raise illegal(f"{actor.name} has no action points left.")
    path = next((path for hex, path in game.board.walk([actor.at], taken) if hex == to), None)
    if path is None:
        raise illegal(f"{actor.name} has no way through to {to}.")
    if len(path) > actor.ap:
        raise illegal(f"{to} takes {counted(len(path), 'action point')}, and {actor.name} has {actor.ap}.")
    return path
