"""The exact odds of a shove or a strike, from the contest that its roll uses, and of meeting a hazard."""

from collections.abc import Iterator
from fractions import Fraction

from overbear_domain.dice.odds import Distribution, Odds, Result, Tails, certain, mapped
from overbear_domain.dice.roll import Modifier, sum_of
from overbear_domain.fight.model.sight import Sight
from overbear_domain.rulesets.shove.commands import FollowUp, Shove, ShoveCommand, Spend, Strike, Walk
from overbear_domain.rulesets.shove.contests import contest_of
from overbear_domain.rulesets.shove.hazard_costs import least_costs
from overbear_domain.rulesets.shove.pools import damage_bonuses, strike_damage
from overbear_domain.rulesets.shove.scene import Scene, scene_of
from overbear_domain.rulesets.shove.state import ShoveCombatant, ShoveGame
from overbear_domain.rulesets.shove.terrain import FIRE_DAMAGE
from overbear_domain.words import counted

_SURE = Fraction(1)
_RESULT_KINDS = {"drop": "fallen", "fire": "burned", "down": "down"}


def odds(game: ShoveGame, command: ShoveCommand, sight: Sight) -> Odds | None:
    if isinstance(command, Shove | Strike):
        return _contest_odds(scene_of(game, sight), command, sight)
    if game.board.terrain and isinstance(command, Spend | Walk | FollowUp):
        results = list(_sure_results(game, command))
        return Odds("No roll", _SURE, (command.actor,), results=lambda: results) if results else None
    return None


def _contest_odds(scene: Scene, command: Shove | Strike, sight: Sight) -> Odds:
    game, outcome = scene.game, "Impact" if isinstance(command, Shove) else "Damage"
    if (named := command.impact) is not None:
        return Odds(
            "Settled by the GM",
            Fraction(int(named > 0)),
            (command.actor,),
            outcomes=lambda: [(outcome, certain(named))],
            results=lambda: _results(scene, command, certain(named), ()),
        )
    contest = contest_of(game, command)
    label, against = contest.label, sum_of(contest.defence)
    if sight.knows(*contest.of):
        label += f", {counted(sum_of(contest.attack), 'die', 'dice')} against {against}"
    bonuses = damage_bonuses(game, game.combatants[command.actor]) if isinstance(command, Strike) else ()
    return Odds(
        label,
        contest.chance,
        contest.of,
        contest.attack,
        against,
        contest.defence,
        lambda: [(outcome, mapped(contest.impact, lambda impact: strike_damage(impact, bonuses)))],
        success=game.options.success,
        results=lambda: _results(scene, command, contest.impact, bonuses),
    )


def _results(
    scene: Scene, command: Shove | Strike, impact: Distribution, bonuses: tuple[Modifier, ...]
) -> Iterator[Result]:
    """What a strike does, or what a shove may win enough Impact to do."""
    actor, target = scene[command.actor], scene[command.target]
    if isinstance(command, Strike):
        dealt = Tails(mapped(impact, lambda won: strike_damage(won, bonuses)))
        yield Result("down", target.id, dealt.at_least(target.hp), f"that {target.name} is down")
        return
    stepping_in = list(_step_results(scene.game, actor, target.at))
    yield from stepping_in
    if any(each.kind == "down" for each in stepping_in):
        return  # His Impact lapses (C5).
    enough, costs = Tails(impact).at_least, least_costs(scene, actor, target)
    for fate in sorted(costs, key=lambda fate: fate == "down"):
        deed = f"to put {target.name} down" if fate == "down" else f"to drive {target.name} into the {fate}"
        yield Result(_RESULT_KINDS[fate], target.id, enough(costs[fate]), f"{deed}, for {costs[fate]} Impact")


def _sure_results(game: ShoveGame, command: Spend | Walk | FollowUp) -> Iterator[Result]:
    """Of a command that rolls nothing."""
    actor = game.combatants[command.actor]
    if isinstance(command, FollowUp):
        yield from _step_results(game, actor, game.combatants[command.target].at)
    elif isinstance(command, Walk):
        yield from _step_results(game, actor, command.to or actor.at)
    elif command.who and (hazard := game.board.terrain.get(command.to or "")):
        who = game.combatants[command.who]
        yield Result(_RESULT_KINDS[hazard], who.id, _SURE, f"to drive {who.name} into the {hazard}")
        if hazard == "fire":
            yield from _burned_down(who)


def _step_results(game: ShoveGame, actor: ShoveCombatant, to: str) -> Iterator[Result]:
    if to != actor.at and game.board.terrain.get(to) == "fire":
        yield Result("burned", actor.id, _SURE, f"that {actor.name} is burned")
        yield from _burned_down(actor)


def _burned_down(combatant: ShoveCombatant) -> Iterator[Result]:
    if combatant.hp <= FIRE_DAMAGE:
        yield Result("down", combatant.id, _SURE, f"that {combatant.name} is down")
