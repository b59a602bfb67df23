"""A fight's course through its campaign: prepared, beginning, playing, and finished or abandoned."""

from collections.abc import Iterator
from typing import assert_never

from overbear_domain.campaign import limits
from overbear_domain.campaign.decide.homecoming import come_home
from overbear_domain.campaign.model import commands as c
from overbear_domain.campaign.model import events as e
from overbear_domain.campaign.model.state import Campaign, Encounter
from overbear_domain.campaign.sheets import as_combatant
from overbear_domain.refusal import Refused, illegal, invalid
from overbear_domain.rulesets.registry import rule_set


def advance(campaign: Campaign, command: c.FightsCommand, time: int) -> Iterator[e.CampaignEvent]:
    match command:
        case c.Import():
            if command.fights.keys() != campaign.fights.keys():
                raise invalid("An import gives each of the campaign's fights a new id.")
            if campaign.active is not None and campaign.fights[campaign.active].awaited is not None:
                yield _called_off(campaign, campaign.active, "It was exported at that very moment.")
            yield e.Imported(command.campaign, command.fights)
        case c.Prepare():
            if command.fight in campaign.fights:
                raise _done_already()
            check_room_for_a_fight(campaign)
            yield e.FightPrepared(command.fight, command.name, rule_set(command.rules).name)
        case c.RenameFight():
            if not campaign.encounter(command.fight).is_misnamed(command.name):
                raise _done_already()
            yield e.FightRenamed(command.fight, command.name)
        case c.Begin():
            yield _begin(campaign, command)
        case c.SendIn():
            yield _send_in(campaign, command)
        case c.Arrive():
            yield e.LatecomersArrived(command.fight, _answered(campaign, command).latecomers)
        case c.Open():
            _answered(campaign, command)
            number = 1 + sum(each.has_begun for each in campaign.fights.values())
            yield e.FightBegan(command.fight, command.name, number, time)
        case c.CallOff():
            _answered(campaign, command)
            yield _called_off(campaign, command.fight, command.trouble)
        case c.BringHome():
            if campaign.current != command.fight or campaign.fights[command.fight].latecomers:
                raise _done_already()
            yield e.FightEnded(command.fight, command.name, command.result)
            yield from come_home(campaign, command)
        case c.Abandon():
            campaign.encounter(command.fight)
            if campaign.current != command.fight:
                raise illegal("Only the fight under way can be abandoned.")
            yield e.FightAbandoned(command.fight)
        case c.Forget():
            if campaign.current == command.fight:
                yield e.FightAbandoned(command.fight)
            elif command.fight in campaign.fights and not campaign.fights[command.fight].has_begun:
                yield e.FightDiscarded(command.fight)
            else:
                raise _done_already()
        case _:
            assert_never(command)


def check_room_for_a_fight(campaign: Campaign) -> None:
    if campaign.fights_made >= limits.FIGHTS:
        raise Refused("limit", f"A campaign has {limits.FIGHTS:,} fights at most. Start another.")
    if sum(not each.has_begun for each in campaign.fights.values()) >= limits.PREPARED:
        most = limits.PREPARED
        raise Refused("limit", f"A campaign has {most} prepared fights at most. Begin one, or delete one.")


def _begin(campaign: Campaign, command: c.Begin) -> e.PartySent:
    encounter = campaign.encounter(command.fight)
    if encounter.stage != "prepared":
        raise illegal(f"{encounter.name} has begun already.")
    if campaign.active is not None:
        raise illegal(f"Finish {campaign.fights[campaign.active].name} first: the party is still in it.")
    living = [id for id, each in campaign.party.items() if not each.is_dead]
    party = tuple(dict.fromkeys(living if command.party is None else command.party))
    _check_fit(campaign, party, encounter)
    return e.PartySent(command.fight, party)


def _send_in(campaign: Campaign, command: c.SendIn) -> e.LatecomersSent:
    if (fight := campaign.current) is None:
        raise illegal("No fight is under way. Begin one, and the party goes in with it.")
    encounter, party = campaign.fights[fight], tuple(dict.fromkeys(command.actors))
    if encounter.latecomers:
        raise Refused("unavailable", "Others are still on their way in. Try again in a moment.")
    for id in filter(campaign.is_away, party):
        raise illegal(f"{campaign.party[id].common.name} is in {encounter.name} already.")
    _check_fit(campaign, party, encounter)
    return e.LatecomersSent(fight, party)


def _check_fit(campaign: Campaign, party: tuple[str, ...], encounter: Encounter) -> None:
    rules = rule_set(encounter.rules)
    for character in map(campaign.character, party):
        if character.is_dead:
            raise illegal(f"{character.common.name} is dead. Give him hit points to bring him back.")
        try:
            as_combatant(rules, character)
        except Refused as refused:
            raise invalid(f"The party is not ready for {rules.title}. {refused}") from None


def _answered(campaign: Campaign, answer: c.Open | c.Arrive | c.CallOff) -> Encounter:
    """Raises `Refused` unless that fight still waits for this answer."""
    encounter = campaign.fights.get(answer.fight)
    if encounter is None or encounter.awaited is None or encounter.asked != answer.asked:
        raise _done_already()
    if isinstance(answer, c.Open if encounter.has_begun else c.Arrive):
        raise _done_already()
    return encounter


def _called_off(campaign: Campaign, fight: str, trouble: str) -> e.CampaignEvent:
    if campaign.has_begun(fight):
        return e.LatecomersTurnedBack(fight, trouble)
    return e.FightCalledOff(fight, trouble)


def _done_already() -> Refused:
    return Refused("stale", "That has been seen to already.")
