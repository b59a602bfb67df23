"""Downloading a fight's or a campaign's exports, and uploading its pictures."""

import ssl
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import TYPE_CHECKING, Literal

import msgspec

from overbear_clients.client.connection import USER_AGENT
from overbear_clients.client.errors import redirected, unreachable
from overbear_clients.client.link import CampaignLink, Link, is_on_this_machine, parse_link
from overbear_domain.refusal import Code, Refused
from overbear_domain.values import Message

if TYPE_CHECKING:
    from httpx import Response

Format = Literal["jsonl", "html", "md", "csv"]
Progress = Callable[[int, int | None], object]

# The server sends nothing until it has made the whole export, which takes a while for the longest fights.
SILENCE_SECONDS = 300
_CODES: dict[int, Code] = {
    401: "forbidden",
    403: "forbidden",
    404: "not_found",
    409: "illegal",
    413: "limit",
    429: "limit",
}


async def download(
    link: Link | CampaignLink | str,
    format: Format = "jsonl",
    *,
    public: bool = False,
    on_progress: Progress | None = None,
) -> bytes:
    """The fight as this link's role may see it, or with `public` as a spectator does.

    `on_progress` gets the bytes so far, and the total.
    """
    link = parse_link(link)
    async with _asking(link, "GET", f"export.{format}{'?as=spectator' if public else ''}") as response:
        return await _read(response, on_progress)


async def upload(link: Link | CampaignLink | str, content: bytes, *, portrait: bool = False) -> Message:
    """Gives the server's answer, whose `image` goes in a sheet or a `map` command."""
    link = parse_link(link)
    async with _asking(link, "POST", f"images{'?for=portrait' if portrait else ''}", content) as response:
        return msgspec.json.decode(await response.aread(), type=Message)


@asynccontextmanager
async def _asking(
    link: Link | CampaignLink, method: str, route: str, body: bytes | None = None
) -> AsyncIterator["Response"]:
    """A successful response, still to be read. Raises `Refused` or `Disconnected`."""
    import httpx  # It is slow to import, and most programs need only the socket.

    path = f"/f/{link.fight}/{route}" if isinstance(link, Link) else f"/c/{link.campaign}/{route}"
    try:
        client = httpx.AsyncClient(
            headers={"Authorization": f"Bearer {link.token}", "User-Agent": USER_AGENT},
            timeout=SILENCE_SECONDS,
            trust_env=not is_on_this_machine(link.base),
            # The system's authorities, which the socket trusts too, and not only certifi's.
            verify=ssl.create_default_context(),
        )
    except (ValueError, httpx.InvalidURL) as unusable_proxy:
        raise unreachable(link.base, unusable_proxy) from unusable_proxy
    try:
        async with client, client.stream(method, link.base + path, content=body) as response:
            # Following it would hand the token to whichever host it names.
            if response.next_request is not None:
                raise redirected(link.base, str(response.next_request.url).removesuffix(path))
            if not response.is_success:
                raise await _refusal(link.base, response)
            yield response
    except (httpx.HTTPError, httpx.InvalidURL, UnicodeError, msgspec.DecodeError) as error:
        raise unreachable(link.base, error) from error


async def _read(response: "Response", on_progress: Progress | None) -> bytes:
    length = response.headers.get("Uncompressed-Length", "")
    total = int(length) if length.isdecimal() else None
    content = bytearray()
    async for chunk in response.aiter_bytes():
        content += chunk
        if on_progress is not None:
            on_progress(len(content), total)
    return bytes(content)


async def _refusal(base: str, response: "Response") -> Refused:
    is_text = response.headers.get("Content-Type", "").startswith("text/plain")
    reason = (await anext(response.aiter_text(500), "")).strip() if is_text else ""
    code: Code = "unavailable" if response.is_server_error else _CODES.get(response.status_code, "invalid")
    return Refused(code, reason or f"{base} answered HTTP {response.status_code}.")
