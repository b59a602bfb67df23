"""What a finished fight leaves on the party's sheets."""

from collections.abc import Iterator

from msgspec.structs import replace

from overbear_domain.campaign import limits
from overbear_domain.campaign.model import commands as c
from overbear_domain.campaign.model import events as e
from overbear_domain.campaign.model.character import Character, Record
from overbear_domain.campaign.model.state import Campaign, Result
from overbear_domain.campaign.sheets import COMMON, PLACE, as_combatant, fields_of, uses_of
from overbear_domain.fight.decide.enrolment import free_id
from overbear_domain.fight.decide.sheets import sheet_of
from overbear_domain.fight.model.colours import merged
from overbear_domain.fight.model.combatant import Combatant
from overbear_domain.fight.model.events import Assigned
from overbear_domain.fight.model.ruleset import Rules
from overbear_domain.rulesets.registry import rule_set
from overbear_domain.values import Message, parse, plain


def come_home(campaign: Campaign, command: c.BringHome) -> Iterator[e.CampaignEvent]:
    encounter, membership = campaign.fights[command.fight], campaign.membership
    rules = rule_set(encounter.rules)
    survivors = {id: each for each in command.party if (id := each.sheet["id"]) in encounter.party}
    if command.result.counts and survivors:
        home = [_home(campaign.party[id], each, rules, command.result) for id, each in survivors.items()]
        yield e.CameHome(tuple(home))
    # One who was only lent out for the evening stays his own player's.
    for id, survivor in survivors.items():
        seat = membership.returned.get(survivor.seat or "", survivor.seat)
        if seat in membership.seats and id not in membership.owners:
            yield Assigned((id,), seat, membership.seats[seat])
    yield from _enlist(campaign, command)
    # Of earlier picks only the party's are kept, so they cannot pile up.
    partys = {side: colour for side, colour in membership.colours.items() if side in campaign.party_colours}
    if command.colours and (colours := merged(command.colours, partys)) != membership.colours:
        yield e.ColoursKept(colours)


def _enlist(campaign: Campaign, command: c.BringHome) -> Iterator[e.CampaignEvent]:
    """As many as there is room for: nothing may keep the party from coming home."""
    membership, result = campaign.membership, command.result
    taken = {*campaign.party, *(each.left.sheet["id"] for each in command.recruits)}
    for recruit in command.recruits[: limits.PARTY - len(campaign.party)]:
        id = free_id(recruit.left.sheet["id"], campaign.party, taken)
        survivor = recruit.left if result.counts else recruit.came
        character = newcomer(replace(survivor, sheet=survivor.sheet | {"id": id}))
        if result.counts:
            record = recorded(character.record, character, recruit.came.sheet["hp"], result)
            character = replace(character, record=record)
        yield e.CharactersJoined((character,))
        seat = membership.returned.get(recruit.left.seat or "", recruit.left.seat)
        if seat in membership.seats:
            yield Assigned((id,), seat, membership.seats[seat])


def newcomer(survivor: c.Survivor) -> Character:
    """One whom a campaign takes over from a fight."""
    particulars = {name: value for name, value in survivor.sheet.items() if name not in COMMON}
    return Character(_common(survivor, {}), particulars, _full_uses(particulars, survivor.full_uses))


def recorded(record: Record, character: Character, hp_before: int, result: Result) -> Record:
    common, declared = character.common, result.declared
    has_forfeited = declared is not None and declared.forfeited == common.side
    return Record(
        record.fights + 1,
        record.won + (result.victor == common.side),
        record.lost + (has_forfeited or result.victor not in (None, common.side)),
        record.downed + (common.down or character.is_dead),
        record.wounds + max(hp_before - common.hp, 0),
        record.drawn + (declared is not None and declared.kind == "draw"),
    )


def _home(was: Character, survivor: c.Survivor, rules: Rules, result: Result) -> Character:
    """Only what the fight changed is written, so that a default is not mistaken for something he has."""
    went_in: Message = plain(sheet_of(rules, as_combatant(rules, was)))
    particulars = dict(was.particulars)
    for name in fields_of(rules):
        if name != PLACE and survivor.sheet.get(name) != went_in.get(name):
            particulars[name] = survivor.sheet.get(name)
    particulars = {name: value for name, value in particulars.items() if value is not None}
    common = _common(survivor, {"side": was.common.side, "open": was.common.open, "note": was.common.note})
    now = Character(common, particulars, _full_uses(particulars, was.full_uses, survivor.full_uses))
    return replace(now, record=recorded(was.record, now, was.common.hp, result))


def _common(survivor: c.Survivor, kept: Message) -> Combatant:
    sheet = {name: value for name, value in survivor.sheet.items() if name in COMMON}
    common = parse(sheet | kept | {"hidden": False}, Combatant)
    return replace(common, effects=survivor.effects, conditions=("dead",) if survivor.dead else ())


def _full_uses(particulars: Message, *known: dict[str, int]) -> dict[str, int]:
    return {
        name: max(uses, *(each.get(name, 0) for each in known)) for name, uses in uses_of(particulars).items()
    }
