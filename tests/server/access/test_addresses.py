from ipaddress import ip_network

import ifaddr
import pytest
from starlette.datastructures import Headers

from overbear_server.access import public_address
from overbear_server.access.client_address import is_own_origin, visitor_address
from overbear_server.access.default_routes import bsd_routes, linux_routes, windows_routes
from overbear_server.access.public_address import Reach, find_reach
from overbear_server.settings import LOOPBACK


def have_adapters(monkeypatch, routes=(), **addresses):
    monkeypatch.setattr(public_address, "default_routes", lambda: routes)
    adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in addresses.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)


@pytest.mark.parametrize("host", ["0.0.0.0", "", "0", "::", "::0"])
def test_a_server_open_to_the_network_invites_to_its_lan_address(monkeypatch, host):
    have_adapters(monkeypatch, lo="127.0.0.1", docker0="172.17.0.1", eth0="169.254.3.3", wlan0="10.0.0.7")
    assert find_reach(host, 80, None) == Reach(
        "http://10.0.0.7:80", "http://127.0.0.1:80", False, ("http://172.17.0.1:80",)
    )


@pytest.mark.parametrize(
    ("rival", "routes"),
    [
        ("VMware Virtual Ethernet Adapter for VMnet8", []),
        ("Microsoft Wi-Fi Direct Virtual Adapter #2", []),
        ("TAP-Windows Adapter V9", ["192.168.56.1", "10.0.0.7"]),
        ("utun3", ["utun3", "wifi"]),
        ("an adapter of no known kind", ["wifi"]),
        ("an adapter of no known kind", ["10.0.0.7", "192.168.56.1"]),
    ],
)
def test_the_address_that_leads_to_the_router_wins_and_the_others_are_offered(monkeypatch, rival, routes):
    have_adapters(monkeypatch, routes, **{rival: "192.168.56.1"}, wifi="10.0.0.7")
    reach = find_reach("0.0.0.0", 80, None)
    assert (reach.base, reach.others) == ("http://10.0.0.7:80", ("http://192.168.56.1:80",))


def test_each_systems_routing_table_is_read():
    linux = """Iface Destination Gateway Flags RefCnt Use Metric Mask MTU Window IRTT
        tun0  00000000 0100080A 0003 0 0 0   00000080 0 0 0
        wlan0 00000000 0101A8C0 0003 0 0 600 00000000 0 0 0
        eth0  00000000 0100000A 0003 0 0 100 00000000 0 0 0
        eth0  0000000A 00000000 0001 0 0 100 00FFFFFF 0 0 0"""
    windows = """Netzwerkziel Netzwerkmaske Gateway Schnittstelle Metrik
        0.0.0.0   0.0.0.0   Auf Verbindung 26.1.2.3  9257
        0.0.0.0   0.0.0.0   10.0.0.1       10.0.0.7  35
        127.0.0.0 255.0.0.0 Auf Verbindung 127.0.0.1 331
        0.0.0.0   0.0.0.0   10.0.0.1       Standard"""
    macos = """Destination Gateway Flags Netif Expire
        default 10.0.0.1  UGScg en0
        default link#21   UCSIg bridge100 !
        127     127.0.0.1 UCS   lo0"""
    assert linux_routes(linux) == ["eth0", "wlan0"]
    assert windows_routes(windows) == ["10.0.0.7", "26.1.2.3"]
    assert bsd_routes(macos) == ["en0"]


def test_without_a_network_or_on_loopback_invitations_are_local_only(monkeypatch):
    have_adapters(monkeypatch, lo="127.0.0.1")
    assert all(find_reach(host, 80, None).local_only for host in ("0.0.0.0", "127.0.0.1", "localhost", "::1"))


def test_a_public_url_takes_the_place_of_the_address():
    reach = find_reach("127.0.0.1", 80, "https://club.test/games")
    assert (reach.base, reach.local_only) == ("https://club.test/games", False)


@pytest.mark.parametrize(
    ("peer", "forwarded", "address"),
    [
        ("192.0.2.1", "198.51.100.9", "192.0.2.1"),
        ("127.0.0.1", "198.51.100.9", "198.51.100.9"),
        ("127.0.0.1", "203.0.113.5, 198.51.100.9", "198.51.100.9"),
        ("127.0.0.1", "203.0.113.5, 10.1.1.1", "203.0.113.5"),
        ("::ffff:127.0.0.1", "2001:db8::1:2", "2001:db8::/64"),
        ("127.0.0.1", "nonsense", "unknown"),
    ],
)
def test_only_a_trusted_proxy_can_name_the_visitor(peer, forwarded, address):
    proxies = (*LOOPBACK, ip_network("10.0.0.0/8"))
    assert visitor_address(peer, Headers({"X-Forwarded-For": forwarded}), proxies) == address


def test_behind_a_proxy_that_rewrites_the_host_the_public_url_is_our_origin():
    headers = Headers({"Host": "127.0.0.1:8765"})
    assert is_own_origin(["https://club.test"], headers, "https://club.test/games")
    assert not is_own_origin(["https://club.test"], headers, None)
