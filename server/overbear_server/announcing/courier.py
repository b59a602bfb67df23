"""Delivers one post to a campaign's channel, at most once, however many servers try."""

import time

import structlog
from msgspec.structs import replace

from overbear_server import limits
from overbear_server.announcing.channel import Channel, Channels
from overbear_server.announcing.discord import Answer, Discord, Fate
from overbear_server.announcing.news import with_key

CLAIM_SECONDS = 3 * limits.DISCORD_SECONDS
"""Longer than a post can take."""
FIRST_RETRY_SECONDS = 2
LONGEST_RETRY_SECONDS = 900
INTERRUPTED = "A server stopped while it was posting, so the latest post may be missing."

log = structlog.get_logger()


class Courier:
    def __init__(self, channels: Channels, discord: Discord) -> None:
        self._channels, self._discord = channels, discord
        self.under_way = 0
        self.is_stopping = False

    def free_at(self, channel: Channel) -> float:
        """When no other server is posting, and Discord's rate limits allow it."""
        paused_until = time.time() + pause if (pause := self._discord.pause) else 0
        return max(channel.claimed_until, channel.limited_until, paused_until)

    async def deliver(self, campaign: str, channel: Channel, content: str, key: str | None) -> Answer | None:
        """None if nothing was sent, as the channel has changed since it was read. A test has no key."""
        # 1. Claim it in the store, as told.
        await self._discord.take_turn()
        if self.is_stopping or self._discord.pause:
            return None
        told = with_key(channel.told, key) if key else channel.told
        claimed = replace(channel, told=told, claimed_until=time.time() + CLAIM_SECONDS)
        self.under_way += 1
        try:
            if not await self._channels.swap(campaign, channel, claimed):
                return None
            # 2. Post it. A server that dies here leaves it told, whether it arrived or not.
            answer = await self._discord.post(channel.webhook, content)
            if answer.trouble:
                log.warning("a post to Discord failed", campaign=campaign, cause=answer.trouble)

            # 3. Note how it went, unless the GM has replaced the webhook meanwhile.
            def note(now: Channel | None) -> Channel | None:
                is_ours = now is not None and now.claimed_until == claimed.claimed_until
                return _after(now, answer, key) if now and is_ours else now

            await self._channels.change(campaign, note)
            return answer
        finally:
            self.under_way -= 1


def trouble_of(channel: Channel) -> str | None:
    return INTERRUPTED if 0 < channel.claimed_until < time.time() else channel.trouble


def _after(channel: Channel, answer: Answer, key: str | None) -> Channel:
    now = time.time()
    channel = replace(channel, claimed_until=0, limited_until=now + answer.wait, trouble=answer.trouble)
    if answer.fate is not Fate.TRY_AGAIN:
        posted = now if answer.fate is Fate.POSTED else channel.posted
        return replace(channel, failures=0, retry_at=0, posted=posted, is_dead=answer.fate is Fate.DEAD)
    backoff = min(FIRST_RETRY_SECONDS * 2 ** min(channel.failures, 16), LONGEST_RETRY_SECONDS)
    untold = tuple(each for each in channel.told if each != key)
    return replace(channel, told=untold, failures=channel.failures + 1, retry_at=now + backoff)
