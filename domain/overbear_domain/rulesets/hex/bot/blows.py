"""What each overbear and attack is worth to a bot, with all that its push leads to."""

from collections.abc import Sequence
from itertools import islice
from math import inf

from msgspec.structs import replace

from overbear_domain.dice.notation import Notation
from overbear_domain.refusal import Refused
from overbear_domain.rulesets.adnd.arms import usable_weapons
from overbear_domain.rulesets.adnd.rolls import Damage
from overbear_domain.rulesets.adnd.weapons import Weapon
from overbear_domain.rulesets.adnd.worth import average, share_of, touch_worth
from overbear_domain.rulesets.hex import rolls
from overbear_domain.rulesets.hex.aim import Aim, band_of, is_in_range, next_blow, take_aim
from overbear_domain.rulesets.hex.bot.matchup import Matchup, matchup
from overbear_domain.rulesets.hex.bot.outlook import Option, Outlook
from overbear_domain.rulesets.hex.commands import Attack, Overbear
from overbear_domain.rulesets.hex.hazards import Hazard
from overbear_domain.rulesets.hex.map import distance
from overbear_domain.rulesets.hex.melee import check_overbear
from overbear_domain.rulesets.hex.pushes import push_of
from overbear_domain.rulesets.hex.sight_line import sight_line
from overbear_domain.rulesets.hex.state import HexCombatant, HexGame, can_attack, fouled_with
from overbear_domain.rulesets.hex.wounds import least_to_stun

Matchups = list[tuple[HexCombatant, Matchup]]
"""Each foe who is next to him, clockwise from straight up."""

_GROUND_GAINED = 1.0
"""What driving a foe back is worth, in hit points."""
_BURNS = 2
"""One who is driven into fire burns then, and again as his turn begins (H18)."""
_HELPLESS_FOE = 0.5
"""He can wait, while others are striking back."""
_TARGETS_WEIGHED = 8
_LINES_TRIED = 24


def best_blow(outlook: Outlook, actor: HexCombatant) -> Option | None:
    """From where he stands. Its worth is that of one of his attacks."""
    game, best = outlook.game, None
    may_attack, may_push = can_attack(game, actor), outlook.has_whole_turn or actor.overbears_left
    if not (may_attack or may_push):
        return None
    matchups = _matchups(game, actor, outlook.beside) if outlook.beside else []
    if may_attack and (game.board.terrain or actor.has_arsenal):
        weapons = usable_weapons(actor)
        best = best_attack(outlook, outlook.here, weapons, outlook.beside + _targets_afar(outlook, weapons))
    elif may_attack and matchups:
        best = _best_plain_attack(actor, matchups)
    if may_push and matchups:
        return _best_overbear(outlook, matchups, best.worth if best else 0) or best
    return best


def _matchups(game: HexGame, actor: HexCombatant, foes: list[HexCombatant]) -> Matchups:
    return [
        (foe, matchup(game.options, actor, foe, fouled_with(game, foe) if foe.fouled else None))
        for foe in foes
    ]


def _best_plain_attack(actor: HexCombatant, matchups: Matchups) -> Option:
    """With the one weapon that he has, on bare ground."""
    most, best = -inf, matchups[0][0]
    for target, odds in matchups:
        worth = share_of(target, odds.attack_damage)
        if actor.on_hit:
            worth += touch_worth(actor.on_hit, target)
        worth *= _HELPLESS_FOE if odds.attack_chance is None else odds.attack_chance
        if worth > most:
            most, best = worth, target
    return Option(Attack(actor.id, best.id), most)


def _mean_damage(game: HexGame, actor: HexCombatant, aim: Aim, blows: Sequence[Notation]) -> float:
    """Of one of the turn's blows."""
    if len(blows) == 1 or len(set(blows)) == 1:
        return rolls.attack_damage(game.options, actor, aim).average
    return turns_damage(game, actor, aim) / len(blows)


def _targets_afar(outlook: Outlook, weapons: Sequence[Weapon]) -> list[HexCombatant]:
    if (furthest := max(weapon.furthest for weapon in weapons)) == 1:
        return []
    here, board = outlook.here, outlook.game.board
    in_range = [hex for hex in outlook.nearest_foes if 1 < distance(here, hex) <= furthest]
    in_sight = (hex for hex in in_range[:_LINES_TRIED] if sight_line(board, here, hex) is not None)
    return [outlook.foes[hex] for hex in islice(in_sight, _TARGETS_WEIGHED)]


def may_overbear(outlook: Outlook, target: HexCombatant) -> bool:
    try:
        check_overbear(outlook.game, outlook.actor, target, outlook.sight)
    except Refused:
        return False
    return True


def _best_overbear(outlook: Outlook, matchups: Matchups, least: float) -> Option | None:
    """Of those that are worth something, and no less than `least`."""
    game, actor, best = outlook.game, outlook.actor, None
    for target, odds in matchups:
        chance, damage = odds.overbear_chance, odds.overbear_damage
        if not game.board.terrain and chance * share_of(target, damage + _GROUND_GAINED) < least:
            continue  # With no hazard to drive him into, it cannot be worth more than that.
        gain = _overbear_gain(outlook, target, damage)
        is_best = chance * gain > least if best else chance * gain >= least
        if is_best and gain > 0 and may_overbear(outlook, target):
            least = chance * gain
            best = Option(Overbear(actor.id, target.id), least)
    return best


