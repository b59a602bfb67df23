"""The finish, with any result that the GM declares, and publishing."""

from overbear_domain.fight.decide.sides import check_in_view, sides_named
from overbear_domain.fight.model.apparent_turn import sides_in_sight, sides_standing
from overbear_domain.fight.model.commands import Finish
from overbear_domain.fight.model.events import Finished, Published
from overbear_domain.fight.model.result import Declared
from overbear_domain.fight.model.sight import GM_SIGHT
from overbear_domain.fight.model.state import Fight
from overbear_domain.refusal import illegal, invalid


def finish(fight: Fight, command: Finish) -> Finished:
    return Finished(command.counts, _declared(fight, command), _recruits(fight, command))


def _recruits(fight: Fight, command: Finish) -> tuple[str, ...]:
    ids, enrolment = tuple(dict.fromkeys(command.recruits)), fight.membership.campaign
    for recruit in (GM_SIGHT.find(fight.game, id) for id in ids):
        if enrolment is None:
            raise illegal("This fight is in no campaign, so there is no party to join.")
        if recruit.id in enrolment.party.values():
            raise illegal(f"{recruit.name} is of the party already.")
    return ids


def _declared(fight: Fight, command: Finish) -> Declared | None:
    """Everyone is told it, so it rests on nobody hidden."""
    if command.result and fight.membership.preparing:
        raise illegal("Nobody else has seen this fight, so it has no result to declare.")
    if command.result in (None, "draw"):
        if command.side is not None:
            raise invalid("A side goes with a win or a forfeit.")
        return Declared("draw") if command.result else None
    if command.side is None:
        raise invalid(f"Name the side that {'wins' if command.result == 'win' else 'forfeits'}.")
    (side,) = sides_named(fight, [command.side])
    check_in_view(fight, side)
    if command.result == "win":
        return Declared("win", side)
    game, sight = fight.game, fight.public
    others = (sides_standing(game, sight) - {side}) or (sides_in_sight(game, sight) - {side})
    return Declared("forfeit", others.pop() if len(others) == 1 else None, side)


def publish(fight: Fight) -> Published:
    if not fight.membership.finished:
        raise illegal("Finish the fight before opening it to everyone.")
    if fight.membership.published:
        raise illegal("The fight is already open to everyone.")
    return Published()
