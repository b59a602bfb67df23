"""What is stored of a campaign's channel: its webhook, what it has been told, and how that went."""

from collections.abc import Callable

import msgspec
from msgspec import Struct

from overbear_server import limits
from overbear_server.announcing.webhook import Webhook
from overbear_server.live.secrets import CHANNEL
from overbear_server.store import Store


class Channel(Struct, frozen=True, omit_defaults=True):
    """Times are in seconds since 1970, as several servers share them."""

    webhook: Webhook
    turn_seconds: int = limits.TURN_SECONDS
    """How long a fight stands still before its turn is posted. With 0 it never is."""
    told: tuple[str, ...] = ()
    """The keys of the latest news. Each is put here before it is posted, so that it is posted only once."""
    claimed_until: float = 0
    """While a server is posting. Once this has passed, that server is taken to have died."""
    limited_until: float = 0
    """Discord's rate limit."""
    retry_at: float = 0
    failures: int = 0
    """In a row."""
    trouble: str | None = None
    """What went wrong with the latest post, for the GM."""
    is_dead: bool = False
    posted: float | None = None


class Channels:
    def __init__(self, store: Store) -> None:
        self._values = store.values

    async def get(self, campaign: str) -> Channel | None:
        return _unpack(await self._values.get(campaign, CHANNEL))

    async def change(self, campaign: str, edit: Callable[[Channel | None], Channel | None]) -> Channel | None:
        """Edits it as it stands, in one step. None is no channel."""
        while True:
            stored = await self._values.get(campaign, CHANNEL)
            if (edited := edit(channel := _unpack(stored))) == channel:
                return channel
            packed = msgspec.msgpack.encode(edited) if edited else None
            if await self._values.compare_and_set(campaign, CHANNEL, stored, packed):
                return edited
            if await self._values.get(campaign, CHANNEL) == stored:
                return None  # The campaign is gone.

    async def swap(self, campaign: str, seen: Channel, edited: Channel) -> bool:
        """False, and nothing changed, if it is no longer as it was `seen`."""
        stored = await self._values.get(campaign, CHANNEL)
        packed = msgspec.msgpack.encode(edited)
        return _unpack(stored) == seen and await self._values.compare_and_set(
            campaign, CHANNEL, stored, packed
        )


def _unpack(stored: bytes | None) -> Channel | None:
    """A damaged one counts as none, and the GM sets it again."""
    try:
        return msgspec.msgpack.decode(stored, type=Channel) if stored else None
    except msgspec.DecodeError:
        return None
