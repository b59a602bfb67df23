"""A bot for `shove`: close in, break a shield wall together, knock foes over, and strike the weakest."""

from collections.abc import Iterator

from msgspec.structs import replace

from overbear_domain.fight.model.commands import Command
from overbear_domain.fight.model.ruleset import LegalMoves
from overbear_domain.fight.model.sight import Sight
from overbear_domain.rulesets.shove.commands import FollowUp, Shove, Spend, Stand, Strike, Walk
from overbear_domain.rulesets.shove.contests import contest_of
from overbear_domain.rulesets.shove.scene import Scene, scene_of
from overbear_domain.rulesets.shove.state import ShoveCombatant, ShoveGame
from overbear_domain.rulesets.shove.zones import adjacent, steps_between

# What things are worth, in points of damage.
_DIE = 1 / 3
_SHOVE_POINTS = (0.0, 1.0, 2.2, 2.6, 2.9)
"""By Impact: the one point of damage, then a foe knocked prone, then lesser upsets."""
_FINISHING = 2.0

_TARGETS_WEIGHED = 4


def choose(game: ShoveGame, combatant: ShoveCombatant, legal: LegalMoves, sight: Sight) -> Command | None:
    scene = scene_of(game, sight)
    actor = scene[combatant.id]
    if actor.impact:
        return _spend(scene, actor, legal)
    if actor.prone:
        return Stand(actor.id)
    if _foes_in(scene, actor):
        return _attack(scene, actor, legal)
    for move in legal("follow_up"):
        if isinstance(move.command, FollowUp) and scene[move.command.target].side != actor.side:
            return move.command
    return (_attack(scene, actor, legal) if actor.reach_shove else None) or _approach(scene, actor, legal)


def _foes_in(scene: Scene, actor: ShoveCombatant) -> list[ShoveCombatant]:
    return [each for each in scene.crowd(actor.at) if each.side != actor.side]


def _approach(scene: Scene, actor: ShoveCombatant, legal: LegalMoves) -> Command | None:
    goals = {each.at for each in scene.game.combatants.values() if each.side != actor.side and each.afield}
    distances = {
        move.command: min(steps_between(move.command.to, goal) for goal in goals)
        for move in (legal("move") if goals else ())
        if isinstance(move.command, Walk) and move.command.to
    }
    return min(distances, key=distances.__getitem__, default=None)


def _attack(scene: Scene, actor: ShoveCombatant, legal: LegalMoves) -> Command | None:
    worth = dict(_attacks(scene, actor, legal))
    return max(worth, key=worth.__getitem__, default=None)


def _attacks(scene: Scene, actor: ShoveCombatant, legal: LegalMoves) -> Iterator[tuple[Command, float]]:
    zones = [actor.at, *(adjacent(scene.game.options, actor.at) if actor.reach_shove else ())]
    foes = [each for zone in zones for each in scene.crowd(zone) if each.side != actor.side]
    weakest = {foe.id for foe in sorted(foes, key=lambda foe: foe.hp)[:_TARGETS_WEIGHED]}
    shoves = [
        (move.command, move.allies) for move in legal("shove", weakest) if isinstance(move.command, Shove)
    ]
    for shove, allies in sorted(shoves, key=lambda each: scene[each[0].target].hp):
        if scene[shove.target].at == actor.at:
            strike = Strike(actor.id, shove.target)
            yield strike, _strike_worth(scene, strike)
        # Calling on a hidden ally would show the table that someone is there.
        yield _with_helpers(scene, shove, tuple(id for id in allies if actor.hidden or not scene[id].hidden))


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
    return worth + sum(
        float(chance) * _SHOVE_POINTS[min(impact, most)] for impact, chance in contest.impact.items()
    )


def _spend(scene: Scene, actor: ShoveCombatant, legal: LegalMoves) -> Command | None:
    foes = _foes_in(scene, actor)
    prey = min(foes, key=lambda foe: foe.hp, default=None)
    worth = {
        move.command: _spend_worth(move.command, scene[move.command.who], prey)
        for move in legal("spend")
        if isinstance(move.command, Spend) and move.command.who and scene[move.command.who].side != actor.side
    }
    return max((command for command in worth if worth[command] > 0), key=worth.__getitem__, default=None)


def _spend_worth(spend: Spend, foe: ShoveCombatant, prey: ShoveCombatant | None) -> float:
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
