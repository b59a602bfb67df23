"""Whose morale is due to be checked (C15)."""

from overbear_domain.fight.model.combatant import OUT_OF_THE_FIGHT, Combatant
from overbear_domain.fight.model.game import AnyGame


def is_out(combatant: Combatant) -> bool:
    return not OUT_OF_THE_FIGHT.isdisjoint(combatant.conditions)


def due_to_check(game: AnyGame) -> list[Combatant]:
    """Those still fighting, with half of their side out, who have not checked since it came to that.

    One in view counts only those in view, or the moment of his check would tell how many are hidden.
    """
    combatants = game.combatants.values()
    untested = [each for each in combatants if each.morale and not each.tested]
    if not untested or game.turn.side is None:
        return []
    # By side, those who fight on less those who are out.
    of_all = dict.fromkeys(game.sides.added, 0)
    in_view = of_all.copy()
    for each in combatants:
        vote = -1 if each.conditions and is_out(each) else 1
        of_all[each.side] += vote
        if not each.hidden:
            in_view[each.side] += vote
    return [
        each for each in untested if (of_all if each.hidden else in_view)[each.side] <= 0 and not is_out(each)
    ]
