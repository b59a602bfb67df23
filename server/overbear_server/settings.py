"""How one server is set up."""

from contextlib import suppress
from ipaddress import ip_network
from pathlib import Path

import msgspec

from overbear_server import limits
from overbear_server.access.client_address import Network
from overbear_server.access.public_address import Reach
from overbear_server.store import CannotOpen, Safety
from overbear_server.store.folder import kept_host_key

LOOPBACK = (ip_network("127.0.0.0/8"), ip_network("::1"))


class Settings(msgspec.Struct, frozen=True, kw_only=True):
    host_key: str | Path
    """The key, or the data folder that keeps it."""
    reach: Reach
    web_folder: Path
    public_url: str | None = None
    tunnel_file: Path | None = None
    """Under `--share`, holds the tunnel's address while it has one."""
    is_public: bool = False
    rate_limit: int = limits.REQUESTS_A_SECOND
    connections: int = limits.CONNECTIONS
    proxies: tuple[Network, ...] = LOOPBACK
    safety: Safety = Safety()
    log_level: str = "info"
    discord_api: str | None = None
    """Where campaigns' webhooks are posted to. With None, nothing is."""
    workers: int = 1
    """How many server processes share this machine's cores."""

    def current_host_key(self) -> str | None:
        """A folder's is read at each use, so that replacing it takes effect at once, in every worker."""
        if isinstance(self.host_key, str):
            return self.host_key
        with suppress(CannotOpen):
            return kept_host_key(self.host_key)
        return None

    def current_reach(self) -> Reach:
        """A tunnel's address is read at each use, since a tunnel that is replaced has another."""
        if self.tunnel_file is None:
            return self.reach
        with suppress(OSError):
            return self.reach.by_tunnel(self.tunnel_file.read_text())
        return self.reach.by_tunnel("")

    def __repr__(self) -> str:
        return "Settings(...)"  # It holds the host key.
