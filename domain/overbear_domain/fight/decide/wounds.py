"""Taking hit points off."""

from overbear_domain import limits
from overbear_domain.dice.roll import Roll
from overbear_domain.fight.model.combatant import Combatant
from overbear_domain.fight.model.events import Wounded


def wounded(target: Combatant, amount: int, by: str | None = None, rolls: tuple[Roll, ...] = ()) -> Wounded:
    return Wounded(target.id, amount, max(target.hp - amount, -limits.HIT_POINTS), by, rolls)
