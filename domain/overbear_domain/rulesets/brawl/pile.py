"""A pile and its victim, up and down the ladder from struggling to got the bastard (B13 to B18)."""

from typing import assert_never

from overbear_domain.dice.sources import Dice
from overbear_domain.fight.model.events import Event
from overbear_domain.fight.model.ruleset import Events
from overbear_domain.rulesets.adnd.rolls import with_gms_say
from overbear_domain.rulesets.brawl import rolls
from overbear_domain.rulesets.brawl.contests import Break, bind_roll
from overbear_domain.rulesets.brawl.events import (
    BindAttempted,
    BreakAttempted,
    Disengaged,
    Engaged,
    OverbearAttempted,
    PileShifted,
    Spent,
    Untied,
)
from overbear_domain.rulesets.brawl.state import Brawler, BrawlGame, members_on, pile_on


def break_free(game: BrawlGame, victim: Brawler, dice: Dice) -> Events:
    broke, strength_rolls = Break(victim, members_on(game, victim)).make(dice)
    return _after_break(victim, BreakAttempted(victim.id, strength_rolls, broke))


def forfeit_break(victim: Brawler) -> Events:
    """B13. Ending his turn without rolling is a failure."""
    return _after_break(victim, BreakAttempted(victim.id, (), broke=False))


def _after_break(victim: Brawler, attempt: BreakAttempted) -> Events:
    yield attempt
    yield Spent((victim.id,))
    pile = pile_on(victim)
    match pile.stage:
        case "struggling":  # B14.
            if attempt.broke:
                yield Disengaged(pile.members, victim.id, "thrown_off")
            else:
                yield PileShifted(victim.id, "struggling", may_press=True)
        case "overborne" | "got_the_bastard":  # B15. Only the GM's hand lets him roll from the last rung.
            yield PileShifted(victim.id, "struggling" if attempt.broke else "got_the_bastard")
        case _:
            assert_never(pile.stage)


def press(game: BrawlGame, victim: Brawler, modifier: int, dice: Dice) -> Events:
    """B14, B18. Every member counts, and every member's action is spent."""
    members, ids = members_on(game, victim), pile_on(victim).members
    to_hit = with_gms_say(rolls.pile_roll(game.options, members, victim), modifier)
    roll = to_hit.make(dice.among(victim, *members))
    yield OverbearAttempted(ids, victim.id, roll, press=True)
    yield Spent(ids)
    yield PileShifted(victim.id, "overborne" if roll.hit else "struggling")


def bind(member: Brawler, victim: Brawler, dice: Dice) -> Events:
    """B16. A hit ties one more limb. Hit or miss, it is the pile's one deed."""
    roll = bind_roll(member).make(dice)
    yield BindAttempted(member.id, victim.id, roll, victim.bound_limbs + bool(roll.hit))
    yield from use_opening(member, victim)


def use_opening(actor: Brawler, victim: Brawler) -> Events:
    """B16, B18. The side gets one deed, and a member's takes the whole pile's action."""
    if actor.holding:
        yield Spent(pile_on(victim).members)
    yield PileShifted(victim.id, "overborne")


def join(actor: Brawler, victim: Brawler) -> Events:
    yield Engaged((actor.id,), victim.id, actor.side)
    yield Spent((actor.id,))


def release(member: Brawler, victim: Brawler) -> Events:
    yield Disengaged((member.id,), victim.id, "released")
    yield Spent((member.id,))


def untie(actor: Brawler, target: Brawler) -> Events:
    yield Untied(actor.id, target.id, target.bound_limbs - 1)
    yield Spent((actor.id,))


def end_of_turn(game: BrawlGame, side: str) -> list[Event]:
    """B13, B16. What was left undone in a side's turn is lost."""
    events: list[Event] = []
    for victim in game.combatants.values():
        if victim.pile is None:
            continue
        if victim.side == side and not victim.spent:
            events += forfeit_break(victim)
        elif victim.pile.side == side and victim.pile.stage == "got_the_bastard":
            events.append(PileShifted(victim.id, "overborne"))
    return events


def settle_pile(game: BrawlGame, victim: Brawler) -> list[Disengaged]:
    """B17, B18. The pile ends when there is no holding him, and a member who cannot act drops out."""
    pile, gone = pile_on(victim), []
    if not victim.can_be_held or victim.side == pile.side:
        return [Disengaged(pile.members, victim.id, "pile_ended")]
    for id in pile.members:
        member = game.combatants.get(id)
        if member is None or member.side != pile.side or not member.awake:
            gone.append(id)
    return [Disengaged(tuple(gone), victim.id, "dropped_out")] if gone else []
