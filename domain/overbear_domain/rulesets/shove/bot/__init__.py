"""A bot for `shove`: close in, break a shield wall together, knock foes over, and strike the weakest.

Where there is a drop or a fire it drives them into that, and keeps away from the edge itself.
"""

from overbear_domain.fight.model.commands import Command, Surrender
from overbear_domain.fight.model.ruleset import LegalMoves
from overbear_domain.fight.model.sight import Sight
from overbear_domain.rulesets.shove.bot.approach import approach
from overbear_domain.rulesets.shove.bot.attacks import best_attack
from overbear_domain.rulesets.shove.bot.outlook import foes_in, is_burning, is_foe
from overbear_domain.rulesets.shove.bot.spending import best_spend
from overbear_domain.rulesets.shove.commands import FollowUp, Stand, Walk
from overbear_domain.rulesets.shove.scene import Scene, scene_of
from overbear_domain.rulesets.shove.state import ShoveCombatant, ShoveGame


def choose(game: ShoveGame, combatant: ShoveCombatant, legal: LegalMoves, sight: Sight) -> Command | None:
    scene = scene_of(game, sight)
    actor = scene[combatant.id]
    if actor.impact:
        return best_spend(scene, actor)
    if actor.routed:
        return _retreat(actor, legal)
    if actor.prone:
        return Stand(actor.id)
    foes = foes_in(scene, actor.at, actor)
    if not foes and actor.pressure and (follow_up := _follow_up(scene, actor, legal)):
        return follow_up
    return best_attack(scene, actor, foes, legal) or approach(scene, actor)


def _follow_up(scene: Scene, actor: ShoveCombatant, legal: LegalMoves) -> Command | None:
    for move in legal("follow_up"):
        assert isinstance(move.command, FollowUp)
        target = scene[move.command.target]
        if is_foe(target, actor) and not is_burning(scene, target.at):
            return move.command
    return None


def _retreat(actor: ShoveCombatant, legal: LegalMoves) -> Command | None:
    """C15. Disengaging takes his action, so he tries it only while he can bear another round of blows."""
    if moves := legal("flee"):
        return moves[0].command
    if actor.prone or actor.health == "badly hurt":
        return Surrender(actor.id)
    return Walk(actor.id, None)
