"""What crosses between a campaign and its fights, as commands for the process manager to send.

No write spans two streams. So each command's id and body derive from the commit that caused it, and any
server may send it any number of times: it happens once.
"""

from collections.abc import Iterable, Iterator

import msgspec
from msgspec.structs import replace

from overbear_domain.campaign.model import commands as c
from overbear_domain.campaign.model.character import Character
from overbear_domain.campaign.model.state import Campaign, Result
from overbear_domain.campaign.sheets import sheet_for, uses_of
from overbear_domain.campaign.timeline import CampaignTimeline
from overbear_domain.fight.decide.sheets import sheet_of
from overbear_domain.fight.model import events as e
from overbear_domain.fight.model.apparent_turn import apparent_turn, sides_in_sight, winner
from overbear_domain.fight.model.colours import Colour, merged
from overbear_domain.fight.model.combatant import GMS_ALONE, Combatant
from overbear_domain.fight.model.commands import Command
from overbear_domain.fight.model.enrolment import (
    Admit,
    Arrival,
    BringLatecomers,
    BringParty,
    Casting,
    Enrol,
    FollowSeats,
    Member,
)
from overbear_domain.fight.model.membership import Enrolment
from overbear_domain.fight.model.pictures import PORTRAIT
from overbear_domain.fight.model.ruleset import Rules
from overbear_domain.fight.model.state import Fight
from overbear_domain.log.envelope import CommandEnvelope
from overbear_domain.log.hash_chain import pack
from overbear_domain.rulesets.registry import rule_set
from overbear_domain.seats import SERVER
from overbear_domain.timeline import Timeline
from overbear_domain.values import Message, plain


def send_party(timeline: CampaignTimeline, fight: str) -> CommandEnvelope:
    """For the fight: the party or the latecomers, and the seats, as they were when the GM sent them."""
    then = timeline.at(timeline.campaign.fights[fight].asked)
    encounter = then.fights[fight]
    rules = rule_set(encounter.rules)
    party = tuple(_arrival(rules, then.party[id]) for id in encounter.awaited or ())
    seats, castings, sides = _members(then), _castings(then, fight), _linked_sides(then)
    if encounter.has_begun:
        late = BringLatecomers(then.clock, seats, castings, party, tuple(sorted(then.expelled)), sides)
        return _envelope(f"party {then.hash}", late)
    colours = merged(then.party_colours, then.membership.colours)
    return _envelope(f"party {then.hash}", BringParty(then.clock, seats, castings, party, sides, colours))


def report_arrival(campaign: Campaign, id: str, fight: Fight) -> CommandEnvelope:
    """For the campaign, from the fight as their arrival left it."""
    asked = campaign.fights[id].asked
    if campaign.has_begun(id):
        return _envelope(f"arrive {fight.hash}", c.Arrive(id, asked, fight.hash))
    return _envelope(f"open {fight.hash}", c.Open(id, asked, fight.game.settings.name, fight.hash))


def call_off(campaign: Campaign, id: str, trouble: str) -> CommandEnvelope:
    return _envelope(f"off {campaign.hash[:48]}", c.CallOff(id, campaign.fights[id].asked, trouble))


def follow_seats(campaign: Campaign, fight: str) -> CommandEnvelope:
    """For the fight under way: who has come, gone or changed hands."""
    expelled = tuple(sorted(campaign.expelled))
    command = FollowSeats(
        campaign.clock, _members(campaign), _castings(campaign, fight), expelled, _linked_sides(campaign)
    )
    return _envelope(f"seats {campaign.hash}", command)


def admit(campaign: Campaign, seat: str, fight: Fight) -> CommandEnvelope:
    """For any other fight, when a player first comes to it."""
    member = next(each for each in _members(campaign) if each.seat == seat)
    return _envelope(f"{seat} {fight.hash}", Admit(member))


def prepare(campaign: Campaign, id: str, fight: Fight) -> CommandEnvelope:
    """For the campaign. A fight that is deleted and brought back is prepared afresh, hence the hash."""
    return _envelope(f"{id} {campaign.hash}", c.Prepare(id, fight.game.settings.name, fight.rules.name))


