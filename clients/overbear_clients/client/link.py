"""Links to fights and campaigns, and the addresses of the servers behind them."""

import ipaddress
import re
from dataclasses import dataclass, field
from typing import Self, TypeVar
from urllib.parse import SplitResult, quote, unquote, urlsplit

_TOKEN = re.compile(r"[!-~]+")


@dataclass(frozen=True, slots=True)
class Link:
    """A way into one fight. `str(link)` is the address to share; `repr` leaves out the token."""

    base: str
    fight: str
    token: str = field(repr=False)

    @classmethod
    def parse(cls, link: "str | Link") -> Self:
        """Read `http://HOST:PORT/f/FIGHT#TOKEN`, also with https or under a sub-path. Raises ValueError."""
        if isinstance(link, Link):
            return cls(link.base, link.fight, link.token)
        return cls(*_parts_of(link, "fight"))

    def __str__(self) -> str:
        return f"{self.base}/f/{self.fight}#{quote(self.token)}"


@dataclass(frozen=True, slots=True)
class CampaignLink:
    """A way into a campaign and its fights. `str(link)` is the address to share."""

    base: str
    campaign: str
    token: str = field(repr=False)

    @classmethod
    def parse(cls, link: "str | CampaignLink") -> Self:
        """Read `http://HOST:PORT/c/CAMPAIGN#TOKEN`. Raises ValueError."""
        if isinstance(link, CampaignLink):
            return cls(link.base, link.campaign, link.token)
        return cls(*_parts_of(link, "campaign"))

    def to(self, fight: str) -> Link:
        """The same role and seat in one of its fights."""
        return Link(self.base, fight, self.token)

    def __str__(self) -> str:
        return f"{self.base}/c/{self.campaign}#{quote(self.token)}"


AnyLink = TypeVar("AnyLink", Link, CampaignLink)


def parse_link(link: str | Link | CampaignLink) -> Link | CampaignLink:
    """Of either kind. Raises ValueError."""
    if not isinstance(link, str):
        return link
    is_campaigns = (parts := _split(link)) is not None and parts.path.rstrip("/").split("/")[-2:-1] == ["c"]
    return CampaignLink.parse(link) if is_campaigns else Link.parse(link)


def _parts_of(link: str, noun: str) -> tuple[str, str, str]:
    """The base, the id and the token."""
    parts, pattern = _split(link), rf"(?P<prefix>.*)/{noun[0]}/(?P<id>[\w-]+)"
    path = re.fullmatch(pattern, parts.path.rstrip("/"), re.ASCII) if parts else None
    if parts is None or path is None:
        example = f"http://HOST:PORT/{noun[0]}/{noun.upper()}#TOKEN"
        raise ValueError(f"That is not a link to a {noun}, which looks like {example}.")
    token = unquote(parts.fragment)
    if not _TOKEN.fullmatch(token):
        raise ValueError("The link lacks its token, the part after #. Copy all of it, in quotes.")
    return f"{parts.scheme}://{parts.netloc}{path['prefix']}", path["id"], token


def parse_server(address: str) -> tuple[str, str]:
    """The base address and the host key, which may be empty, of `http://HOST:PORT/#KEY`."""
    parts = _split(address)
    if parts is None:
        raise ValueError("That is not a server's address, which looks like http://HOST:PORT/#KEY.")
    return f"{parts.scheme}://{parts.netloc}{parts.path.rstrip('/')}", unquote(parts.fragment)


def socket_address(base: str) -> str:
    return f"ws{base.removeprefix('http')}/ws"


def is_on_this_machine(base: str) -> bool:
    """Whether to pass by a proxy set in the environment, to which our loopback address means its own."""
    host = urlsplit(base).hostname or ""
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _split(address: str) -> SplitResult | None:
    try:
        # Chat programs put links in angle brackets to hold back the preview.
        parts = urlsplit(address.strip().strip("<>"))
        usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        return None
    return parts if usable else None
