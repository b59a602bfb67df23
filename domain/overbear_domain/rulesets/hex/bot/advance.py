"""Where a bot goes when it has no blow to strike: to a fallen friend, to a clear shot, or to a foe."""

from collections.abc import Sequence
from math import inf

from overbear_domain.fight.model.commands import Command
from overbear_domain.rulesets.adnd.arms import usable_powers
from overbear_domain.rulesets.adnd.weapons import Weapon
from overbear_domain.rulesets.adnd.worth import is_harmful, power_worth
from overbear_domain.rulesets.hex.bare_ways import bare_way, within_steps
from overbear_domain.rulesets.hex.bot.blows import best_weapons, may_overbear, shoots_best
from overbear_domain.rulesets.hex.bot.footing import danger
from overbear_domain.rulesets.hex.bot.outlook import Outlook
from overbear_domain.rulesets.hex.bot.routes import Way, route
from overbear_domain.rulesets.hex.commands import Attack, Overbear, Walk, WorkDoor
from overbear_domain.rulesets.hex.hazards import hazard_at
from overbear_domain.rulesets.hex.map import distance
from overbear_domain.rulesets.hex.melee import why_no_attack
from overbear_domain.rulesets.hex.movement import pace_of
from overbear_domain.rulesets.hex.pushes import push_of
from overbear_domain.rulesets.hex.sight_line import sight_line
from overbear_domain.rulesets.hex.state import HexCombatant

_RISKY = 0.25
_LONGEST_SHOT = 24
"""In hexes. He takes a longer one that offers, but does not go looking for it."""
_LONGEST_DETOUR = 25
"""In hexes of walking. From further off he makes straight for the foe, if there is a way."""
_LINES_TRIED = 300
_MARKS_SOUGHT = 3


def advance(outlook: Outlook) -> Command | None:
    actor = outlook.actor
    way = _way_of_the_armed(outlook) if actor.powers or actor.has_arsenal else _way_to_melee(outlook)
    return (_follow(outlook, way) if way else None) or _out_of_the_fire(outlook)


def _way_of_the_armed(outlook: Outlook) -> Way | None:
    """An empty way means that he is where he wants to be."""
    in_hand, missile = best_weapons(outlook)
    if in_hand and outlook.beside:
        return ()
    for way_to_use_a_power in (_way_to_a_patient, _way_to_a_victim):
        if outlook.actor.powers and (way := way_to_use_a_power(outlook)) is not None:
            return way
    best = missile if shoots_best(outlook, in_hand, missile) else in_hand
    if best and best.furthest > 1:
        way = _way_to_a_shot(outlook, best)
        # With a whole turn and no shot worth taking from here, he closes in.
        if way or (way is not None and not outlook.has_whole_turn):
            return way
    way = _way_to_melee(outlook)
    return _way_to_a_shot(outlook, missile, inf) if way is None and missile else way


def _way_to_melee(outlook: Outlook) -> Way | None:
    if outlook.beside:
        return ()
    board, here, foes = outlook.game.board, outlook.here, outlook.foes
    crowd = outlook.taken.keys() - foes.keys()
    # Where the crowd leaves no way through, he heads that way all the same, to be near when a gap opens.
    if not board.terrain:
        return bare_way(board, here, foes, crowd) or bare_way(board, here, foes, ())
    return route(board, here, foes.__contains__, crowd) or route(board, here, foes.__contains__, ())


def _way_to_a_shot(outlook: Outlook, weapon: Weapon, longest: float = _LONGEST_DETOUR) -> Way | None:
    return _way_into_sight(outlook, outlook.nearest_foes, range(2, weapon.furthest + 1), longest)


def _way_to_a_victim(outlook: Outlook) -> Way | None:
    """Of the furthest of his powers that would do some good, and catch no friend."""
    actor, others = outlook.actor, outlook.friends.keys() - {outlook.here}
    for power in sorted(filter(is_harmful, usable_powers(actor)), key=lambda each: -each.range):
        victims = [
            hex
            for hex in outlook.nearest_foes[:_MARKS_SOUGHT]
            if power_worth(power, actor, outlook.foes[hex]) > 0
            and all(distance(hex, friend) > power.radius for friend in others)
        ]
        if victims and power.range > power.radius:
            return _way_into_sight(outlook, victims, range(power.radius + 1, power.range + 1))
    return None


