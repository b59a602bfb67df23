"""Where a bot stands: where its blows tell most, out of the fire, and with no hazard at its back."""

from itertools import islice
from math import inf

from overbear_domain.fight.model.commands import Command, Flee, Surrender
from overbear_domain.rulesets.hex.bot.blows import best_attack, best_weapons, shoots_best, toll_of
from overbear_domain.rulesets.hex.bot.matchup import matchup
from overbear_domain.rulesets.hex.bot.outlook import Option, Outlook
from overbear_domain.rulesets.hex.commands import Walk
from overbear_domain.rulesets.hex.hazards import hazard_at
from overbear_domain.rulesets.hex.map import behind, distance, neighbours
from overbear_domain.rulesets.hex.movement import reach
from overbear_domain.rulesets.hex.state import HexCombatant, can_attack, threatened

_STUNNED = 0.15
"""Roughly, the chance that a foe's turn of attacks stuns him, and so drives him back (H6)."""
_A_FOES_WALK = 3
"""In hexes, leaving the points to attack."""
_A_POINT_SPENT = 0.03
"""What walking takes off a blow's worth, so that he stays put for a trifle."""
_NEXT_TURN = 0.5
"""What a blow is worth that he must wait a turn for."""
_TOO_NEAR = 0.5
"""What an archer's blow is worth from where his foes can get at him."""
_ROUNDING = 1e-9
_STANDS_WEIGHED = 40
_TARGETS_WEIGHED = 3


def danger(outlook: Outlook, hex: str) -> float:
    """What he stands to lose to the ground by ending his turn there."""
    game, actor = outlook.game, outlook.actor
    worst = 0.0
    for back in neighbours(hex):
        if back in game.board.terrain and (hazard := hazard_at(game, back)) and (front := behind(hex, back)):
            worst = max(worst, toll_of(hazard, actor) * _chance_of_a_push(outlook, front))
    return worst + toll_of(hazard_at(game, hex), actor)


def _chance_of_a_push(outlook: Outlook, origin: str) -> float:
    """An overbear takes the whole turn, so only a foe who is there already can try one (H7)."""
    actor, board = outlook.actor, outlook.game.board
    if foe := outlook.foes.get(origin):
        return max(_overbear_chance(outlook, foe, actor), _STUNNED) if foe.awake else 0
    if (origin in outlook.taken and origin != outlook.here) or not board.holds(origin):
        return 0
    return _STUNNED / 2 if board.is_safe(origin) and _is_within_a_foes_walk(outlook, origin) else 0


def _is_within_a_foes_walk(outlook: Outlook, hex: str) -> bool:
    return any(distance(foe, hex) <= _A_FOES_WALK for foe in outlook.nearest_foes[:_TARGETS_WEIGHED])


def _overbear_chance(outlook: Outlook, actor: HexCombatant, target: HexCombatant) -> float:
    return matchup(outlook.game.options, actor, target).overbear_chance


def best_stand(outlook: Outlook, blow: Option | None) -> Option | None:
    """That blow, or the walk to a hex from which he can still attack, and do better."""
    game, actor = outlook.game, outlook.actor
    if not can_attack(game, actor):
        return blow
    spare = actor.ap - (0 if actor.attacks_made else game.options.attack_cost)
    if not spare:
        return blow
    in_hand, missile = best_weapons(outlook)
    weapons = [weapon for weapon in dict.fromkeys((in_hand, missile)) if weapon]
    is_archer = shoots_best(outlook, in_hand, missile)
    targets = [outlook.foes[hex] for hex in outlook.nearest_foes[:_TARGETS_WEIGHED]]

    attacks = actor.attacks_in(game.turn.round)

    def blows_from(hex: str) -> float:
        """How many times the worth of one attack from there counts."""
        return attacks * _TOO_NEAR if is_archer and _is_within_a_foes_walk(outlook, hex) else attacks

    # A hex is worth the turn's attacks from there, and the push that he would be set for, less the danger.
    best, most, here = blow, -inf, outlook.here
    if blow:
        most = blow.worth * blows_from(here) + _NEXT_TURN * _push_from(outlook, here) - danger(outlook, here)
    for hex, _, cost in islice(reach(game, actor, outlook.sight, spare), _STANDS_WEIGHED):
        kept, blows, push = (
            (1 - _A_POINT_SPENT) ** cost,
            blows_from(hex),
            _NEXT_TURN * _push_from(outlook, hex),
        )
        if attack := best_attack(
            outlook, hex, weapons, targets, least=(most - push) / (blows * kept) - _ROUNDING
        ):
            worth = attack.worth * kept
            if (net := worth * blows + push - danger(outlook, hex)) > most:
                best, most = Option(Walk(actor.id, hex), worth), net
    return best


def _push_from(outlook: Outlook, hex: str) -> float:
    """The worth of the best overbear into a hazard that he could make from there."""
    game, actor, push = outlook.game, outlook.actor, 0.0
    for foe in outlook.foes_beside(hex) if game.board.terrain else ():
        assert foe.at
        if hazard := hazard_at(game, behind(foe.at, hex)):
            push = max(push, toll_of(hazard, foe) * _overbear_chance(outlook, actor, foe))
    return push


def step_to_safety(outlook: Outlook) -> Command | None:
    """Only once he has attacked, or he might never come to blows."""
    if not outlook.actor.attacks_made or (risk := danger(outlook, outlook.here)) < _STUNNED:
        return None
    risks = {hex: danger(outlook, hex) for hex in islice(outlook.walks, _STANDS_WEIGHED)}
    safest = min(risks, key=risks.__getitem__, default=None)
    return Walk(outlook.actor.id, safest) if safest and risks[safest] < risk else None


def retreat(outlook: Outlook) -> Command | None:
    """C15. He gets clear and flees. If a whole turn is not enough for that, he surrenders."""
    game, actor = outlook.game, outlook.actor
    if actor.ap and not threatened(game, actor):
        return Flee(actor.id)
    for hex, cost in outlook.walks.items():
        is_clear = not any(foe.awake for foe in outlook.foes_beside(hex))
        if cost < actor.ap and is_clear and game.board.is_safe(hex):
            return Walk(actor.id, hex)
    return Surrender(actor.id) if outlook.has_whole_turn else None
