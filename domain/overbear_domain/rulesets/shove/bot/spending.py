"""What a bot spends its Impact on."""

from overbear_domain.rulesets.shove.bot.outlook import A_DIE, FINISHING, foes_in, hazard_worth
from overbear_domain.rulesets.shove.choices import spends
from overbear_domain.rulesets.shove.commands import Spend
from overbear_domain.rulesets.shove.impact import why_no_spend
from overbear_domain.rulesets.shove.scene import Scene
from overbear_domain.rulesets.shove.state import ShoveCombatant
from overbear_domain.rulesets.shove.zones import adjacent

_FIRST_STEP = 0.75
"""The share of its worth that goes to the first of two pushes."""


def best_spend(scene: Scene, actor: ShoveCombatant) -> Spend | None:
    prey = min(foes_in(scene, actor.at, actor), key=lambda foe: foe.hp, default=None)
    best, most = None, 0.0
    for spend, _ in spends(scene, actor):
        if spend.who and (foe := scene[spend.who]).side != actor.side:
            worth = _spend_worth(scene, spend, foe, prey)
            if worth > most and not why_no_spend(scene, spend):
                best, most = spend, worth
    return best


def _spend_worth(scene: Scene, spend: Spend, foe: ShoveCombatant, prey: ShoveCombatant | None) -> float:
    if foe.surrendered:
        return 0
    if scene.game.board.terrain and (worth := _push_worth(scene, spend, foe)):
        return worth
    if spend.effect == "damage":
        return 1 + FINISHING / foe.hp
    if spend.condition == "prone":
        return 1.2
    if spend.effect == "reach" and foe is not prey:
        # Getting back costs him an action, and leaves the weakest foe alone meanwhile.
        return 0.6
    if spend.condition == "off_balance":
        return A_DIE
    return A_DIE / 2 if spend.condition == "displaced" and foe.shield else 0


def _push_worth(scene: Scene, spend: Spend, foe: ShoveCombatant) -> float:
    """For the hazard that it drives him into."""
    options = scene.game.options
    if spend.effect == "move" and foe.engaged and scene[spend.actor].impact >= 2 * options.move_cost:
        # It ends his links, and the next step can then be into a hazard.
        worths = (hazard_worth(scene, foe, zone) for zone in adjacent(options, foe.at))
        return _FIRST_STEP * max(worths, default=0)
    return hazard_worth(scene, foe, spend.to)