def _way_to_a_patient(outlook: Outlook) -> Way | None:
    """Only for healing that runs out, so that he comes back to the fight in the end."""
    actor = outlook.actor
    cures = [each for each in usable_powers(actor) if each.heal and each.uses and each.range]
    if not cures or outlook.beside:
        return None
    cure = max(cures, key=lambda each: each.range)
    hurt = [(hex, each) for hex, each in outlook.friends.items() if each.health in ("badly hurt", "down")]
    patients = [hex for hex, each in hurt if not each.hidden and power_worth(cure, actor, each) > 0]
    patients.sort(key=lambda hex: distance(outlook.here, hex))
    way = _way_into_sight(outlook, patients, range(cure.range + 1)) if patients else None
    return None if way == () and outlook.has_whole_turn else way


def _way_into_sight(
    outlook: Outlook, marks: list[str], apart: range, longest: float = _LONGEST_DETOUR
) -> Way | None:
    """To the nearest safe hex that is so far from one of the first few marks, and in sight of it."""
    board, lines_left = outlook.game.board, _LINES_TRIED

    def is_goal(hex: str) -> bool:
        nonlocal lines_left
        for mark in marks[:_MARKS_SOUGHT] if lines_left > 0 else ():
            if distance(hex, mark) in apart[:_LONGEST_SHOT] and board.is_safe(hex):
                lines_left -= 1
                if sight_line(board, hex, mark) is not None:
                    return True
        return False

    return route(board, outlook.here, is_goal, outlook.taken, longest)


def _follow(outlook: Outlook, way: Way) -> Command | None:
    """As far along it as his action points go."""
    actor, board = outlook.actor, outlook.game.board
    if steps := _within_a_walk(outlook, way)[::-1]:
        safe = (hex for hex in steps if danger(outlook, hex) < _RISKY) if board.terrain else iter(steps)
        # He runs a risk only with the turn before him, or to get out of the fire.
        must = outlook.has_whole_turn or hazard_at(outlook.game, outlook.here)
        step = next(safe, steps[0] if must else None)
        return Walk(actor.id, step) if step else None
    if (ground := board.terrain.get(way[0])) and ground.is_shut:
        return WorkDoor(actor.id, way[0], open=True)
    if (body := outlook.taken.get(way[0])) and (body.down or body.surrendered):
        return _clear_away(outlook, body)
    return None


def _within_a_walk(outlook: Outlook, way: Way) -> Sequence[str]:
    """The hexes of the way that he can walk to now, by it or otherwise."""
    game, actor, taken = outlook.game, outlook.actor, outlook.taken
    if game.board.terrain:
        return [hex for hex in way if hex in outlook.walks]
    steps = pace_of(game, actor).furthest(actor.ap)
    if not taken.keys().isdisjoint(way[:-1]):
        return within_steps(game.board, outlook.here, way, taken, steps)
    # It is a shortest way, with nothing on it, so there is no need to look for others.
    return (way[:-1] if way[-1] in taken else way)[:steps]


def _clear_away(outlook: Outlook, body: HexCombatant) -> Command | None:
    """One who is out of the fight will never step aside, so he is shoved out of the way."""
    game, actor = outlook.game, outlook.actor
    is_friend = body.side == actor.side
    if may_overbear(outlook, body):
        push = push_of(game, body, actor, outlook.sight)
        return None if is_friend and push and push.hazard else Overbear(actor.id, body.id)
    # On a bridge there is no way round one who is too heavy to shift, and only the dead leave the map.
    in_hand, _ = best_weapons(outlook)
    if game.board.terrain and in_hand and not is_friend and outlook.has_whole_turn:
        return None if why_no_attack(game, actor) else Attack(actor.id, body.id, in_hand.name or None)
    return None


def _out_of_the_fire(outlook: Outlook) -> Command | None:
    if hazard_at(outlook.game, outlook.here) is None:
        return None
    return next(
        (Walk(outlook.actor.id, hex) for hex in outlook.walks if outlook.game.board.is_safe(hex)), None
    )
