"""A bot for `hex`: take the blow or the power that is worth most, and else get to where there is one."""

from overbear_domain.fight.model.commands import Command
from overbear_domain.fight.model.ruleset import LegalMoves
from overbear_domain.fight.model.sight import Sight
from overbear_domain.rulesets.hex.bot.advance import advance
from overbear_domain.rulesets.hex.bot.blows import best_blow
from overbear_domain.rulesets.hex.bot.footing import best_stand, retreat, step_to_safety
from overbear_domain.rulesets.hex.bot.outlook import Outlook
from overbear_domain.rulesets.hex.bot.powers import best_power
from overbear_domain.rulesets.hex.state import HexCombatant, HexGame


def choose(game: HexGame, combatant: HexCombatant, legal: LegalMoves, sight: Sight) -> Command | None:
    """It asks the rules' own checks directly, since `legal` would work out a preview of every move."""
    outlook = Outlook(game, combatant, sight)
    if combatant.routed:
        return retreat(outlook)
    if not outlook.foes:
        return None
    blow = best_blow(outlook, combatant)
    if footing_matters := game.board.terrain or combatant.has_arsenal:
        blow = best_stand(outlook, blow)
    if combatant.powers and (power := best_power(outlook)):
        attacks = combatant.attacks_in(game.turn.round)
        if blow is None or power.worth > blow.worth * attacks:
            return power.command
    if blow:
        return blow.command
    if not combatant.ap or (outlook.beside and not (footing_matters or combatant.powers)):
        return None
    return (step_to_safety(outlook) if game.board.terrain else None) or advance(outlook)
