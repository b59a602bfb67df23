"""When a bot starts a pile or joins one, and what it does there."""

from overbear_domain.fight.model.ruleset import LegalMoves
from overbear_domain.fight.model.sight import Sight
from overbear_domain.refusal import Refused
from overbear_domain.rulesets.adnd.worth import share_of
from overbear_domain.rulesets.brawl import commands as c
from overbear_domain.rulesets.brawl import rolls
from overbear_domain.rulesets.brawl.bot.prowess import chance_to_hit, prowess
from overbear_domain.rulesets.brawl.checks import check
from overbear_domain.rulesets.brawl.choices import as_many_as_fit, could_rush
from overbear_domain.rulesets.brawl.contests import Break, bind_roll
from overbear_domain.rulesets.brawl.state import LIMBS, Brawler, BrawlGame, members_on, pile_on, victim_of

_TURNS_THAT_CALL_FOR_A_PILE = 12
"""A foe who would take this many of his turns to fell is better dragged down."""
_ENOUGH_FOR_EACH = 4
_WORTH_A_RUSH = 0.3
_SAFE_GRIP = 0.25
"""While the victim's chance to break is above this, the pile needs another body."""
_WORTH_A_STRUGGLE = 0.25
"""One who is routed and held gives up, with less chance than this of breaking free."""


def rush(
    game: BrawlGame, leader: Brawler, friends: list[Brawler], foes: list[Brawler], legal: LegalMoves
) -> c.Overbear | None:
    """A pile ties up all its members, so it wants numbers, and no weaker foe left loose to pick them off."""
    loose: list[Brawler] = []
    for foe in foes:
        if not (foe.pile or foe.holding):
            loose.append(foe)
            if len(loose) > 1 and len(friends) < _ENOUGH_FOR_EACH * len(loose):
                return None
    for foe in loose:
        if not _is_tough(game, leader, foe):
            return None
    if not loose or (len(loose) > 1 and _count_free(friends) < _ENOUGH_FOR_EACH * len(loose)):
        return None
    return _likeliest_rush(game, leader, friends, loose, legal)


def _likeliest_rush(
    game: BrawlGame, leader: Brawler, friends: list[Brawler], loose: list[Brawler], legal: LegalMoves
) -> c.Overbear | None:
    allies = [
        each
        for each in friends
        if each.id != leader.id and could_rush(game, each) and not each.routed and legal.may_enlist(each)
    ]
    best, likeliest = None, 0.0
    for foe in sorted(loose, key=lambda foe: not foe.awake) if allies else ():
        if foe.can_be_held and (team := as_many_as_fit(game.options, leader, allies, foe.size)):
            chance = rolls.pile_roll(game.options, [leader, *team], foe).likelihood
            if chance >= _WORTH_A_RUSH and chance > likeliest:
                best, likeliest = c.Overbear(leader.id, foe.id, tuple([each.id for each in team])), chance
    return best


def _count_free(friends: list[Brawler]) -> int:
    """Those who could be in a new pile, in this turn or the next."""
    return sum([each.awake and not (each.in_a_pile or each.routed) for each in friends])


def _is_tough(game: BrawlGame, combatant: Brawler, foe: Brawler) -> bool:
    own = prowess(game.options, combatant)
    damage = own.damage * combatant.attacks_in(game.turn.round)
    return foe.hp >= _TURNS_THAT_CALL_FOR_A_PILE * damage * chance_to_hit(game.options, own.bonus, foe)


def join_a_pile(
    game: BrawlGame, combatant: Brawler, held: list[Brawler], sight: Sight
) -> c.BrawlAction | None:
    """The first that is too weak to be sure of its victim."""
    for foe in sorted(held, key=lambda foe: not foe.awake):
        is_slipping = float(Break(foe, members_on(game, foe)).chance) > _SAFE_GRIP
        if is_slipping and (join := _if_legal(game, c.JoinPile(combatant.id, foe.id), sight)):
            return join
    return None


def has_hope(game: BrawlGame, victim: Brawler, sight: Sight) -> bool:
    """Of breaking free, from those whom he can see."""
    holders = [each for each in members_on(game, victim) if sight.sees(each.id)]
    return pile_on(victim).stage == "struggling" and (
        not holders or float(Break(victim, holders).chance) >= _WORTH_A_STRUGGLE
    )


def as_a_member(game: BrawlGame, member: Brawler, sight: Sight) -> c.BrawlAction | None:
    victim = victim_of(game, member)
    if victim.surrendered:
        return c.Release(member.id)
    if pile_on(victim).may_press and (press := _if_legal(game, c.Press(member.id), sight)):
        return press
    # B16. The side gets one deed, so he leaves it to a fellow member who can do more with it.
    most, deed = _best_deed(game, member, victim)
    for other in members_on(game, victim):
        if (
            other is not member
            and not (other.spent or other.done)
            and _best_deed(game, other, victim)[0] > most
        ):
            return None
    return _if_legal(game, deed, sight) if sight.sees(victim.id) else None


def _best_deed(game: BrawlGame, member: Brawler, victim: Brawler) -> tuple[float, c.BrawlAction]:
    """With the share of the victim's remaining fight that it should take out of him."""
    binding = float(bind_roll(member).chance) / (LIMBS - victim.bound_limbs)
    own = prowess(game.options, member)
    punching = share_of(victim, own.fist)
    if member.weapon_size == "S":
        stabbing = share_of(victim, own.most_damage)
        if stabbing > binding and stabbing > punching:
            return stabbing, c.Attack(member.id, victim.id)
    if binding > punching:
        return binding, c.Bind(member.id, victim.id)
    return punching, c.Punch(member.id, victim.id)


def _if_legal(game: BrawlGame, command: c.BrawlAction, sight: Sight) -> c.BrawlAction | None:
    try:
        check(game, command, sight)
    except Refused:
        return None
    return command
