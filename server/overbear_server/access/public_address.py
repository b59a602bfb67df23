"""The address at which other devices reach this server."""

import re
from ipaddress import IPv4Address, ip_address
from typing import Literal
from urllib.parse import urlsplit

import ifaddr
import msgspec

from overbear_server.access.default_routes import default_routes

# A VPN may well have the default route, but friends in the room cannot reach its address.
_TUNNELS = re.compile(
    r"^(u?tun|tap|wg|ppp|ipsec|zt)|vpn|tunnel|wireguard|tailscale|zerotier|hamachi|nordlynx|anyconnect"
)
# Nor can they reach those of containers and virtual machines.
_VIRTUAL = re.compile(r"^(docker|br-|veth|virbr|lx[cd]br|podman|bridge)|virtual|vmnet|vbox|vmware|hyper-v")


class Reach(msgspec.Struct, frozen=True):
    """`base` is what invitations begin with, and `own` what a browser on this machine opens."""

    base: str
    own: str
    local_only: bool
    others: tuple[str, ...] = ()
    """What invitations may begin with instead, on a machine that has several addresses."""
    tunnel: Literal["open", "closed"] | None = None

    def by_tunnel(self, address: str) -> "Reach":
        """With a tunnel's address put first. A tunnel that is closed has none."""
        if not address:
            return msgspec.structs.replace(self, tunnel="closed")
        nearby = () if self.local_only else (self.base, *self.others)
        return Reach(address, self.own, local_only=False, others=nearby, tunnel="open")


def find_reach(host: str, port: int, public_url: str | None) -> Reach:
    is_wildcard = _is_wildcard(host)
    own = _url("127.0.0.1" if is_wildcard else host, port)
    if public_url is not None:
        return Reach(public_url, own, _is_loopback(urlsplit(public_url).hostname or ""))
    if is_wildcard and (bases := [_url(address, port) for address in lan_addresses()]):
        return Reach(bases[0], own, local_only=False, others=tuple(bases[1:]))
    return Reach(own, own, local_only=is_wildcard or _is_loopback(host))


def lan_addresses() -> list[str]:
    """This machine's addresses, the likeliest to be reached first."""
    routes = default_routes()

    def rank(adapter: ifaddr.Adapter, address: IPv4Address) -> tuple[int, ...]:
        name = adapter.nice_name.lower()
        places = [place for place, route in enumerate(routes) if route in (adapter.name, str(address))]
        return (
            bool(_TUNNELS.search(name)),
            min(places, default=len(routes)),
            bool(_VIRTUAL.search(name)),
            not str(address).startswith("192.168."),
            not address.is_private,
        )

    found = [
        (adapter, IPv4Address(ip.ip))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]
    ranked = [address for _, address in sorted(found, key=lambda each: rank(*each))]
    return [str(each) for each in dict.fromkeys(ranked) if not each.is_loopback and not each.is_link_local]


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
