"""What a viewer gets of a campaign, by allow-list. There are two sights: the GM's, and everyone else's."""

from msgspec import to_builtins

from overbear_domain.campaign.model.character import Character, Record
from overbear_domain.campaign.model.state import Campaign, Encounter
from overbear_domain.campaign.sheets import sheet_of
from overbear_domain.fight.model.combatant import GMS_ALONE
from overbear_domain.fight.projection.view import show_seats, show_side_links
from overbear_domain.values import Message


def view(campaign: Campaign, *, is_gm: bool, fights: bool = True) -> Message:
    """Without `fights`, it leaves out the one part that grows with the years."""
    shown: Message = {
        "name": campaign.name,
        "seats": show_seats(campaign.membership),
        "party": {id: _show_character(campaign, each, is_gm) for id, each in campaign.party.items()},
        "house_rules": campaign.house_rules,
        "current": campaign.current,
    }
    if campaign.membership.side_links:
        shown |= show_side_links(campaign.membership)
    if not campaign.membership.colours.keys().isdisjoint(colours := campaign.party_colours):
        shown["colours"] = colours
    if is_gm:
        shown["bestiaries"] = {name: len(entries) for name, entries in campaign.bestiaries.items()}
    if fights:
        every = campaign.fights.items()
        shown["fights"] = {id: _show_begun(each) for id, each in every if each.has_begun}
        if is_gm:
            shown["prepared"] = {id: _show_prepared(each) for id, each in every if not each.has_begun}
    return shown


def _show_character(campaign: Campaign, character: Character, is_gm: bool) -> Message:
    common, membership = character.common, campaign.membership
    sheet = {name: value for name, value in sheet_of(character).items() if is_gm or name != GMS_ALONE}
    return sheet | {
        "health": common.health,
        "conditions": common.conditions,
        "effects": to_builtins(common.effects),
        "full_uses": character.full_uses,
        "record": _show_record(character.record),
        "seat": membership.owners.get(common.id),
        "offered": common.id in membership.offered,
        "away": campaign.current is not None and common.id in campaign.fights[campaign.current].party,
    }


def _show_record(record: Record) -> Message:
    return {name: count for name, count in to_builtins(record).items() if count or name != "drawn"}


def _show_begun(encounter: Encounter) -> Message:
    shown: Message = {
        "number": encounter.number,
        "name": encounter.name,
        "rules": encounter.rules,
        "status": encounter.stage,
        "began": encounter.began,
        "party": encounter.party,
    }
    if (result := encounter.result) is not None:
        shown |= {"ended": result.time, "rounds": result.rounds, "victor": result.victor}
        shown |= {"counts": result.counts, "head": {"seq": result.seq, "hash": result.hash}}
        shown |= {"declared": to_builtins(result.declared)} if result.declared else {}
    return shown


def _show_prepared(encounter: Encounter) -> Message:
    trouble = {"trouble": encounter.trouble} if encounter.trouble else {}
    return {"name": encounter.name, "rules": encounter.rules, "status": encounter.stage, **trouble}
