"""The exact odds of a shove or a strike, from the same contest that its roll uses."""

from collections.abc import Iterator
from fractions import Fraction

from overbear_domain.dice.odds import Distribution, Odds, Result, Tails, certain, mapped
from overbear_domain.dice.roll import Modifier, sum_of
from overbear_domain.fight.model.sight import Sight
from overbear_domain.rulesets.shove.commands import Shove, ShoveCommand, Spend, Strike
from overbear_domain.rulesets.shove.contests import contest_of
from overbear_domain.rulesets.shove.pools import damage_bonuses, strike_damage
from overbear_domain.rulesets.shove.scene import scene_of
from overbear_domain.rulesets.shove.state import ShoveGame
from overbear_domain.rulesets.shove.terrain import FIRE_DAMAGE, hazards_behind
from overbear_domain.words import counted

_FATES = {"drop": "fallen", "fire": "burned"}


def odds(game: ShoveGame, command: ShoveCommand, sight: Sight) -> Odds | None:
    if isinstance(command, Spend):
        return _spend_odds(game, command) if game.board.terrain else None
    if not isinstance(command, Shove | Strike):
        return None
    outcome = "Impact" if isinstance(command, Shove) else "Damage"
    if (named := command.impact) is not None:
        chance = Fraction(int(named > 0))
        return Odds(
            "Settled by the GM", chance, (command.actor,), outcomes=lambda: [(outcome, certain(named))]
        )
    contest = contest_of(scene_of(game, sight).game, command)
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
        results=lambda: _results(game, command, contest.impact, bonuses),
    )


def _results(
    game: ShoveGame, command: Shove | Strike, impact: Distribution, bonuses: tuple[Modifier, ...]
) -> Iterator[Result]:
    """What a strike does, or what a shove may win enough Impact to do."""
    target, options = game.combatants[command.target], game.options
    id, name = target.id, target.name
    if isinstance(command, Strike):
        dealt = Tails(mapped(impact, lambda won: strike_damage(won, bonuses)))
        yield Result("down", id, dealt.at_least(target.hp), f"that {name} is down")
        return
    enough, cheapest = Tails(impact).at_least, dict[str, int]()
    for zone, cost in sorted(hazards_behind(game, target), key=lambda each: each[1]):
        cheapest.setdefault(game.board.terrain[zone], cost)
    for hazard, cost in cheapest.items():
        yield Result(
            _FATES[hazard], id, enough(cost), f"to drive {name} into the {hazard}, for {cost} Impact"
        )
    ways_to_hurt = [(1, options.damage_cost)]
    if "fire" in cheapest:
        ways_to_hurt += [
            (FIRE_DAMAGE, cheapest["fire"]),
            (FIRE_DAMAGE + 1, cheapest["fire"] + options.damage_cost),
        ]
    if costs := [cost for damage, cost in ways_to_hurt if damage >= target.hp]:
        yield Result("down", id, enough(min(costs)), f"to put {name} down, for {min(costs)} Impact")


def _spend_odds(game: ShoveGame, command: Spend) -> Odds | None:
    """Nothing is rolled, so what it does to him is sure."""
    hazard = game.board.terrain.get(command.to or "")
    if command.who is None or hazard not in _FATES:
        return None
    who, sure = game.combatants[command.who], Fraction(1)
    results = [Result(_FATES[hazard], who.id, sure, f"to drive {who.name} into the {hazard}")]
    if hazard == "fire" and who.hp <= FIRE_DAMAGE:
        results.append(Result("down", who.id, sure, f"that {who.name} is down"))
    return Odds("No roll", sure, (command.actor,), results=lambda: results)
