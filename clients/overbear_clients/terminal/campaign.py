"""The terminal client in a campaign: it follows the group into each fight, and waits with it in between."""

from contextlib import AsyncExitStack, suppress
from functools import partial

from overbear_clients import Campaign, CampaignLink, Disconnected, Refused, Table, join, join_campaign
from overbear_clients.terminal.app import Sitting, first_of, until_finished
from overbear_clients.terminal.between_fights import BetweenFights
from overbear_clients.terminal.evidence import keep_evidence
from overbear_clients.terminal.joining import take_seat
from overbear_clients.terminal.screens import open_screen


async def follow_campaign(
    link: CampaignLink, seat: CampaignLink | None, name: str | None, *, playing: bool
) -> None:
    """Until the person leaves. `seat` is the one that this link gave last time."""
    async with AsyncExitStack() as stack:
        joining = partial(join_campaign, patience=None)
        campaign, device, notice = await take_seat(stack, joining, link, seat, name, playing=playing)
        screen = await stack.enter_async_context(open_screen(listening=playing))
        between = BetweenFights(campaign, screen, playing=playing)
        if notice:
            between.notify(notice)
        await first_of(between.follow_log(), keep_evidence(campaign), _go_with_the_group(between, device))


async def _go_with_the_group(between: BetweenFights, device: str | None) -> None:
    campaign, fight = between.campaign, None
    while (fight := await between.wait_for_a_fight(after=fight)) is not None:
        sitting = Sitting(playing=between.playing, campaign=campaign)
        link, watch = campaign.link.to(fight), campaign.seat is None
        try:
            async with join(
                link, watch=watch, device=device, patience=None, on_status=sitting.show_status
            ) as table:
                if not await sitting.sit(table, between.screen, None, partial(_end_of, table, campaign)):
                    return
        except (Disconnected, Refused) as failure:
            # It has been deleted, or is damaged. A revoked link ends the seat in the campaign too.
            await campaign.request("view")
            between.notify(str(failure), "red")


async def _end_of(table: Table, campaign: Campaign) -> None:
    """It is finished, or the GM has abandoned it."""
    await first_of(until_finished(table), campaign.until(lambda view: view["current"] != table.link.fight))
    with suppress(Refused):
        await table.request("view")  # Its last updates come before the answer.
