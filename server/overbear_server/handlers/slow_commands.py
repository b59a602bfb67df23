"""The few commands that need more than their queue: pictures to look for, or a campaign's steps to take."""

import asyncio
from contextlib import suppress

from overbear_domain.campaign.decide.party import check_room
from overbear_domain.campaign.model.events import LatecomersSent
from overbear_domain.log.envelope import CommandEnvelope
from overbear_domain.refusal import Refusal, Refused
from overbear_domain.values import Message
from overbear_server.handlers.caller import Caller
from overbear_server.handlers.pictures import holders_of_pictures, secure_pictures
from overbear_server.live.campaign import LiveCampaign
from overbear_server.live.fight import LiveFight
from overbear_server.live.queued import Outcome
from overbear_server.store import Unavailable


def is_slow(live: LiveFight | LiveCampaign, command: Message) -> bool:
    if isinstance(live, LiveCampaign):
        # Replacing a link must work even when the fight under way cannot be reached.
        return command.get("do") != "reissue"
    return bool(holders_of_pictures(command)) or (live.campaign is not None and command.get("do") == "finish")


async def carry_out(caller: Caller, envelope: CommandEnvelope) -> Outcome:
    """A campaign's steps that are due come before the command, and those that follow before its `ok`.

    Raises `Refused` or `Unavailable`.
    """
    services, live, verb = caller.services, caller.place.live, envelope.command.get("do")
    campaign = live if isinstance(live, LiveCampaign) else live.campaign if verb == "finish" else None
    if campaign is None:
        await secure_pictures(services, live.id, envelope.seat, envelope.command)
        return await _submit(caller, envelope)
    services.campaigns.hold(campaign)  # He may leave before its steps are done.
    try:
        if live is campaign:
            await secure_pictures(services, live.id, envelope.seat, envelope.command)
            await services.process_manager.settle(campaign)
        elif (
            isinstance(recruits := envelope.command.get("recruits"), list)
            and campaign.state.current == live.id
        ):
            check_room(len(campaign.state.party) + len(recruits))
        return await _submit_and_settle(caller, campaign, envelope)
    finally:
        services.campaigns.release(campaign)


async def _submit_and_settle(caller: Caller, campaign: LiveCampaign, envelope: CommandEnvelope) -> Outcome:
    settle = caller.services.process_manager.settle
    if isinstance(outcome := await _submit(caller, envelope), Refusal):
        return outcome
    if envelope.command["do"] == "begin":
        await settle(campaign)
        return _why_not_begun(campaign, envelope.command["fight"]) or outcome
    if envelope.command["do"] == "send_in":
        await settle(campaign)
        return _why_not_in(campaign, outcome) or outcome
    with suppress(Refused, Unavailable):  # The command stands, and its steps will be taken later.
        await settle(campaign)
    return outcome


def _submit(caller: Caller, envelope: CommandEnvelope) -> asyncio.Future[Outcome]:
    """Raises `Refused` if he has left meanwhile."""
    stored: asyncio.Future[Outcome] = asyncio.get_running_loop().create_future()

    def reply(outcome: Outcome, update: bytes) -> None:
        if update:
            caller.connection.write(update)  # At once, since those of later commits must not overtake it.
        if not stored.done():
            stored.set_result(outcome)

    caller.place.live.queue.submit(envelope, caller.place.subscriber, reply)
    return stored


def _why_not_in(campaign: LiveCampaign, seq: int) -> Refusal | None:
    """`seq` is the commit of a `send_in`, which may be an old one that has been resent."""
    (sent,) = campaign.timeline.commit(seq).closed.events
    assert isinstance(sent, LatecomersSent)
    encounter = campaign.state.encounter(sent.fight)
    if set(sent.party) <= set(encounter.party):
        return None
    if encounter.latecomers and encounter.asked == seq:
        return Refusal("unavailable", "They are still on their way. Try again in a moment.")
    return Refusal("illegal", f"Nobody could join {encounter.name}. {encounter.trouble or ''}".rstrip())


def _why_not_begun(campaign: LiveCampaign, id: str) -> Refusal | None:
    if (encounter := campaign.state.fights.get(id)) is None:
        return Refusal("not_found", "That fight has been deleted.")
    if encounter.has_begun:
        return None
    if encounter.trouble is None:
        return Refusal("unavailable", "The party is still on its way. Try again in a moment.")
    return Refusal("illegal", f"{encounter.name} could not begin. {encounter.trouble}")
