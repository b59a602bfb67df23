"""Whose morale is due to be checked (C15)."""

from collections import Counter

from overbear_domain.fight.model.combatant import OUT_OF_THE_FIGHT, Combatant
from overbear_domain.fight.model.game import AnyGame


def is_out(combatant: Combatant) -> bool:
    return not OUT_OF_THE_FIGHT.isdisjoint(combatant.conditions)


def due_to_check(game: AnyGame) -> list[Combatant]:
    """Those still fighting, with half of their side out, who have not checked since it came to that.

    One in view counts only those in view, or the moment of his check would tell how many are hidden.
    """
    combatants = game.combatants.values()
    untested = [each for each in combatants if each.morale and not each.tested and not is_out(each)]
    if not untested or game.turn.side is None:
        return []
    # Those who fight on less those who are out, by side and by whether the hidden are counted.
    majority: Counter[tuple[str, bool]] = Counter()
    for each in combatants:
        vote = -1 if is_out(each) else 1
        majority[each.side, True] += vote
        majority[each.side, False] += 0 if each.hidden else vote
    return [each for each in untested if majority[each.side, each.hidden] <= 0]
