"""A campaign's first commit, from nothing or from a fight that exists."""

from collections.abc import Iterator

from msgspec.structs import replace

from overbear_domain.campaign.decide.homecoming import newcomer, recorded
from overbear_domain.campaign.decide.party import check_room
from overbear_domain.campaign.model import commands as c
from overbear_domain.campaign.model import events as e
from overbear_domain.fight.decide.creation import read_options
from overbear_domain.fight.decide.house_rules import as_house_rules
from overbear_domain.fight.model.events import Assigned, Offered
from overbear_domain.rulesets.registry import rule_set
from overbear_domain.values import Message, plain


def found(command: c.Found) -> Iterator[e.CampaignEvent]:
    if (first := command.first) is None:
        yield e.Founded(command.name, command.campaign)
        return
    yield e.Founded(command.name, first.device_scope, first.seats)
    if (house_rules := set_house_rules(first.rules, first.options)).options:
        yield house_rules
    if first.colours:
        yield e.ColoursKept(first.colours)
    yield from _take_over_party(first)
    yield e.FightPrepared(first.fight, first.name, first.rules)
    if first.is_open:
        yield e.PartySent(first.fight, tuple(each.sheet["id"] for each in first.party))
        yield e.FightBegan(first.fight, first.name, 1, first.began)
    if first.result is not None:
        yield e.FightEnded(first.fight, first.name, first.result)


def set_house_rules(name: str, given: Message | str | None) -> e.HouseRulesSet:
    return e.HouseRulesSet(name, plain(as_house_rules(read_options(rule_set(name), given))))


def _take_over_party(first: c.FirstFight) -> Iterator[e.CampaignEvent]:
    check_room(len(first.party))
    characters = [newcomer(each) for each in first.party]
    if (result := first.result) is not None and result.counts:
        characters = [
            replace(each, record=recorded(each.record, each, each.common.max_hp, result))
            for each in characters
        ]
    if characters:
        yield e.CharactersJoined(tuple(characters))
    for each in first.party:
        if each.seat in first.seats.seats:
            yield Assigned((each.sheet["id"],), each.seat, first.seats.seats[each.seat])
    if offered := tuple(each.sheet["id"] for each in first.party if each.offered):
        yield Offered(offered, True)
