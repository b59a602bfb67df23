"""What a connection may send, and how it becomes a WebSocket."""

import socket
from ipaddress import ip_network
from unittest.mock import Mock

import pytest
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from overbear_server import limits
from overbear_server.http.credentials import address_of
from tests.support.embedded import serving
from tests.support.programs import wait_until
from tests.support.raw_client import RawClient
from tests.support.raw_http import HANDSHAKE, ask, dial, exchange, head


def many_headers(count):
    return [f"X-{number}: 1" for number in range(count - 1)]  # Host is one more.


async def tell_address(request):
    return PlainTextResponse(address_of(request))


ADDRESS = Route("/", tell_address)
ANSWERS = {
    "a page": (head("GET /"), 200),
    "HTTP/1.0": (b"GET / HTTP/1.0\r\n\r\n", 200),
    "an offer of HTTP/2": (head("GET /", "Connection: Upgrade", "Upgrade: h2c"), 200),
    "a handshake at a page": (head("GET /", *HANDSHAKE), 200),
    "the longest address": (head("GET /?" + "a" * (limits.URL_BYTES - 1)), 200),
    "the most headers": (head("GET /", *many_headers(limits.HEADERS)), 200),
    "other applications' cookies": (head("GET /", "Cookie: a=" + "b" * 60_000), 200),
    "not HTTP": (b"\x16\x03\x01 not http\r\n", 400),
    "a GET with a body": (head("GET /", "Content-Length: 3") + b"a=1", 400),
    "no token": (head("GET /f/x/export.md"), 401),
    "another origin": (head("GET /ws", *HANDSHAKE, "Origin: http://elsewhere.test"), 403),
    "no such page": (head("GET /nowhere"), 404),
    "no such format": (head("GET /f/x/export.pdf"), 404),
    "a slash too many": (head("GET /audit/"), 404),
    "a POST": (head("POST /"), 405),
    "a POST with a body": (head("POST /", "Content-Length: 3") + b"a=1", 405),
    "a long address": (head("GET /?" + "a" * limits.URL_BYTES), 414),
    "half a handshake": (head("GET /ws", *HANDSHAKE[2:]), 426),
    "many headers": (head("GET /", *many_headers(limits.HEADERS + 1)), 431),
    "a large head": (head("GET /", "Cookie: " + "a" * limits.HEAD_BYTES), 431),
    "a large handshake": (head("GET /ws", *HANDSHAKE, "Cookie: " + "a" * limits.HEAD_BYTES), 431),
    "a head with no end": (b"GET / HTTP/1.1\r\nCookie: " + b"a" * limits.MIB, 431),
}


@pytest.mark.parametrize("name", ANSWERS)
def test_every_answer_has_the_headers_that_keep_it_safe(server, name):
    request, status = ANSWERS[name]
    response = exchange(server, request)
    assert response.status == status
    assert "default-src 'none'" in response.headers["Content-Security-Policy"]
    assert response.headers["X-Content-Type-Options"] == "nosniff"
    assert response.headers["Referrer-Policy"] == "no-referrer"
    assert response.headers.get_all("Cache-Control") == ["no-cache" if status == 200 else "no-store"]
    assert "Server" not in response.headers
    assert status == 200 or response.text.count("\n") == 1


def test_a_refusal_says_what_would_be_taken(server):
    def headers(name):
        return exchange(server, ANSWERS[name][0]).headers

    assert set(headers("a POST")["Allow"].split(", ")) == {"GET", "HEAD"}
    assert headers("no token")["WWW-Authenticate"] == "Bearer"
    assert headers("half a handshake")["Upgrade"] == "websocket"


def test_one_connection_serves_many_requests_and_then_a_websocket(server):
    with dial(server) as connection:
        requests = [head("GET /"), head("GET /nowhere"), head("GET /healthz"), head("GET /ws", *HANDSHAKE)]
        assert [ask(connection, request).status for request in requests] == [200, 404, 200, 101]