def rename(campaign: Campaign, id: str, fight: Fight) -> CommandEnvelope:
    return _envelope(
        f"name {campaign.hash[:24]} {fight.hash[:24]}", c.RenameFight(id, fight.game.settings.name)
    )


def forget(campaign: Campaign, id: str) -> CommandEnvelope:
    return _envelope(f"forget {id} {campaign.hash}", c.Forget(id))


def bring_home(id: str, timeline: Timeline) -> CommandEnvelope:
    """For the campaign, from the fight as its `finish` left it."""
    fight, result = _finish(timeline)
    enrolment = fight.membership.campaign
    party = _survivors(timeline, fight, enrolment.party if enrolment else {})
    name, recruits = fight.game.settings.name, tuple(_recruits(timeline, fight))
    return _envelope(f"home {fight.hash}", c.BringHome(id, name, result, party, recruits, _colours(fight)))


def enrol(campaign: str, id: str, founds: str | None = None, party: tuple[str, ...] = ()) -> CommandEnvelope:
    """For a fight. With `founds`, it is the first of a campaign that does not exist yet."""
    return _envelope(id, Enrol(campaign, founds, tuple((each, each) for each in dict.fromkeys(party))))


def enrol_again(campaign: str, was: Enrolment) -> CommandEnvelope:
    """For a fight that is imported with its campaign, once each has its new id."""
    return _envelope(f"enrol {campaign}", Enrol(campaign, None, tuple(was.party.items()), was.followed))


def carry_on_as(campaign: str, fights: dict[str, str], request: str) -> CommandEnvelope:
    """For a campaign that is imported."""
    return _envelope(request, c.Import(campaign, fights))


def found(id: str, name: str, request: str) -> CommandEnvelope:
    return _envelope(request, c.Found(id, name))


def found_from(id: str, timeline: Timeline) -> CommandEnvelope:
    """The first commit of the campaign that this fight has been made the first of."""
    enrolment = timeline.fight.membership.campaign
    assert enrolment is not None and enrolment.founded is not None
    seq, name = enrolment.founded
    return founding(id, timeline, timeline.at(seq), name, enrolment)


def founding(id: str, timeline: Timeline, fight: Fight, name: str, enrolment: Enrolment) -> CommandEnvelope:
    """The same, from any moment of the fight. So it can be tried before the fight is bound to it."""
    membership = fight.membership
    first = c.FirstFight(
        fight=id,
        name=fight.game.settings.name,
        rules=fight.rules.name,
        began=timeline.commit(1).open.time,
        options=msgspec.to_builtins(fight.game.options) if enrolment.has_begun else {},
        seats=c.Seats(**{field: getattr(membership, field) for field in c.Seats.__struct_fields__}),
        party=_survivors(timeline, fight, enrolment.party),
        is_open=enrolment.has_begun,
        result=_finish(timeline)[1] if membership.finished else None,
        device_scope=fight.id,
        colours=_colours(fight),
    )
    return _envelope(f"found {fight.hash}", c.Found(enrolment.id, name, first))


def portraits_in(party: Iterable[Message]) -> list[str]:
    """`party` is that of one of these commands."""
    return [each["sheet"][PORTRAIT] for each in party if PORTRAIT in each["sheet"]]


def _envelope(id: str, command: Command) -> CommandEnvelope:
    return CommandEnvelope(SERVER, id, plain(msgspec.to_builtins(command)))


def _arrival(rules: Rules, character: Character) -> Arrival:
    """The GM's note stays at home. It outlasts the fight, which he may publish or show to a referee."""
    sheet = {name: value for name, value in sheet_for(rules, character).items() if name != GMS_ALONE}
    return Arrival(sheet, character.common.effects)


def _members(campaign: Campaign) -> tuple[Member, ...]:
    membership = campaign.membership
    return tuple(
        Member(seat, name, membership.known_devices.get(seat, ()), membership.seat_sides.get(seat))
        for seat, name in membership.seats.items()
        if seat not in membership.returned
    )


def _linked_sides(campaign: Campaign) -> tuple[str, ...]:
    return tuple(campaign.membership.side_links.values())


def _castings(campaign: Campaign, fight: str) -> tuple[Casting, ...]:
    membership = campaign.membership
    return tuple(
        Casting(id, campaign.assigned[id], membership.owners.get(id), id in membership.offered)
        for id in campaign.assigned
        if campaign.active == fight and campaign.is_away(id)
    )


