"""The tags from which a chat makes a pasted link's card.

A chat's crawler never sees the token, which is in the fragment. So the card is the same for every fight and
for every campaign, whether it exists or not, and the store is never asked.
"""

import re
from html import escape

from starlette.requests import Request

from overbear_server.access.client_address import was_forwarded

PICTURE = "static/card.png"
WIDTH, HEIGHT = 1200, 630

_CARDS = {
    "index.html": (
        "Overbear",
        "A table for fights, with exact odds and dice that anyone can check.",
    ),
    "table.html": ("A fight on Overbear", "Come to the table. It opens in your browser, with no account."),
    "campaign.html": ("A campaign on Overbear", "One link for your group's party, fights and results."),
}
_HOST = re.compile(r"[\w.-]{1,253}(:\d{1,5})?|\[[\da-fA-F:.]{2,45}](:\d{1,5})?", re.ASCII)


def card_tags(page: str, base: str) -> str:
    """There is no `og:url`, since a chat would then link to that, and lose the token."""
    if page not in _CARDS:
        return ""
    title, description = _CARDS[page]
    open_graph = {
        "type": "website",
        "site_name": "Overbear",
        "title": title,
        "description": description,
        "image": f"{base}/{PICTURE}",
        "image:type": "image/png",
        "image:width": str(WIDTH),
        "image:height": str(HEIGHT),
        "image:alt": "On a hex map, one token drives another back.",
    }
    tags = [f'<meta property="og:{name}" content="{escape(value)}">' for name, value in open_graph.items()]
    return "\n".join([*tags, '<meta name="twitter:card" content="summary_large_image">'])


def base_of(request: Request, public_url: str | None, fallback: str) -> str:
    """The server's address as this visitor knows it. Only `--public-url` can tell of a proxy's sub-path.

    `Host` is believed, since a false one misleads only its sender: a cache keeps each host's pages apart.
    """
    if public_url:
        return public_url
    headers = request.headers
    if not _HOST.fullmatch(host := headers.get("Host", "")):
        return fallback
    is_secure = was_forwarded(headers) and headers.get("X-Forwarded-Proto", "").startswith("https")
    return f"{'https' if is_secure else 'http'}://{host}"