def test_other_applications_cookies_do_not_keep_a_socket_shut(server):
    with RawClient(server, additional_headers={"Cookie": "a=" + "b" * 60_000}) as client:
        client.must("ping")


def test_a_websocket_takes_over_its_connection_with_the_visitors_address():
    new_session = Mock()
    with serving(new_session=new_session) as server:
        with dial(server) as connection:
            assert ask(connection, head("GET /ws", *HANDSHAKE, "X-Forwarded-For: 192.0.2.1")).status == 101
            assert new_session.call_args.args[0].address == "192.0.2.1"
            assert server.counters.connections == 1
        wait_until(lambda: new_session.return_value.disconnected.called, "the session to end")
        assert server.counters.connections == 0


def test_a_websocket_behind_an_unread_response_starts_out_congested():
    async def large(_request):
        return Response(bytes(32 * limits.MIB))

    new_session = Mock()
    with serving(Route("/", large), new_session=new_session) as server, dial(server) as connection:
        connection.sendall(head("GET /") + head("GET /ws", *HANDSHAKE))
        wait_until(lambda: new_session.called, "the handshake")
        wait_until(lambda: new_session.call_args.args[0].is_congested, "the congestion to be known")


@pytest.mark.parametrize(
    ("trusted", "visitors"), [("127.0.0.0/8", ["192.0.2.1", "192.0.2.2"]), ("10.0.0.0/8", ["local", "local"])]
)
def test_each_request_on_a_trusted_proxys_connection_has_its_own_visitor(trusted, visitors):
    with serving(ADDRESS, proxies=(ip_network(trusted),)) as server, dial(server) as proxy:
        requests = [head("GET /", f"X-Forwarded-For: 192.0.2.{last}") for last in (1, 2)]
        assert [ask(proxy, request).text for request in requests] == visitors


def test_a_full_server_says_when_to_return_and_hangs_up():
    with serving(ADDRESS, connections=1) as server, dial(server) as first, dial(server) as second:
        response = ask(second, head("GET /"))
        assert (response.status, response.headers["Retry-After"], second.recv(1)) == (503, "10", b"")
        wait_until(lambda: server.counters.connections == 1, "room")
        assert ask(first, head("GET /")).status == 200


@pytest.mark.parametrize("options", [(), ("Connection: close",)], ids=["kept alive", "to be closed"])
def test_a_response_that_is_never_read_does_not_hold_its_connection(monkeypatch, options):
    async def large(_request):
        return Response(bytes(32 * limits.MIB))

    for name, value in {"PING_SECONDS": 1, "SILENT_PINGS": 0, "KEEP_ALIVE_SECONDS": 0}.items():
        monkeypatch.setattr(limits, name, value)
    with serving(Route("/", large)) as server, dial(server) as deaf:
        deaf.sendall(head("GET /", *options))
        assert deaf.recv(12, socket.MSG_WAITALL) == b"HTTP/1.1 200"
        wait_until(lambda: server.counters.connections == 0, "the connection to be dropped")


def test_a_fault_is_logged_and_its_cause_is_not_sent(caplog):
    async def faulty(_request):
        raise RuntimeError("the cause")

    with serving(Route("/", faulty)) as server:
        response = exchange(server, head("GET /"))
    assert (response.status, response.text) == (500, "The server failed at this. Its log has the cause.\n")
    assert "Content-Security-Policy" in response.headers
    assert "RuntimeError: the cause" in caplog.text


def test_nothing_of_a_request_is_logged_even_at_the_debug_level(server):
    secret = "what-no-log-may-hold"
    headers = (f"Authorization: Bearer {secret}", f"Cookie: {secret}")
    for request in (
        head(f"GET /f/{secret}/export.md?{secret}", *headers),
        head(f"GET /ws?{secret}", *HANDSHAKE, *headers, f"Sec-WebSocket-Protocol: {secret}"),
        head("GET /", f"Authorization Bearer {secret}"),
    ):
        exchange(server, request)
    assert secret not in server.log
