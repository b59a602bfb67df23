"""What each event does to a campaign."""

from collections.abc import Iterable
from typing import Any, assert_never

from msgspec.structs import asdict, replace

from overbear_domain.campaign.model import events as e
from overbear_domain.campaign.model.character import Character
from overbear_domain.campaign.model.commands import Seats
from overbear_domain.campaign.model.state import Campaign, Encounter
from overbear_domain.fight.evolve.common import evolve_membership, forget
from overbear_domain.fight.model.events import Expelled
from overbear_domain.fight.model.membership import Membership


def fold(campaign: Campaign, events: Iterable[e.CampaignEvent], time: int) -> Campaign:
    """The campaign after one commit's events, before that commit gives it a hash."""
    campaign = replace(campaign, seq=campaign.seq + 1, clock=max(campaign.clock + 1, time))
    for event in events:
        campaign = _evolve(campaign, event)
    return campaign


def membership_from(seats: Seats) -> Membership:
    return Membership(**asdict(seats), seated_at=dict.fromkeys(seats.seats, 1))


def _evolve(campaign: Campaign, event: e.CampaignEvent) -> Campaign:
    if isinstance(event, e.SeatEvent):
        return _reseat(campaign, event)
    if isinstance(event, e.FightEvent):
        return _evolve_fights(campaign, event)
    match event:
        case e.Founded():
            membership = membership_from(event.seats or Seats())
            return replace(campaign, name=event.name, device_scope=event.device_scope, membership=membership)
        case e.Imported():
            fights = {event.fights[id]: each for id, each in campaign.fights.items()}
            active = campaign.active and event.fights[campaign.active]
            return replace(campaign, id=event.campaign, fights=fights, active=active)
        case e.Renamed():
            return replace(campaign, name=event.name)
        case e.HouseRulesSet():
            # Kept even if empty: a GM who has chosen the defaults has still chosen.
            return replace(campaign, house_rules=campaign.house_rules | {event.rules: event.options})
        case e.ColoursKept():
            return replace(campaign, membership=replace(campaign.membership, colours=event.colours))
        case e.BestiaryKept():
            return replace(campaign, bestiaries=campaign.bestiaries | {event.name: event.combatants})
        case e.BestiaryDropped():
            return replace(campaign, bestiaries=_without(campaign.bestiaries, event.name))
        case e.CharactersJoined() | e.Rested() | e.CameHome():
            return _having(campaign, *event.characters)
        case e.SheetEdited():
            return _having(campaign, event.character)
        case e.CharacterLeft():
            return replace(
                campaign,
                party=_without(campaign.party, event.who),
                assigned=_without(campaign.assigned, event.who),
                membership=forget(campaign.membership, [campaign.party[event.who].common]),
            )
        case _:
            assert_never(event)


def _reseat(campaign: Campaign, event: e.SeatEvent) -> Campaign:
    was, now = campaign.membership, evolve_membership(campaign.membership, event, campaign.seq)
    changed = [
        id
        for id in campaign.party
        if (was.owners.get(id), id in was.offered) != (now.owners.get(id), id in now.offered)
    ]
    has_new_sides = (was.side_links, was.seat_sides) != (now.side_links, now.seat_sides)
    if changed or has_new_sides or (was.seats, was.returned) != (now.seats, now.returned):
        assigned = campaign.assigned | dict.fromkeys(changed, campaign.clock)
        campaign = replace(campaign, reseated=campaign.clock, assigned=assigned)
    if isinstance(event, Expelled):
        campaign = replace(campaign, expelled=campaign.expelled.union(event.seats))
    return replace(campaign, membership=now)


def _evolve_fights(campaign: Campaign, event: e.FightEvent) -> Campaign:
    def changing(active: str | None, **fields: Any) -> Campaign:
        encounter = replace(campaign.fights[event.fight], **fields)
        return replace(campaign, fights=campaign.fights | {event.fight: encounter}, active=active)

    match event:
        case e.FightPrepared():
            fights = campaign.fights | {event.fight: Encounter(event.name, event.rules)}
            return replace(campaign, fights=fights, fights_made=campaign.fights_made + 1)
        case e.FightRenamed():
            return changing(campaign.active, name=event.name)
        case e.FightDiscarded():
            active = None if campaign.active == event.fight else campaign.active
            return replace(campaign, fights=_without(campaign.fights, event.fight), active=active)
        case e.PartySent():
            return changing(
                event.fight, stage="beginning", party=event.party, asked=campaign.seq, trouble=None
            )
        case e.FightCalledOff():
            return changing(None, stage="prepared", party=(), trouble=event.trouble)
        case e.FightBegan():
            return changing(
                event.fight, stage="playing", name=event.name, number=event.number, began=event.time
            )
        case e.LatecomersSent():
            return changing(event.fight, latecomers=event.party, asked=campaign.seq, trouble=None)
        case e.LatecomersArrived():
            party = campaign.fights[event.fight].party + event.party
            return changing(event.fight, party=party, latecomers=())
        case e.LatecomersTurnedBack():
            return changing(event.fight, latecomers=(), trouble=event.trouble)
        case e.FightEnded():
            return changing(None, stage="finished", name=event.name, result=event.result)
        case e.FightAbandoned():
            return changing(None, stage="abandoned", latecomers=())
        case _:
            assert_never(event)


def _having(campaign: Campaign, *characters: Character) -> Campaign:
    return replace(campaign, party=campaign.party | {each.common.id: each for each in characters})


def _without(entries: dict[str, Any], key: str) -> dict[str, Any]:
    return {each: value for each, value in entries.items() if each != key}
