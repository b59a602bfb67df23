"""Links to fights, and the addresses of the servers behind them."""

import ipaddress
import re
from dataclasses import dataclass, field
from typing import Self
from urllib.parse import SplitResult, quote, unquote, urlsplit

_FIGHT_PATH = re.compile(r"(?P<prefix>.*)/f/(?P<fight>[\w-]+)", re.ASCII)
_TOKEN = re.compile(r"[!-~]+")
_EXAMPLE = "http://HOST:PORT/f/FIGHT#TOKEN"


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
        parts = _split(link)
        path = _FIGHT_PATH.fullmatch(parts.path.rstrip("/")) if parts else None
        if parts is None or path is None:
            raise ValueError(f"That is not a link to a fight, which looks like {_EXAMPLE}.")
        token = unquote(parts.fragment)
        if not _TOKEN.fullmatch(token):
            raise ValueError("The link lacks its token, the part after #. Copy all of it, in quotes.")
        return cls(f"{parts.scheme}://{parts.netloc}{path['prefix']}", path["fight"], token)

    def __str__(self) -> str:
        return f"{self.base}/f/{self.fight}#{quote(self.token)}"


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
