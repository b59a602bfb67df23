"""What the rules forbid, and why. The fight has already checked the seat, the turn and the target."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from math import lcm
from typing import assert_never

from overbear_domain.fight.decide.actions import check_present
from overbear_domain.fight.model.commands import CommonAction, Surrender
from overbear_domain.fight.model.sight import Sight
from overbear_domain.refusal import illegal, invalid
from overbear_domain.rulesets.adnd.arms import power_for, weapon_for
from overbear_domain.rulesets.adnd.commands import check_modifier
from overbear_domain.rulesets.brawl import commands as c
from overbear_domain.rulesets.brawl.options import SIZES, Options, Size
from overbear_domain.rulesets.brawl.state import Brawler, BrawlGame, members_on, pile_on, victim_of
from overbear_domain.words import listed


def check(game: BrawlGame, command: c.BrawlAction, sight: Sight) -> None:
    actor = game.combatants[command.actor]
    if modifier := getattr(command, "modifier", 0):
        check_modifier(modifier, sight)
    if actor.spent and not isinstance(command, c.Swipe):
        raise illegal(f"{actor.name} has already acted this turn.")
    if actor.pile and not isinstance(command, (c.BreakFree, c.Swipe)):
        raise illegal(f"{actor.name} is held, and can only try to break free.")
    match command:
        case c.Attack() | c.Punch() | c.Wrestle():
            _check_blow(game, actor, command)
        case c.Swipe():
            _check_swipe(game, command, sight)
        case c.Overbear():
            _check_overbear(game, command, sight)
        case c.BreakFree():
            if actor.pile is None:
                raise illegal(f"Nobody is holding {actor.name} down.")
        case c.Press():
            _check_press(game, actor)
        case c.Bind():
            _check_member(actor)
            _check_at_mercy(game, actor, command.target)
        case c.JoinPile():
            _check_join(game, actor, game.combatants[command.target], sight)
        case c.Use():
            _check_use(game, actor, command, sight)
        case c.Release():
            _check_member(actor)
        case c.Untie():
            _check_untie(game, actor, sight.find(game, command.target))
        case _:
            assert_never(command)


def why_not_free(combatant: Brawler) -> str | None:
    """For an action that takes his whole turn, and both his hands."""
    if combatant.in_a_pile:
        return f"{combatant.name} is already in a pile."
    if combatant.spent:
        return f"{combatant.name} has already acted this turn."
    if combatant.blows_made:
        return f"{combatant.name} has struck a blow, and can only go on attacking this turn."
    return None


def _check_free(combatant: Brawler) -> None:
    if reason := why_not_free(combatant):
        raise illegal(reason)


def check_common(game: BrawlGame, actor: Brawler, action: CommonAction) -> None:
    """C14, C16. Even in a pile he may surrender."""
    if isinstance(action, Surrender):
        if not actor.has_action_in(game.turn.round):
            raise illegal(f"{actor.name} has already acted this turn.")
    elif actor.in_a_pile:
        raise illegal(f"{actor.name} must first get clear of the pile.")
    else:
        _check_free(actor)


def _check_use(game: BrawlGame, actor: Brawler, command: c.Use, sight: Sight) -> None:
    power_for(actor, command, sight)
    if command.target is None:
        raise invalid("Target must be filled in.")
    check_present(sight.find(game, command.target))
    _check_free(actor)


def _check_member(combatant: Brawler) -> None:
    if combatant.holding is None:
        raise illegal(f"{combatant.name} is not holding anyone down.")


def _check_blow(game: BrawlGame, actor: Brawler, blow: c.Blow) -> None:
    round, has_attack = game.turn.round, actor.has_action_in(game.turn.round)
    if isinstance(blow, c.Attack) and (blow.weapon or actor.wielding):
        has_attack &= actor.blows_made < len(actor.blows_with(weapon_for(actor, blow.weapon), round))
    if actor.holding is None:
        if not has_attack:
            raise illegal(f"{actor.name} has no attack left this turn.")
        return
    if isinstance(blow, c.Wrestle):
        raise illegal(f"{actor.name} is in a pile, and must let go before wrestling.")
    _check_at_mercy(game, actor, blow.target)
    if isinstance(blow, c.Attack) and blow.weapon:
        raise illegal(f"{actor.name} is in a pile, and cannot draw another weapon.")
    if isinstance(blow, c.Attack) and actor.weapon_size != "S":
        raise illegal(f"{actor.name}'s weapon is too large to use in a pile; it takes one of size S.")


def _check_at_mercy(game: BrawlGame, member: Brawler, target: str) -> None:
    """B16, B18. A member acts only on his own victim, and only on the last rung."""
    if target != member.holding:
        raise illegal(f"{member.name} is in a pile, and must let go before turning on anyone else.")
    victim = victim_of(game, member)
    if pile_on(victim).stage != "got_the_bastard":
        raise illegal(f"Not yet: {victim.name} must first fail a Break roll while overborne.")


def _check_press(game: BrawlGame, actor: Brawler) -> None:
    """B14, B18. Each Break that fails while he is struggling opens one press."""
    _check_member(actor)
    pile = pile_on(victim_of(game, actor))
    if pile.stage != "struggling":
        raise illegal("There is no need to press: the pile has already overborne its victim.")
    if not pile.may_press:
        raise illegal("The pile can press once each time its victim fails a Break roll while struggling.")


def _check_overbear(game: BrawlGame, command: c.Overbear, sight: Sight) -> None:
    """B10. Two or more who are free rush a foe who can be held and is in no pile."""
    attackers = [game.combatants[id] for id in (command.actor, *command.allies)]
    victim = game.combatants[command.target]
    for attacker in attackers:
        _check_free(attacker)
    if victim.side == attackers[0].side:
        raise illegal(f"{victim.name} is on the same side; only a foe can be overborne.")
    if not victim.can_be_held:
        raise illegal(f"{victim.name} is already {listed(victim.conditions).replace('_', ' ')}.")
    if victim.in_a_pile:
        raise illegal(f"{victim.name} is already in a pile.")
    if len(attackers) < 2:
        raise illegal(f"It takes at least two to overbear: {attackers[0].name} needs an ally's support.")
    _check_room(game.options, attackers, victim, sight)


def _check_join(game: BrawlGame, actor: Brawler, victim: Brawler, sight: Sight) -> None:
    """B10, B18. One who is free may join his own side's pile, if it has room."""
    _check_free(actor)
    if victim.pile is None:
        raise illegal(f"There is no pile on {victim.name} to join.")
    if victim.pile.side != actor.side:
        raise illegal(f"The pile on {victim.name} is another side's.")
    _check_room(game.options, [*members_on(game, victim), actor], victim, sight)


