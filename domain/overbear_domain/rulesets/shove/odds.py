"""The exact odds of a shove or a strike, from the same contest that its roll uses."""

from fractions import Fraction

from overbear_domain.dice.odds import Odds, certain, mapped
from overbear_domain.dice.roll import sum_of
from overbear_domain.fight.model.sight import Sight
from overbear_domain.rulesets.shove.commands import Shove, ShoveCommand, Strike
from overbear_domain.rulesets.shove.contests import contest_of
from overbear_domain.rulesets.shove.pools import damage_bonuses, strike_damage
from overbear_domain.rulesets.shove.scene import scene_of
from overbear_domain.rulesets.shove.state import ShoveGame
from overbear_domain.words import counted


def odds(game: ShoveGame, command: ShoveCommand, sight: Sight) -> Odds | None:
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
    )
