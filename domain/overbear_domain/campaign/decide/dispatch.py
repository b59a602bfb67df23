"""From a seat's command to its events."""

from collections.abc import Iterator
from typing import assert_never, cast, get_args

from overbear_domain.campaign import limits
from overbear_domain.campaign.decide.fights import advance
from overbear_domain.campaign.decide.founding import found, set_house_rules
from overbear_domain.campaign.decide.party import change_party
from overbear_domain.campaign.model import commands as c
from overbear_domain.campaign.model import events as e
from overbear_domain.campaign.model.state import Campaign
from overbear_domain.campaign.sheets import table_of
from overbear_domain.fight.decide.seating import arrange_seats, revoke_again
from overbear_domain.fight.model import commands as fight
from overbear_domain.fight.model.events import Rechained
from overbear_domain.limits import SEATS
from overbear_domain.refusal import Refused, illegal, invalid
from overbear_domain.seats import GM, SERVER
from overbear_domain.values import Message, parse, quoted, without_nulls

COMMANDS: dict[str, type[c.CampaignCommand | c.Found]] = {
    kind.__struct_config__.tag: kind for kind in get_args(c.CampaignCommand | c.Found)
}
_SERVERS = (c.Found, *get_args(c.Crossing), fight.Seat, fight.JoinSide, fight.NoteDevice, fight.Rechain)
_PLAYERS = (fight.Edit, fight.Claim, fight.GiveBack, fight.AskSeat)


def read_command(data: Message) -> c.CampaignCommand | c.Found:
    if not isinstance(verb := data.get("do"), str):
        raise invalid("The command does not say what to do.")
    if verb not in COMMANDS:
        raise invalid(f"There is no command {quoted(verb)} in a campaign.")
    return parse(without_nulls(data, COMMANDS[verb]), COMMANDS[verb])


def decide(
    campaign: Campaign, seat: str, command: c.CampaignCommand | c.Found, time: int
) -> tuple[e.CampaignEvent, ...]:
    """Raises `Refused`."""
    _authorise(campaign, seat, command)
    if isinstance(command, c.Found) != (campaign.seq == 0):
        raise illegal("A campaign is founded once, before all else.")
    return tuple(found(command) if isinstance(command, c.Found) else _events(campaign, seat, command, time))


def _authorise(campaign: Campaign, seat: str, command: fight.Command) -> None:
    """An allow-list: a new command is the GM's alone until it is named here."""
    if (seat == SERVER) != isinstance(command, _SERVERS):
        raise Refused("forbidden", "That is not a command for this seat.")
    if seat in (GM, SERVER):
        return
    if seat not in campaign.membership.seats or seat in campaign.membership.returned:
        raise Refused("forbidden", "Only the GM and seated players can give commands.")
    if not isinstance(command, _PLAYERS):
        raise Refused("forbidden", "Only the GM can do that.")


def _events(
    campaign: Campaign, seat: str, command: c.CampaignCommand, time: int
) -> Iterator[e.CampaignEvent]:
    if isinstance(command, c.PartyCommand):
        yield change_party(campaign, seat, command)
    elif isinstance(command, c.FightsCommand):
        yield from advance(campaign, command, time)
    elif isinstance(command, fight.Seating):
        yield _arrange_seats(campaign, seat, command)
    elif isinstance(command, c.BestiaryCommand):
        yield _change_bestiaries(campaign, command)
    elif isinstance(command, c.Configure):
        yield e.Renamed(command.name)
    elif isinstance(command, c.SetHouseRules):
        yield set_house_rules(command.rules, command.options)
    elif isinstance(command, fight.Rechain):
        yield Rechained(command.reason, next_generation=command.next_generation)
        yield from cast(Iterator[e.SeatEvent], revoke_again(campaign.membership, command))
    else:
        assert_never(command)


def _arrange_seats(campaign: Campaign, seat: str, command: fight.Seating) -> e.SeatEvent:
    """As in a fight, but for the two refusals that would speak of one."""
    if isinstance(command, fight.Seat) and len(campaign.membership.seats) >= SEATS:
        raise Refused("limit", f"A campaign seats {SEATS} players at most.")
    if actor := getattr(command, "actor", None):
        campaign.character(actor)
    return cast(e.SeatEvent, arrange_seats(table_of(campaign), seat, command))


def _change_bestiaries(campaign: Campaign, command: c.BestiaryCommand) -> e.CampaignEvent:
    """Their sheets are checked as they are added to a fight, by that fight's rule set."""
    if isinstance(command, c.DropBestiary):
        bestiary(campaign, command.name)
        return e.BestiaryDropped(command.name)
    if len({*campaign.bestiaries, command.name}) > limits.BESTIARIES:
        raise Refused("limit", f"A campaign keeps {limits.BESTIARIES} bestiaries at most.")
    return e.BestiaryKept(command.name, command.combatants)


def bestiary(campaign: Campaign, name: str) -> tuple[Message, ...]:
    if name not in campaign.bestiaries:
        raise Refused("not_found", f"There is no bestiary called {quoted(name)}.")
    return campaign.bestiaries[name]
