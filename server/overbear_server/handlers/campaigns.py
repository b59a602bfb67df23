"""What is asked of a campaign, by those who have joined it."""

from itertools import islice

from overbear_domain.campaign.decide.dispatch import bestiary as sheets_in
from overbear_domain.campaign.updates import update_of
from overbear_domain.campaign.view import view
from overbear_domain.refusal import Refused
from overbear_domain.seats import GM
from overbear_domain.values import Message
from overbear_server.handlers.caller import Caller, Place
from overbear_server.handlers.viewing import page_length
from overbear_server.live.campaign import LiveCampaign
from overbear_server.wire.requests import Bestiary, History, View

InCampaign = Place[LiveCampaign]


async def view_at(caller: Caller, place: InCampaign, request: View) -> Message:
    await place.sync()
    is_gm, timeline = _sees_as_gm(place, request.seen_as), place.live.timeline
    with caller.working():
        campaign = timeline.campaign if request.at is None else timeline.at(request.at)
        return {"seq": campaign.seq, "view": view(campaign, is_gm=is_gm)}


async def history(caller: Caller, place: InCampaign, request: History) -> Message:
    await place.sync()
    is_gm, timeline = _sees_as_gm(place, request.seen_as), place.live.timeline
    steps = islice(timeline.steps(request.after), page_length(timeline.packed, request.after, request.limit))
    return {"updates": await caller.collect(update_of(step, is_gm=is_gm) for step in steps)}


async def bestiary(caller: Caller, request: Bestiary) -> Message:
    """It may be asked in one of the campaign's fights too, which is where it is wanted."""
    place = caller.place
    place.check_is_gm()
    await place.sync()
    if (campaign := place.campaign) is None:
        raise Refused("not_found", "Only a campaign keeps bestiaries, and this fight is in none.")
    return {"combatants": sheets_in(campaign.state, request.name)}


async def delete(caller: Caller, place: InCampaign) -> Message:
    place.check_is_gm()
    await place.sync()
    await caller.services.deleted.add(place.live.id)
    return {}


def _sees_as_gm(place: InCampaign, seen_as: str | None) -> bool:
    is_gm = place.subscriber.viewer.role == "gm"
    if seen_as is not None and not is_gm:
        raise Refused("forbidden", "Only the GM can look through another's eyes.")
    return is_gm and seen_as in (None, GM)
