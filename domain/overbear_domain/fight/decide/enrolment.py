"""A fight in a campaign: the seats that it is lent, and the party's arrival."""

from collections.abc import Container, Iterator, Sequence
from contextlib import suppress
from itertools import chain, count
from typing import assert_never, get_args

from overbear_domain import limits
from overbear_domain.fight.decide import sheets
from overbear_domain.fight.decide.execution import Execution
from overbear_domain.fight.decide.naming import hidden_make_way, known_sides
from overbear_domain.fight.decide.preparation import opens_the_table
from overbear_domain.fight.decide.seating import expel
from overbear_domain.fight.model import commands as c
from overbear_domain.fight.model import events as e
from overbear_domain.fight.model.colours import merged
from overbear_domain.fight.model.combatant import Combatant
from overbear_domain.fight.model.enrolment import (
    Admit,
    Arrival,
    BringLatecomers,
    BringParty,
    Casting,
    Enrol,
    FollowSeats,
    FromCampaign,
    Member,
)
from overbear_domain.fight.model.game import AnyGame
from overbear_domain.fight.model.membership import Enrolment, Membership
from overbear_domain.fight.model.ruleset import Rules
from overbear_domain.fight.model.sight import GM_SIGHT
from overbear_domain.fight.model.state import Fight
from overbear_domain.refusal import Refused, illegal
from overbear_domain.seats import GM
from overbear_domain.values import Message

_THE_CAMPAIGNS = (c.Seat, c.Unseat, c.Expel, c.Reissue, c.AskSeat, c.ReturnSeat, *get_args(c.Siding))


def check_is_the_fights_to_do(enrolment: Enrolment, command: c.Command) -> None:
    if isinstance(command, _THE_CAMPAIGNS):
        raise illegal("This fight's seats and links are its campaign's. Do that in the campaign.")
    if not enrolment.has_begun and (opens_the_table(command) or isinstance(command, c.Finish)):
        raise illegal("Begin this fight from its campaign first, which brings the party in.")


def follow_campaign(execution: Execution, command: FromCampaign) -> None:
    fight = execution.before
    enrolment = fight.membership.campaign
    if isinstance(command, Enrol):
        execution.apply(_enrol(fight, command))
    elif enrolment is None:
        raise illegal("This fight is in no campaign.")
    elif isinstance(command, Admit):
        if command.member.seat in fight.membership.seats:
            raise Refused("stale", "That player has his seat already.")
        execution.apply(_seated(command.member))
    elif command.clock <= enrolment.followed:
        raise Refused("stale", "The fight has had later word from its campaign.")
    elif isinstance(command, FollowSeats):
        execution.apply(e.SeatsFollowed(command.clock))
        execution.emit(_reseat(fight.membership, command.seats, command.expelled))
        execution.emit(_take_sides(execution, command))
        changed = [each for each in command.castings if each.clock > enrolment.followed]
        execution.emit(_cast(execution, changed, enrolment.party))
    elif isinstance(command, BringParty):
        _bring_party(execution, command, enrolment)
    elif isinstance(command, BringLatecomers):
        _bring_latecomers(execution, command, enrolment)
    else:
        assert_never(command)


def _enrol(fight: Fight, command: Enrol) -> e.Enrolled:
    if fight.membership.campaign is not None:
        raise illegal("This fight is in a campaign already.")
    for _, id in command.party if command.founds else ():
        GM_SIGHT.find(fight.game, id)
    has_begun = not fight.membership.preparing or fight.membership.finished
    return e.Enrolled(command.campaign, command.founds, command.party, has_begun, command.followed)


def _bring_party(execution: Execution, command: BringParty, enrolment: Enrolment) -> None:
    fight = execution.before
    if fight.membership.finished:
        raise illegal("The fight is over.")
    # They may be here from an earlier `begin` that the campaign has lost, as in a restore.
    earlier = {each: id for each, id in enrolment.party.items() if id in fight.game.combatants}
    characters = [each.sheet["id"] for each in command.party]
    taken = {*fight.game.combatants, *characters}
    ids = {each: earlier.get(each) or free_id(each, fight.game.combatants, taken) for each in characters}
    sides = tuple(dict.fromkeys(known_sides(fight.game, (each.sheet["side"] for each in command.party))))
    execution.apply(e.PartyArrived(command.clock, tuple(ids.items()), sides))
    execution.emit(_reseat(fight.membership, command.seats, ()))
    execution.emit(_take_sides(execution, command))
    execution.run([e.Removed(id) for each, id in earlier.items() if each in ids])
    _place(execution, command.party, ids)
    execution.emit(_cast(execution, command.castings, ids))
    execution.emit(_colour(execution, command))
    if fight.membership.preparing:
        execution.apply(e.Opened())


