"""Who is calling: the address behind a proxy, and the page that opened the socket."""

from collections.abc import Sequence
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers

Network = IPv4Network | IPv6Network
LOCAL = "local"


def visitor_address(peer: str, headers: Headers, proxies: Sequence[Network]) -> str:
    """What rate limits count by. A hop of X-Forwarded-For is believed only if a trusted proxy added it."""
    hops = [hop for line in headers.getlist("X-Forwarded-For") for hop in line.split(",")]
    address = _parse(peer)
    while address is not None and hops and any(address in network for network in proxies):
        address = _parse(hops.pop())
    if address is None:
        return "unknown"
    if address.is_loopback:
        return LOCAL
    if isinstance(address, IPv6Address):
        return str(IPv6Network((int(address), 64), strict=False))  # One household has a whole /64.
    return str(address)


def is_proxy(peer: str, proxies: Sequence[Network]) -> bool:
    return (address := _parse(peer)) is not None and any(address in network for network in proxies)


def is_own_origin(origins: Sequence[str], headers: Headers, public_url: str | None) -> bool:
    """Whether our own page, or no page at all, is opening this WebSocket.

    A script cannot set these headers, so X-Forwarded-Host may be believed whoever sent it.
    """
    own = {*headers.getlist("Host"), *headers.getlist("X-Forwarded-Host")}
    if public_url is not None:
        own.add(urlsplit(public_url).netloc)
    own = {_without_default_port(host) for host in own}
    return all(_without_default_port(origin.partition("://")[2]) in own for origin in origins)


def was_forwarded(headers: Headers) -> bool:
    return "X-Forwarded-For" in headers or "Forwarded" in headers


def _without_default_port(host: str) -> str:
    return host.lower().removesuffix(":80").removesuffix(":443")


def _parse(text: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(text.strip())
    except ValueError:
        return None
    return address.ipv4_mapped or address if isinstance(address, IPv6Address) else address
