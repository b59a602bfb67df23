"""What a hit does beside its damage, and what lingers: stun, lost attacks and bleeding (H6, H23, H24)."""

from collections.abc import Iterable

from msgspec.structs import replace

from overbear_domain.dice.sources import Dice
from overbear_domain.fight.decide.effects import ended_by_damage
from overbear_domain.fight.decide.turns import lose_turns
from overbear_domain.fight.decide.wounds import wounded
from overbear_domain.fight.model.combatant import ONE_TURN_LOST
from overbear_domain.fight.model.events import Event, GameEvent, Healed, TurnEnded, Wounded
from overbear_domain.fight.model.ruleset import Events
from overbear_domain.rulesets.adnd.weapons import blows
from overbear_domain.rulesets.hex.events import Staggered, Steadied, WoundsClosed, WoundsOpened
from overbear_domain.rulesets.hex.hazards import hazard_at
from overbear_domain.rulesets.hex.state import HexCombatant, HexGame

POINTS_TO_A_WOUND = 11

_SHARES = ((1, 4), (1, 3), (1, 2), (2, 3), (3, 4), (4, 5), (5, 6), (6, 7))
"""Of the hit points that he had. Under H23, each that one hit takes costs him an attack."""


def least_to_stagger(target: HexCombatant, degree: int = 1) -> int:
    """The least damage that takes this many of the shares."""
    part, whole = _SHARES[degree - 1]
    return -(-target.hp * part // whole)


def least_to_stun(game: HexGame, target: HexCombatant) -> int:
    """H6, H23. A hit stuns from this much damage, short of what puts him down."""
    left = max(_attacks_next_turn(game, target), 1) if game.options.stun_by_degrees else 1
    return least_to_stagger(target, left) if left <= len(_SHARES) else target.hp


def stuns(game: HexGame, target: HexCombatant, amount: int) -> bool:
    """A quarter of his hit points is tried first, since most hits fall short of even that."""
    return amount < target.hp <= amount * 4 and least_to_stun(game, target) <= amount


def _attacks_next_turn(game: HexGame, target: HexCombatant) -> int:
    """With his own weapon, less those already lost. That turn may be in this round or in the next."""
    if target.lost_turns >= ONE_TURN_LOST:
        return 0
    turn = game.turn
    order = turn.order_in(turn.round)
    is_to_come = turn.side in order and target.side in order[order.index(turn.side) + 1 :]
    round = turn.round if is_to_come else turn.round + 1
    return len(blows(target.damage, target.attacks, round)) - target.attacks_to_lose


def shock(game: HexGame, target: HexCombatant, amount: int) -> Events:
    """H6, H23. A heavy hit stuns, or costs one who has several attacks some of them."""
    if stuns(game, target, amount):
        yield lose_turns(target, 1)
        if target.attacks_to_lose:
            yield Staggered(target.id, 0, 0)
    elif game.options.stun_by_degrees and amount < target.hp:
        degrees = range(1, len(_SHARES) + 1)
        if lost := sum(amount >= least_to_stagger(target, degree) for degree in degrees):
            yield Staggered(target.id, lost, target.attacks_to_lose + lost)


def bleeds(game: HexGame, target: HexCombatant) -> bool:
    return game.options.bleeding and not target.bloodless


def after_a_blow(game: HexGame, target: HexCombatant, amount: int) -> list[Event]:
    """H24, H6. Any wounds that it opens, and then its shock if it took a quarter of his hit points."""
    events: list[Event] = []
    if (opened := amount // POINTS_TO_A_WOUND) and bleeds(game, target):
        events.append(WoundsOpened(target.id, opened, target.wounds + opened))
    if amount * 4 >= target.hp:
        events += shock(game, target, amount)
    return events


def react(game: HexGame, event: GameEvent) -> Iterable[Event]:
    if type(event) is Wounded:
        return ended_by_damage(victim) if (victim := game.combatants[event.who]).effects else ()
    if type(event) is TurnEnded:
        return [Steadied(each.id) for each in game.combatants.values() if each.attacks_lost]
    if type(event) is Healed and game.combatants[event.who].wounds:
        return [WoundsClosed(event.who)]
    return ()


def begin_turn(game: HexGame, dice: Dice) -> Events:
    """H18, H24. In id order, each of the side bleeds, and then burns."""
    side, terrain = game.turn.side, game.board.terrain
    ailing = [
        each for each in game.combatants.values() if (each.wounds or each.at in terrain) and each.side == side
    ]
    for combatant in sorted(ailing, key=lambda each: each.id) if ailing else ():
        if combatant.wounds and not combatant.is_dead(game.options):
            yield (loss := wounded(combatant, combatant.wounds, cause="bleeding"))
            combatant = replace(combatant, hp=loss.hp)
        if (fire := hazard_at(game, combatant.at)) and not combatant.is_dead(game.options):
            yield from fire.befall(combatant, dice)
