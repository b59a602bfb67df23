"""Where a bot goes when it has no foe at hand."""

from functools import lru_cache
from heapq import heappop, heappush

from overbear_domain.rulesets.shove.bot.outlook import is_burning
from overbear_domain.rulesets.shove.choices import ways_on
from overbear_domain.rulesets.shove.commands import Walk
from overbear_domain.rulesets.shove.movement import why_no_walk
from overbear_domain.rulesets.shove.options import Options
from overbear_domain.rulesets.shove.scene import Scene
from overbear_domain.rulesets.shove.state import ShoveCombatant
from overbear_domain.rulesets.shove.terrain import FIRE_DAMAGE, why_no_footing
from overbear_domain.rulesets.shove.zones import Zones, adjacent, steps_between

# How many zones he would go round to avoid one. For fire, that is further than any field allows.
_FIRE = 10_000
_BRINK = 2

_ROUNDS_OF_PATIENCE = 4


def approach(scene: Scene, actor: ShoveCombatant) -> Walk | None:
    others = [each for each in scene.game.combatants.values() if each.side != actor.side and each.hp > 0]
    goals = frozenset([each.at for each in others if not (each.gone or each.surrendered)])
    if not goals:
        return None
    options = scene.game.options
    if scene.game.board.terrain:
        steps = _shortest(_lengths(scene, goals, ways_on(options, actor.at, actor.home)))
    else:
        steps = _steps_towards(options, actor.at, actor.home, goals)
    for to in steps:
        if not why_no_walk(scene, actor, to):
            return Walk(actor.id, to) if not is_burning(scene, to) or _braves_fire(scene, actor) else None
    return None


@lru_cache(maxsize=1024)
def _steps_towards(options: Options, start: str, home: int, goals: frozenset[str]) -> Zones:
    """Across a bare field."""
    around = ways_on(options, start, home)
    return _shortest({zone: min(steps_between(zone, goal) for goal in goals) for zone in around})


def _shortest(lengths: dict[str, int]) -> Zones:
    least = min(lengths.values(), default=None)
    return tuple([zone for zone in lengths if lengths[zone] == least])


def _braves_fire(scene: Scene, actor: ShoveCombatant) -> bool:
    """With no other way to any foe. He mostly waits for them to come out, but not for ever."""
    return actor.hp > FIRE_DAMAGE and scene.game.turn.round % _ROUNDS_OF_PATIENCE == 0


def _lengths(scene: Scene, goals: frozenset[str], zones: list[str]) -> dict[str, int]:
    """Of the way to the nearest goal, for those of the zones that have one. Hazards make a way longer."""
    game, lengths = scene.game, {}
    frontier, met = sorted((_length(scene, goal), goal) for goal in goals), set(goals)
    wanted = {zone for zone in zones if not why_no_footing(game, zone)}
    while frontier and wanted:
        length, zone = heappop(frontier)
        if zone in wanted:
            wanted.remove(zone)
            lengths[zone] = length
        for each in adjacent(game.options, zone):
            if each not in met and not why_no_footing(game, each):
                met.add(each)
                heappush(frontier, (length + _length(scene, each), each))
    return {zone: lengths[zone] for zone in zones if zone in lengths}


def _length(scene: Scene, zone: str) -> int:
    on_the_brink = "drop" in map(scene.game.board.terrain.get, adjacent(scene.game.options, zone))
    return 1 + _FIRE * is_burning(scene, zone) + _BRINK * on_the_brink
