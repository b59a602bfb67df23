"""How one server is set up."""

from ipaddress import ip_network
from pathlib import Path

import msgspec

from overbear_server import limits
from overbear_server.access.client_address import Network
from overbear_server.access.public_address import Reach
from overbear_server.store import Safety

LOOPBACK = (ip_network("127.0.0.0/8"), ip_network("::1"))


class Settings(msgspec.Struct, frozen=True, kw_only=True):
    host_key: str
    reach: Reach
    web_folder: Path
    public_url: str | None = None
    is_public: bool = False
    rate_limit: int = limits.REQUESTS_A_SECOND
    connections: int = limits.CONNECTIONS
    proxies: tuple[Network, ...] = LOOPBACK
    safety: Safety = Safety()
    log_level: str = "info"

    def __repr__(self) -> str:
        return "Settings(...)"  # It holds the host key.
