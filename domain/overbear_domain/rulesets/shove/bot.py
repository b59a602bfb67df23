"""A bot for `shove`: close in, break a shield wall together, knock foes over, and strike the weakest.

Where there is a drop or a fire it drives them into that, and keeps away from the edge itself.
"""

from collections.abc import Iterator
from heapq import heappop, heappush

from msgspec.structs import replace

from overbear_domain.fight.model.commands import Command, Surrender
from overbear_domain.fight.model.ruleset import LegalMoves
from overbear_domain.fight.model.sight import Sight
from overbear_domain.rulesets.shove.commands import FollowUp, Shove, Spend, Stand, Strike, Walk
from overbear_domain.rulesets.shove.contests import contest_of
from overbear_domain.rulesets.shove.hazard_costs import hazards_behind
from overbear_domain.rulesets.shove.scene import Scene, scene_of
from overbear_domain.rulesets.shove.state import ShoveCombatant, ShoveGame
from overbear_domain.rulesets.shove.terrain import FIRE_DAMAGE, why_no_footing
from overbear_domain.rulesets.shove.zones import adjacent, steps_between

# What things are worth, in points of damage.
_DIE = 1 / 3
_SHOVE_POINTS = (0.0, 1.0, 2.2, 2.6, 2.9)
"""By Impact: the one point of damage, then a foe knocked prone, then lesser upsets."""
_FINISHING = 2.0
_FIRST_STEP = 0.75
"""The share of its worth that goes to the first of two pushes."""

_TARGETS_WEIGHED = 4

# How many zones he would go round to avoid one. For fire, that is further than any field allows.
_FIRE = 10_000
_BRINK = 2

_ROUNDS_OF_PATIENCE = 4


def choose(game: ShoveGame, combatant: ShoveCombatant, legal: LegalMoves, sight: Sight) -> Command | None:
    scene = scene_of(game, sight)
    actor = scene[combatant.id]
    if actor.impact:
        return _spend(scene, actor, legal)
    if actor.routed:
        return _retreat(scene, actor, legal)
    if actor.prone:
        return Stand(actor.id)
    if _foes_in(scene, actor):
        return _attack(scene, actor, legal)
    for move in legal("follow_up") if actor.pressure else ():
        if isinstance(move.command, FollowUp):
            target = scene[move.command.target]
            if _is_foe(target, actor) and not _is_burning(scene, target.at):
                return move.command
    return (_attack(scene, actor, legal) if actor.reach_shove else None) or _approach(scene, actor, legal)


def _is_foe(other: ShoveCombatant, actor: ShoveCombatant) -> bool:
    return other.side != actor.side and other.afield and not other.surrendered


def _foes_in(scene: Scene, actor: ShoveCombatant) -> list[ShoveCombatant]:
    return [each for each in scene.crowd(actor.at) if _is_foe(each, actor)]


def _is_burning(scene: Scene, zone: str) -> bool:
    return scene.game.board.terrain.get(zone) == "fire"


def _retreat(scene: Scene, actor: ShoveCombatant, legal: LegalMoves) -> Command | None:
    """C15. Disengaging takes his action, so he tries it only while he can bear another round of blows."""
    if moves := legal("flee"):
        return moves[0].command
    if actor.prone or actor.health == "badly hurt":
        return Surrender(actor.id)
    return Walk(actor.id, None)


def _approach(scene: Scene, actor: ShoveCombatant, legal: LegalMoves) -> Command | None:
    goals = {each.at for each in scene.game.combatants.values() if _is_foe(each, actor)}
    if not goals:
        return None
    around = adjacent(scene.game.options, actor.at)
    if scene.game.board.terrain:
        lengths = _lengths(scene, goals, around)
    else:
        lengths = {zone: min(steps_between(zone, goal) for goal in goals) for zone in around}
    nearest = min(lengths.values(), default=None)
    for move in legal("move"):
        if isinstance(move.command, Walk) and lengths.get(to := move.command.to or "", -1) == nearest:
            return move.command if not _is_burning(scene, to) or _braves_fire(scene, actor) else None
    return None


def _braves_fire(scene: Scene, actor: ShoveCombatant) -> bool:
    """With no other way to any foe. He mostly waits for them to come out, but not for ever."""
    return actor.hp > FIRE_DAMAGE and scene.game.turn.round % _ROUNDS_OF_PATIENCE == 0


def _lengths(scene: Scene, goals: set[str], zones: list[str]) -> dict[str, int]:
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
    return lengths


def _length(scene: Scene, zone: str) -> int:
    terrain = scene.game.board.terrain
    on_the_brink = any(terrain.get(each) == "drop" for each in adjacent(scene.game.options, zone))
    return 1 + _FIRE * _is_burning(scene, zone) + _BRINK * on_the_brink


def _attack(scene: Scene, actor: ShoveCombatant, legal: LegalMoves) -> Command | None:
    worth = dict(_attacks(scene, actor, legal))
    return max(worth, key=worth.__getitem__, default=None)


