"""Taking hit points off, and giving them back."""

from overbear_domain import limits
from overbear_domain.dice.roll import Roll
from overbear_domain.fight.model.combatant import Combatant
from overbear_domain.fight.model.events import Cause, Healed, Wounded


def wounded(
    target: Combatant,
    amount: int,
    by: str | None = None,
    rolls: tuple[Roll, ...] = (),
    cause: Cause | None = None,
) -> Wounded:
    return Wounded(target.id, amount, max(target.hp - amount, -limits.HIT_POINTS), by, rolls, cause)


def healed(target: Combatant, amount: int) -> Healed:
    hp = min(target.hp + amount, target.max_hp)
    return Healed(target.id, hp - target.hp, hp)