def _overbear_gain(outlook: Outlook, target: HexCombatant, damage: float) -> float:
    """If it hits."""
    push = push_of(outlook.game, target, outlook.actor, outlook.sight)
    gain = share_of(target, damage + _GROUND_GAINED * bool(push))
    if push and (push.hazard or push.follows_into):
        gain = min(gain + toll_of(push.hazard, target), 1) - toll_of(push.follows_into, outlook.actor)
        gain += toll_of(push.hazard, push.carries) if push.carries else 0
    return gain


def toll_of(hazard: Hazard | None, victim: HexCombatant) -> float:
    """How much of the fight that is left in him it would take."""
    if hazard is None or victim.down:
        return 0
    return share_of(victim, _BURNS * average(hazard.damage)) if hazard.kind == "fire" and hazard.damage else 1


def best_attack(
    outlook: Outlook,
    here: str,
    weapons: Sequence[Weapon],
    targets: Sequence[HexCombatant],
    least: float = -inf,
) -> Option | None:
    """Of those that he could make from that hex, if it is worth more than `least`."""
    game, best = outlook.game, None
    for weapon in weapons:
        for target in targets:
            assert target.at
            apart = distance(here, target.at)
            if not is_in_range(weapon, apart):
                continue
            # A hopeless shot would keep him from closing in.
            floor = least if apart == 1 else max(least, 0)
            if apart > 1 and _clear_shot_worth(outlook, weapon, target, apart) <= floor:
                continue  # This spares following the line of sight.
            actor = outlook.actor if here == outlook.here else replace(outlook.actor, at=here)
            try:
                aim = take_aim(game, actor, target, weapon)
            except Refused:
                continue
            if (worth := _attack_worth(outlook, actor, target, aim)) > floor:
                best, least = Option(Attack(actor.id, target.id, weapon.name or None), worth), worth
    return best


def _clear_shot_worth(outlook: Outlook, weapon: Weapon, target: HexCombatant, apart: int) -> float:
    """With nothing in the way. It is the same from every hex in one band of range."""
    actor, band = outlook.actor, band_of(weapon, apart)
    if (key := (weapon.name, target.id, band)) not in outlook.clear_shots:
        aim = Aim(weapon, next_blow(outlook.game, actor, weapon), apart, band)
        outlook.clear_shots[key] = _attack_worth(outlook, actor, target, aim)
    return outlook.clear_shots[key]


def _attack_worth(outlook: Outlook, actor: HexCombatant, target: HexCombatant, aim: Aim) -> float:
    game, round = outlook.game, outlook.game.turn.round
    to_hit = rolls.attack_roll(game.options, actor, target, aim)
    blows = actor.blows_with(aim.weapon, round)
    mean = _mean_damage(game, actor, aim, blows)
    worth = share_of(target, mean)
    if aim.weapon.on_hit:
        worth += touch_worth(aim.weapon.on_hit, target)
    if aim.distance == 1 and game.board.terrain:
        push = push_of(game, target, actor, outlook.sight, overbear=False)
        if push and push.hazard:
            damage = rolls.attack_damage(game.options, actor, aim)
            stuns = _chance_of_at_least(damage, least_to_stun(game, target))
            worth += stuns * min(toll_of(push.hazard, target), max(1 - worth, 0))
    if actor.weapons:
        worth *= len(blows) / actor.attacks_in(round)
    return to_hit.likelihood * worth if to_hit else _HELPLESS_FOE * worth


def turns_damage(game: HexGame, actor: HexCombatant, aim: Aim) -> float:
    """On average, if every one of a turn's attacks with that weapon hit."""
    blows = actor.blows_with(aim.weapon, game.turn.round)
    return sum(rolls.attack_damage(game.options, actor, replace(aim, dice=dice)).average for dice in blows)


def _chance_of_at_least(damage: Damage, amount: int) -> float:
    """Near enough for a bot: it takes every sum to be as likely as any other."""
    spread = damage.dice.highest - damage.dice.lowest + 1
    return min(max((damage.highest - amount + 1) / spread, 0), 1)


def best_weapons(outlook: Outlook) -> tuple[Weapon | None, Weapon | None]:
    """Of those that he may use now: the best to strike with, and the best to shoot or throw."""
    weapons = usable_weapons(outlook.actor)
    in_hand, missiles = (
        [each for each in weapons if each.melee_reach],
        [each for each in weapons if each.range],
    )
    return (
        max(in_hand, key=lambda weapon: might(outlook, weapon, band=None), default=None),
        max(missiles, key=lambda weapon: might(outlook, weapon, band=0), default=None),
    )


def shoots_best(outlook: Outlook, in_hand: Weapon | None, missile: Weapon | None) -> bool:
    """Whether, of his `best_weapons`, the missile is no worse."""
    return bool(missile and (not in_hand or might(outlook, missile, 0) >= might(outlook, in_hand, None)))


def might(outlook: Outlook, weapon: Weapon, band: int | None) -> float:
    """A turn's damage with it, in the hand or at short range."""
    game, actor = outlook.game, outlook.actor
    return turns_damage(game, actor, Aim(weapon, actor.blows_with(weapon, game.turn.round)[0], band=band))