def _attacks(scene: Scene, actor: ShoveCombatant, legal: LegalMoves) -> Iterator[tuple[Command, float]]:
    zones = [actor.at, *(adjacent(scene.game.options, actor.at) if actor.reach_shove else ())]
    zones = [zone for zone in zones if zone == actor.at or not _is_burning(scene, zone)]  # He would step in.
    foes = [each for zone in zones for each in scene.crowd(zone) if _is_foe(each, actor)]
    weakest = {foe.id for foe in sorted(foes, key=lambda foe: foe.hp)[:_TARGETS_WEIGHED]}
    shoves = [
        (move.command, move.allies) for move in legal("shove", weakest) if isinstance(move.command, Shove)
    ]
    for shove, allies in sorted(shoves, key=lambda each: scene[each[0].target].hp):
        if scene[shove.target].at == actor.at:
            strike = Strike(actor.id, shove.target)
            yield strike, _strike_worth(scene, strike)
        # Calling on a hidden ally would show the table that someone is there.
        willing = (id for id in allies if (actor.hidden or not scene[id].hidden) and not scene[id].routed)
        yield _with_helpers(scene, shove, tuple(willing))


def _with_helpers(scene: Scene, shove: Shove, allies: tuple[str, ...]) -> tuple[Shove, float]:
    """An ally joins in if his die adds more than his own blow would. One who has offered is in already."""
    best = _shove_worth(scene, shove)
    free = sorted(
        (scene[id] for id in allies if id not in shove.allies), key=lambda ally: ally.melee + ally.vigor
    )
    forgone = 0.0
    for ally in free[: scene.game.options.helpers - len(shove.allies)]:
        joined = replace(shove, allies=(*shove.allies, ally.id))
        forgone += _strike_worth(scene, Strike(ally.id, shove.target))
        if (worth := _shove_worth(scene, joined) - forgone) <= best:
            break
        shove, best = joined, worth
    return shove, best


def _strike_worth(scene: Scene, strike: Strike) -> float:
    hp = scene[strike.target].hp
    spread = contest_of(scene.game, strike).impact
    return sum(
        float(chance) * (damage if damage < hp else hp + _FINISHING) for damage, chance in spread.items()
    )


def _shove_worth(scene: Scene, shove: Shove) -> float:
    target, contest = scene[shove.target], contest_of(scene.game, shove)
    # Whatever the roll, the shields that were linked to the target stop guarding him (S8).
    worth = 2 * _DIE * sum(term.rule == "S3" for term in contest.defence)
    most = 1 if target.prone else len(_SHOVE_POINTS) - 1
    if scene.game.board.terrain:
        hazards = [
            (_hazard_worth(scene, target, zone), cost) for zone, cost in hazards_behind(scene.game, target)
        ]
        gain, cost = max(hazards, default=(0, 0))
        worth += gain * sum(float(chance) for impact, chance in contest.impact.items() if impact >= cost)
    return worth + sum(
        float(chance) * _SHOVE_POINTS[min(impact, most)] for impact, chance in contest.impact.items()
    )


def _hazard_worth(scene: Scene, foe: ShoveCombatant, zone: str | None) -> float:
    """Of driving him there."""
    match scene.game.board.terrain.get(zone or ""):
        case "drop":
            return foe.hp + _FINISHING
        case "fire":
            return FIRE_DAMAGE + _FINISHING / foe.hp
    return 0


def _spend(scene: Scene, actor: ShoveCombatant, legal: LegalMoves) -> Command | None:
    foes = _foes_in(scene, actor)
    prey = min(foes, key=lambda foe: foe.hp, default=None)
    worth = {
        move.command: _spend_worth(scene, move.command, scene[move.command.who], prey)
        for move in legal("spend")
        if isinstance(move.command, Spend) and move.command.who and scene[move.command.who].side != actor.side
    }
    return max((command for command in worth if worth[command] > 0), key=worth.__getitem__, default=None)


def _spend_worth(scene: Scene, spend: Spend, foe: ShoveCombatant, prey: ShoveCombatant | None) -> float:
    if foe.surrendered:
        return 0
    if scene.game.board.terrain and (worth := _push_worth(scene, spend, foe)):
        return worth
    if spend.effect == "damage":
        return 1 + _FINISHING / foe.hp
    if spend.condition == "prone":
        return 1.2
    if spend.effect == "reach" and foe is not prey:
        # Getting back costs him an action, and leaves the weakest foe alone meanwhile.
        return 0.6
    if spend.condition == "off_balance":
        return _DIE
    return _DIE / 2 if spend.condition == "displaced" and foe.shield else 0


def _push_worth(scene: Scene, spend: Spend, foe: ShoveCombatant) -> float:
    """For the hazard that it drives him into."""
    options = scene.game.options
    if spend.effect == "move" and foe.engaged and scene[spend.actor].impact >= 2 * options.move_cost:
        # It ends his links, and the next step can then be into a hazard.
        worths = (_hazard_worth(scene, foe, zone) for zone in adjacent(options, foe.at))
        return _FIRST_STEP * max(worths, default=0)
    return _hazard_worth(scene, foe, spend.to)
