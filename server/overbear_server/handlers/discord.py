"""The GM's settings for his campaign's Discord channel. No answer holds the webhook's address."""

import time
from functools import partial
from math import ceil

from msgspec.structs import replace

from overbear_domain.refusal import Refused, illegal, invalid
from overbear_domain.values import Message
from overbear_domain.words import counted
from overbear_server.announcing import messages
from overbear_server.announcing.announcer import Announcer
from overbear_server.announcing.channel import Channel
from overbear_server.announcing.courier import trouble_of
from overbear_server.announcing.discord import Fate
from overbear_server.announcing.news import news_of_fights
from overbear_server.announcing.webhook import Webhook, read_webhook
from overbear_server.handlers.caller import Caller, Later
from overbear_server.live.campaign import LiveCampaign
from overbear_server.wire.requests import Discord

_NO_WEBHOOK = "Give this campaign a webhook first."
_BUSY = "Another post is on its way. Try again in a moment."


async def discord(caller: Caller, request: Discord) -> Message | Later:
    place, announcer = caller.place, caller.services.announcer
    place.check_is_gm()
    await place.sync()
    if (campaign := place.campaign) is None:
        raise Refused("not_found", "Only a campaign posts to Discord, and this fight is in none.")
    if announcer is None:
        if request != Discord(request.id):
            raise Refused("forbidden", "This server's host has switched Discord off.")
        return {"status": "unavailable"}
    if request.remove and request.address is not None:
        raise invalid("Either give a webhook or remove it, not both.")
    webhook = None if request.address is None else read_webhook(request.address)
    if webhook or request.test:
        caller.services.count_job(caller.connection.address)
    channel = await announcer.channels.change(campaign.id, partial(_edit, campaign, request, webhook))
    if webhook or request.turn_seconds is not None:
        announcer.look_soon(campaign.id)
    return partial(_test, announcer, campaign, channel) if request.test else _status(channel)


def _edit(
    campaign: LiveCampaign, request: Discord, webhook: Webhook | None, channel: Channel | None
) -> Channel | None:
    if request.remove:
        return None
    if webhook and (channel is None or channel.webhook != webhook):
        # What happened before it was set is no news.
        fresh = Channel(webhook, told=tuple(each.key for each in news_of_fights(campaign.state)))
        channel = replace(fresh, turn_seconds=channel.turn_seconds) if channel else fresh
    if request.turn_seconds is None:
        return channel
    if channel is None:
        raise illegal(_NO_WEBHOOK)
    return replace(channel, turn_seconds=request.turn_seconds)


async def _test(announcer: Announcer, campaign: LiveCampaign, channel: Channel | None) -> Message:
    if channel is None or channel.is_dead:
        raise illegal((channel and channel.trouble) or _NO_WEBHOOK)
    if channel.claimed_until > time.time():
        raise Refused("limit", _BUSY)
    wait = announcer.courier.free_at(channel) - time.time()
    if wait <= 0:
        words = messages.greeting(campaign.state, announcer.link_to(campaign.id))
        if (answer := await announcer.courier.deliver(campaign.id, channel, words, None)) is None:
            raise Refused("limit", _BUSY)
        announcer.look_soon(campaign.id)
        if answer.fate is Fate.POSTED:
            return _status(await announcer.channels.get(campaign.id))
        if answer.trouble:
            raise illegal(answer.trouble)
        wait = answer.wait
    raise Refused("limit", f"Discord asks for a pause. Try again in {counted(ceil(wait), 'second')}.")


def _status(channel: Channel | None) -> Message:
    if channel is None:
        return {"status": "off"}
    return {
        "status": "dead" if channel.is_dead else "on",
        "turn_seconds": channel.turn_seconds,
        "trouble": trouble_of(channel),
        "posted": channel.posted and int(channel.posted * 1000),
    }
