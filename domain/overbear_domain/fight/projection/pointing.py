"""A ping or a measured line. It is no part of the fight, and rests only on what its whole audience sees."""

from overbear_domain.fight.model.state import Fight
from overbear_domain.refusal import illegal
from overbear_domain.seats import GM
from overbear_domain.values import Message


def pointed(fight: Fight, seat: str, at: str, to: str | None) -> Message:
    """What the table is told. In a private set-up it is for the GM's eyes alone. Raises `Refused`."""
    if fight.membership.preparing and seat != GM:
        raise illegal("The GM is still setting up, so there is nothing to point at yet.")
    told: Message = {"seat": seat, "name": fight.membership.name_of(seat), "at": at}
    if to is not None:
        told["to"] = to
    if fight.rules.measure is None:
        for id in (at, at if to is None else to):
            _check_in_view(fight, seat, id)
        return told
    distance, text = fight.rules.measure(fight.game, at, at if to is None else to)
    return told if to is None else told | {"distance": distance, "text": text}


def _check_in_view(fight: Fight, seat: str, id: str) -> None:
    combatant = fight.sight_from(seat).find(fight.game, id)
    if not (fight.public.sees(id) or fight.membership.preparing):
        raise illegal(f"{combatant.name} is hidden, and the whole table would see you point.")
