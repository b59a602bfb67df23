"""One post to a webhook, and what its answer means, by Discord's "Execute Webhook" and "Rate Limits"."""

import asyncio
from contextlib import suppress
from enum import Enum, auto
from importlib.metadata import version
from math import isfinite

import httpx
from msgspec import Struct

from overbear_server import limits
from overbear_server.announcing.webhook import Webhook

_SUPPRESS_EMBEDS = 1 << 2
_FORUM_NEEDS_A_THREAD = 220001
_UNSTATED_WAIT_SECONDS = 60
_SECONDS_APART = 0.1  # Discord takes 50 requests a second from one address, which several workers may share.


class Fate(Enum):
    POSTED = auto()
    TRY_AGAIN = auto()
    """Discord did not take it, and may later."""
    DROPPED = auto()
    """It will never be taken, or may have been, so it is not sent again."""
    DEAD = auto()
    """The webhook must not be used again."""


class Answer(Struct, frozen=True):
    fate: Fate
    trouble: str | None = None
    wait: float = 0
    """The seconds for which the rate limit allows no further post."""


class Discord:
    def __init__(self, api: str) -> None:
        self._api = api
        self._client: httpx.AsyncClient | None = None
        self._next_at = self._paused_until = 0.0

    @property
    def pause(self) -> float:
        """The seconds left of a global rate limit, which holds for every webhook."""
        return max(0.0, self._paused_until - asyncio.get_running_loop().time())

    async def take_turn(self) -> None:
        """Call it before each post, to keep them apart."""
        now = asyncio.get_running_loop().time()
        self._next_at = max(now, self._next_at + _SECONDS_APART)
        await asyncio.sleep(self._next_at - now)

    async def post(self, webhook: Webhook, content: str) -> Answer:
        """No error of httpx gets out, since its words may hold the address."""
        client = self._client = self._client or _new_client()
        url = f"{self._api}/webhooks/{webhook.id}/{webhook.token}"
        # Without `wait`, a message that Discord fails to save is answered as a success.
        query = {"wait": "true"} | ({"thread_id": webhook.thread} if webhook.thread else {})
        message = {"content": content, "allowed_mentions": {"parse": []}, "flags": _SUPPRESS_EMBEDS}
        try:
            async with asyncio.timeout(2 * limits.DISCORD_SECONDS):
                response = await client.post(url, params=query, json=message)
        except (httpx.ConnectError, httpx.ConnectTimeout, httpx.PoolTimeout, httpx.ProxyError):
            return Answer(Fate.TRY_AGAIN, "This server cannot reach Discord.")
        except (httpx.HTTPError, TimeoutError):
            return Answer(Fate.DROPPED, "Discord did not answer, so the latest post may be missing.")
        answer = _read(response)
        if response.status_code == 429 and _body(response).get("global"):
            self._paused_until = asyncio.get_running_loop().time() + answer.wait
        return answer

    async def close(self) -> None:
        if self._client:
            await self._client.aclose()


def _new_client() -> httpx.AsyncClient:
    return httpx.AsyncClient(
        headers={"User-Agent": f"DiscordBot (overbear, {version('overbear')})"},
        timeout=limits.DISCORD_SECONDS,
        follow_redirects=False,
        # Posts are rare, and one that met a stale connection could not be told from one that was lost.
        limits=httpx.Limits(max_keepalive_connections=0),
    )


def _read(response: httpx.Response) -> Answer:
    status, headers = response.status_code, response.headers
    is_spent = headers.get("X-RateLimit-Remaining") == "0"
    wait = _seconds(headers.get("X-RateLimit-Reset-After")) if is_spent else 0
    if response.is_success:
        return Answer(Fate.POSTED, wait=wait)
    if status == 429:
        asked = _seconds(_body(response).get("retry_after")) or _seconds(headers.get("Retry-After"))
        return Answer(Fate.TRY_AGAIN, wait=max(wait, asked or _UNSTATED_WAIT_SECONDS))
    if status in (401, 404):
        return Answer(Fate.DEAD, "Discord does not know this webhook. Make a new one, and paste its address.")
    if status == 403 or response.is_server_error:
        return Answer(Fate.TRY_AGAIN, f"Discord is turning posts away, with error {status}.", wait)
    if _body(response).get("code") == _FORUM_NEEDS_A_THREAD:
        return Answer(Fate.DROPPED, "This webhook is a forum's, so its address must name a thread.", wait)
    return Answer(Fate.DROPPED, f"Discord refused the latest post, with error {status}.", wait)


def _body(response: httpx.Response) -> dict[str, object]:
    with suppress(ValueError):
        if isinstance(body := response.json(), dict):
            return body
    return {}


def _seconds(given: object) -> float:
    with suppress(ValueError):
        if isfinite(seconds := float(str(given))):
            return max(0.0, seconds)
    return 0
