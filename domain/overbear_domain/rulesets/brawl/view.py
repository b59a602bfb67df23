"""What viewers are shown of piles and of a rush."""

from overbear_domain.fight.model.sight import Sight
from overbear_domain.rulesets.brawl.options import Options
from overbear_domain.rulesets.brawl.state import Brawler, Floor, Pile
from overbear_domain.values import Message


def show(combatant: Brawler, sight: Sight) -> Message:
    """Ropes and piles are there for anyone to see."""
    return {
        "bound_limbs": combatant.bound_limbs,
        "holding": None if combatant.holding in sight.unseen else combatant.holding,
        "pile": _pile(combatant.pile, sight) if combatant.pile else None,
    }


def _pile(pile: Pile, sight: Sight) -> Message:
    return {"members": sight.seen(pile.members), "stage": pile.stage, "next": _next_step(pile)}


def _next_step(pile: Pile) -> str:
    if pile.may_press:
        return "press"
    return "finish" if pile.stage == "got_the_bastard" else "break_free"


def show_board(options: Options, floor: Floor, sight: Sight) -> Message:
    rush = floor.rush
    if rush is None or rush.victim in sight.unseen:
        return {"rush": None}
    attackers, sitting_out = sight.seen(rush.attackers), sight.seen(rush.sitting_out)
    return {"rush": {"target": rush.victim, "attackers": attackers, "sitting_out": sitting_out}}