def _bring_latecomers(execution: Execution, command: BringLatecomers, enrolment: Enrolment) -> None:
    fight = execution.before
    if fight.membership.finished:
        raise illegal("The fight is over.")
    # One whose arrival the campaign has lost, as in a restore, stays as he stands, with his wounds.
    coming = [each for each in command.party if each.sheet["id"] not in enrolment.party]
    characters = [each.sheet["id"] for each in coming]
    in_use = {*_ids_in(fight.game), *enrolment.party.values()}
    taken = {*in_use, *characters}
    ids = enrolment.party | {each: free_id(each, in_use, taken) for each in characters}
    execution.apply(e.PartyArrived(command.clock, tuple(ids.items()), is_late=True))
    execution.emit(_reseat(fight.membership, command.seats, command.expelled))
    execution.emit(_take_sides(execution, command))
    _place(execution, coming, ids)
    castings = [
        each for each in command.castings if each.clock > enrolment.followed or each.character in characters
    ]
    execution.emit(_cast(execution, castings, ids))


def _place(execution: Execution, party: Sequence[Arrival], ids: dict[str, str]) -> None:
    if party:
        game = execution.game
        added = _add(execution.rules, game, [each.sheet | {"id": ids[each.sheet["id"]]} for each in party])
        effects = [e.EffectAdded(ids[each.sheet["id"]], effect) for each in party for effect in each.effects]
        execution.run([added, *hidden_make_way(game, added), *effects])


def _colour(execution: Execution, command: BringParty) -> Iterator[e.ColoursPicked]:
    """The party keeps its colours from any side of the GM's, or it could betray a hidden one by changing."""
    picked, sides = execution.membership.colours, {each.sheet["side"] for each in command.party}
    partys = [{side: each[side] for side in each if side in sides} for each in (picked, command.colours)]
    if (colours := merged(*partys, picked, command.colours)) != picked:
        yield e.ColoursPicked(colours)


def _ids_in(game: AnyGame) -> set[str]:
    """With those of the removed, who may be brought back."""
    return {*game.combatants, *(each.combatant.id for each in game.removed)}


def free_id(wanted: str, in_use: Container[str], taken: set[str]) -> str:
    """One of the GM's own may have a character's id."""
    if wanted not in in_use:
        return wanted
    numbered = (f"{wanted[: limits.ID_LENGTH - 5]}-{number}" for number in count(2))
    taken.add(id := next(each for each in numbered if each not in taken))
    return id


def _add(rules: Rules, game: AnyGame, party: Sequence[Message]) -> e.Added[Combatant]:
    """Each stands where he likes to, if this board has that place and it is free."""

    with suppress(Refused):
        return sheets.add(rules, game, party, "")
    anywhere = [{name: value for name, value in each.items() if name != "at"} for each in party]
    placed, crowded = list(anywhere), game
    for number, sheet in enumerate(party):
        with suppress(Refused):
            if "at" in sheet:
                crowded = crowded.having(*sheets.add(rules, crowded, [sheet], "").combatants)
                placed[number] = sheet
    return sheets.add(rules, game, placed, "")


def _reseat(
    membership: Membership, members: Sequence[Member], expelled: Sequence[str]
) -> Iterator[e.MembershipEvent]:
    """Names are compared too: after a restore, a campaign may give a seat's id to someone else."""
    staying = {each.seat for each in members if membership.seats.get(each.seat) == each.name}
    gone = [seat for seat in membership.seats if seat not in staying and seat not in membership.returned]
    struck = tuple(seat for seat in gone if seat in expelled)
    return chain(
        [expel(membership, struck)] if struck else [],
        [e.Unseated(seat, membership.seats[seat]) for seat in gone if seat not in struck],
        [_seated(each) for each in members if each.seat not in staying],
    )


def _seated(member: Member) -> e.Seated:
    return e.Seated(member.seat, member.name, known=member.devices, side=member.side)


def _take_sides(
    execution: Execution, command: BringParty | BringLatecomers | FollowSeats
) -> Iterator[e.Event]:
    if command.linked_sides != tuple(execution.membership.side_links.values()):
        yield e.SidesLinked(command.linked_sides)
    for member in command.seats:
        if member.side != execution.membership.seat_sides.get(member.seat):
            yield e.SideTaken(member.seat, member.name, member.side)


def _cast(execution: Execution, castings: Sequence[Casting], ids: dict[str, str]) -> Iterator[e.Event]:
    for casting in castings:
        membership, seat = execution.membership, casting.seat or GM
        if (id := ids.get(casting.character)) not in execution.game.combatants:
            continue
        assert id is not None
        if seat != membership.owners.get(id, GM):
            yield e.Assigned((id,), seat, membership.name_of(seat))
        if casting.offered != (id in membership.offered):
            yield e.Offered((id,), casting.offered, is_told=casting.seat is None)