@lru_cache(maxsize=256)
def shares_of_room(options: Options, victim: Size) -> tuple[int, Mapping[Size, int]]:
    """B19. Each attacker takes 1/limit of the room. In whole parts: the room, and each size's share."""
    limits = {size: options.size_limit(size, victim) for size in SIZES}
    whole = lcm(*limits.values())
    return whole, {size: whole // limit for size, limit in limits.items()}


def room_left(options: Options, attackers: Sequence[Brawler], victim: Brawler) -> int:
    """In those parts. It is less than 0 if they do not fit."""
    whole, share = shares_of_room(options, victim.size)
    return whole * _room_around(victim) - sum([share[each.size] for each in attackers])


def _room_around(victim: Brawler) -> int:
    """B19. The limit is doubled while he is held."""
    return 2 if victim.pile else 1


def _check_room(options: Options, attackers: Sequence[Brawler], victim: Brawler, sight: Sight) -> None:
    if room_left(options, attackers, victim) >= 0:
        return
    sizes = [each.size for each in attackers]
    if not sight.knows(victim.id, *[each.id for each in attackers]):
        raise illegal(f"There is no room for so many on {victim.name}.")
    limits = [
        f"{options.size_limit(size, victim.size) * _room_around(victim)} of size {size}"
        for size in dict.fromkeys(sizes)
    ]
    raise illegal(f"There is no room for {len(sizes)} on {victim.name}: the limit is {' or '.join(limits)}.")


def _check_swipe(game: BrawlGame, swipe: c.Swipe, sight: Sight) -> None:
    """B11. A swipe is at one of the attackers, or at nobody."""
    if swipe.target is None:
        if swipe.modifier:
            raise invalid("Modifier goes with a swipe at someone.")
        return
    target = sight.find(game, swipe.target)
    if game.board.rush is None or target.id not in game.board.rush.attackers:
        raise illegal(f"{target.name} is not one of the attackers.")
    check_present(target)


def _check_untie(game: BrawlGame, actor: Brawler, target: Brawler) -> None:
    """B17. One who is free may untie anyone who is not held."""
    _check_free(actor)
    check_present(target)
    if not target.bound_limbs:
        raise illegal(f"{target.name} has no limb bound.")
    if target.pile:
        raise illegal(f"{target.name} cannot be untied while held.")
