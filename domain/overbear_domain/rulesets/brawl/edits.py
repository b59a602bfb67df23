"""What the GM may write on a brawler's sheet."""

from collections.abc import Sequence

from msgspec.structs import replace

from overbear_domain.fight.model.combatant import ONE_TURN_LOST
from overbear_domain.refusal import illegal, invalid
from overbear_domain.rulesets.adnd.sheet_checks import check_sheet
from overbear_domain.rulesets.brawl.state import LIMBS, STAGES, Brawler, BrawlGame, Pile
from overbear_domain.words import counted, listed

CONDITIONS = (*STAGES, "knocked_out", "bound")


def admit(game: BrawlGame, combatants: Sequence[Brawler]) -> list[Brawler]:
    return [_admitted(combatant, game.combatants.get(combatant.id)) for combatant in combatants]


def readmit(game: BrawlGame, combatant: Brawler) -> Brawler:
    """His leaving ended the pile, or his part in it."""
    return replace(combatant, pile=None, holding=None)


def _admitted(combatant: Brawler, was: Brawler | None) -> Brawler:
    check_sheet(combatant)
    lost = combatant.max_hp - combatant.hp
    if combatant.temporary <= lost:
        return combatant
    if was is not None and was.temporary == combatant.temporary:
        return replace(combatant, temporary=lost)
    raise invalid(
        f"{combatant.name}: Temporary damage is {combatant.temporary}, more than the"
        f" {counted(lost, 'hit point')} lost. Lower Hit points with it."
    )


def impose(combatant: Brawler, conditions: frozenset[str]) -> Brawler:
    """While he is down only that shows, so leaving out what goes on underneath does not end it (C9)."""
    lost_turns, limbs = combatant.lost_turns, combatant.bound_limbs
    if "knocked_out" in conditions:
        lost_turns = lost_turns or ONE_TURN_LOST
    elif not combatant.down:
        lost_turns = 0
    if "bound" in conditions:
        limbs = LIMBS
    elif limbs == LIMBS and not combatant.down:
        limbs = 0
    return replace(
        combatant, lost_turns=lost_turns, bound_limbs=limbs, pile=_pile_with(combatant, conditions)
    )


def _pile_with(combatant: Brawler, conditions: frozenset[str]) -> Pile | None:
    """A rung added to the one that he is on takes its place. With no rung he is free."""
    pile, rungs = combatant.pile, [stage for stage in STAGES if stage in conditions]
    if pile is None:
        if rungs:
            raise illegal(
                f"Nobody is holding {combatant.name}; it takes a hold or an overbear to make a pile."
            )
        return None
    new = [stage for stage in rungs if stage != pile.stage]
    if len(new) > 1:
        raise invalid(f"{combatant.name} cannot be {listed(new).replace('_', ' ')} at once.")
    if new:
        return replace(pile, stage=new[0], may_press=False)
    return pile if rungs else None
