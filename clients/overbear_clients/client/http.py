"""Downloading a fight's exports."""

import asyncio
from collections.abc import Callable
from typing import Literal

from overbear_clients.client.connection import unreachable
from overbear_clients.client.errors import Disconnected
from overbear_clients.client.link import Link, is_on_this_machine
from overbear_domain.refusal import Code, Refused

Format = Literal["jsonl", "html", "md", "csv"]
Progress = Callable[[int, int | None], object]

# The server sends nothing until it has made the whole export, which takes a while for the longest fights.
SILENCE_SECONDS = 300
_CHUNK_BYTES = 2**18
_CODES: dict[int, Code] = {401: "forbidden", 403: "forbidden", 404: "not_found", 409: "illegal", 429: "limit"}


async def download(
    link: Link | str,
    format: Format = "jsonl",
    *,
    on_progress: Progress | None = None,
) -> bytes:
    """The fight as this link's role may see it. `on_progress` gets the bytes so far, and the total."""
    loop = asyncio.get_running_loop()

    def report(done: int, total: int | None) -> None:
        if on_progress is not None:
            loop.call_soon_threadsafe(on_progress, done, total)

    return await asyncio.to_thread(_fetch, Link.parse(link), format, report)


def _fetch(link: Link, format: str, report: Progress) -> bytes:
    from http.client import HTTPException
    from urllib.error import HTTPError
    from urllib.request import ProxyHandler, Request, build_opener

    request = Request(f"{link.base}/f/{link.fight}/export.{format}")
    # A redirect must not take the token to another host.
    request.add_unredirected_header("Authorization", f"Bearer {link.token}")
    opener = build_opener(ProxyHandler({} if is_on_this_machine(link.base) else None))
    content = bytearray()
    try:
        with opener.open(request, timeout=SILENCE_SECONDS) as response:
            total = response.length
            while chunk := response.read(_CHUNK_BYTES):
                content += chunk
                report(len(content), total)
    except HTTPError as error:
        with error:
            is_text = error.headers.get_content_type() == "text/plain"
            reason = error.read(500).decode(errors="replace").strip() if is_text else ""
        code: Code = "unavailable" if error.code >= 500 else _CODES.get(error.code, "invalid")
        raise Refused(code, reason or f"{link.base} answered HTTP {error.code}.") from None
    except (OSError, HTTPException, UnicodeError) as error:
        raise unreachable(link.base, getattr(error, "reason", error)) from error
    if total is not None and len(content) < total:
        raise Disconnected("The connection was lost part of the way through the download.")
    return bytes(content)