def _finish(timeline: Timeline) -> tuple[Fight, Result]:
    seq, event = next(_events(timeline, timeline.seq, e.Finished))
    assert isinstance(event, e.Finished)
    fight = timeline.at(seq)
    rounds, _ = apparent_turn(fight.game, fight.membership, fight.public)
    time, won_by = timeline.commit(seq).open.time, winner(fight.game, fight.membership, fight.public)
    return fight, Result(seq, fight.hash, time, rounds, won_by, event.counts, event.declared)


def _survivors(timeline: Timeline, fight: Fight, party: dict[str, str]) -> tuple[c.Survivor, ...]:
    """`party` has each character's id in the fight, by his id in the campaign."""
    rules, membership, survivors = fight.rules, fight.membership, []
    full_uses = _most_uses(timeline, fight, set(party.values()))
    for character, id in party.items():
        if (last := _last_seen(timeline, fight, id)) is None:
            continue
        is_dead = "dead" in last.conditions
        hp = last.hp if is_dead else min(last.hp + rules.recovers(last), last.max_hp)
        lasting = tuple(each for each in last.effects if each.until is None and each.turns is None)
        sheet = sheet_of(rules, replace(last, hp=hp)) | {"id": character}
        seat, is_offered = membership.owners.get(id), id in membership.offered
        survivors.append(c.Survivor(sheet, lasting, full_uses.get(id, {}), is_dead, seat, is_offered))
    return tuple(survivors)


def _recruits(timeline: Timeline, fight: Fight) -> Iterator[c.Recruit]:
    _, finished = next(_events(timeline, fight.seq, e.Finished))
    assert isinstance(finished, e.Finished)
    came = {
        each.id: seq
        for seq, event in reversed(list(_events(timeline, fight.seq, e.Added) if finished.recruits else ()))
        if isinstance(event, e.Added) and not event.returning
        for each in event.combatants
    }
    for left in _survivors(timeline, fight, {id: id for id in finished.recruits}):
        id = left.sheet["id"]
        # In a fork, he may have stood there from the first commit.
        (then,) = _survivors(timeline, timeline.at(came.get(id, 1)), {id: id})
        yield c.Recruit(then, left)


def _colours(fight: Fight) -> dict[str, Colour]:
    """A pick for a side that nobody saw stays the fight's secret."""
    seen = sides_in_sight(fight.game, fight.public)
    return {side: colour for side, colour in fight.membership.colours.items() if side in seen}


def _last_seen(timeline: Timeline, fight: Fight, id: str) -> Combatant | None:
    """One whom the GM took off the board still has his wounds."""
    if id in fight.game.combatants:
        return fight.game.combatants[id]
    for absentee in fight.game.removed:  # These follow an undo, but only the latest are kept.
        if absentee.combatant.id == id:
            return absentee.combatant
    for seq, event in _events(timeline, fight.seq, e.Removed):
        if isinstance(event, e.Removed) and event.who == id:
            return timeline.at(seq - 1).game.combatants[id]
    return None


def _most_uses(timeline: Timeline, fight: Fight, ids: set[str]) -> dict[str, dict[str, int]]:
    """By combatant and power, the most that a sheet has given it."""
    most: dict[str, dict[str, int]] = {id: {} for id in ids}
    for _, event in _events(timeline, fight.seq, e.Added, e.Edited):
        assert isinstance(event, e.Added | e.Edited)
        for each in event.combatants if isinstance(event, e.Added) else [event.combatant]:
            if (own := most.get(each.id)) is not None:
                for name, uses in uses_of(sheet_of(fight.rules, each)).items():
                    own[name] = max(uses, own.get(name, 0))
    return most


def _events(timeline: Timeline, last: int, *kinds: type[e.Event]) -> Iterator[tuple[int, e.Event]]:
    """Those of these kinds, latest first. Looking for the tag spares decoding most commits."""
    tags = [pack("type") + pack(kind.__struct_config__.tag) for kind in kinds]
    for seq in range(last, 0, -1):
        if any(tag in timeline.packed[seq - 1] for tag in tags):
            yield from ((seq, each) for each in timeline.commit(seq).closed.events if isinstance(each, kinds))
