"""The address at which other devices reach this server."""

from ipaddress import IPv4Address, ip_address
from urllib.parse import urlsplit

import ifaddr
import msgspec

# Adapters of containers and virtual machines have private addresses that no friend can reach.
_VIRTUAL_ADAPTERS = (
    "docker",
    "br-",
    "veth",
    "virbr",
    "vmnet",
    "vbox",
    "podman",
    "bridge",
    "hyper-v",
    "virtualbox",
)


class Reach(msgspec.Struct, frozen=True):
    """`base` is what invitations begin with, and `own` what a browser on this machine opens."""

    base: str
    own: str
    local_only: bool


def find_reach(host: str, port: int, public_url: str | None) -> Reach:
    is_wildcard = _is_wildcard(host)
    own = _url("127.0.0.1" if is_wildcard else host, port)
    if public_url is not None:
        return Reach(public_url, own, _is_loopback(urlsplit(public_url).hostname or ""))
    if is_wildcard and (address := lan_address()) is not None:
        return Reach(_url(address, port), own, local_only=False)
    return Reach(own, own, local_only=is_wildcard or _is_loopback(host))


def lan_address() -> str | None:
    """Chosen from the system's list of adapters, so that nothing is sent and no name is looked up."""
    candidates = [
        (adapter.nice_name.lower().startswith(_VIRTUAL_ADAPTERS), IPv4Address(ip.ip))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]
    ranked = [
        (is_virtual, not str(address).startswith("192.168."), not address.is_private, str(address))
        for is_virtual, address in candidates
        if not address.is_loopback and not address.is_link_local
    ]
    return min(ranked)[-1] if ranked else None


def qr_rows(link: str) -> list[str]:
    import segno  # Slow to import, and most servers are never asked.

    return ["".join(map(str, row)) for row in segno.make(link, error="m", micro=False).matrix]


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _is_wildcard(host: str) -> bool:
    """However it is spelt: 0.0.0.0, 0, :: and ::0 all mean every address."""
    return not host.strip("0.:")


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
