"""Uploads over real sockets. test_timeouts.py has those that are too slow."""

from hashlib import sha256
from random import Random
from select import select

import pytest
from starlette.responses import PlainTextResponse
from starlette.routing import Route

from overbear_server import limits
from overbear_server.http.credentials import bearer_token
from tests.support.embedded import serving
from tests.support.programs import PATIENCE_SECONDS, wait_until
from tests.support.raw_http import ask, dial, exchange, head

LIMIT = 8 * limits.MIB  # More than the system's buffers hold, so that a sender notices who is not reading.
TOKEN = "Authorization: Bearer token"
CHUNKED = "Transfer-Encoding: chunked"


async def take(request):
    bearer_token(request)
    return PlainTextResponse(sha256(await request.body()).hexdigest())


@pytest.fixture
def server(monkeypatch, caplog):
    monkeypatch.setattr(limits, "BODY_BYTES", LIMIT)
    with serving(Route("/", take, methods=["POST"])) as server:
        yield server
    assert caplog.get_records("call") + caplog.records == []


def whole(body, *headers):
    return head("POST /", f"Content-Length: {len(body)}", *headers) + body


def chunked(body, *headers):
    return head("POST /", CHUNKED, *headers) + b"%x\r\n%s\r\n0\r\n\r\n" % (len(body), body)


@pytest.mark.parametrize("post", [whole, chunked])
def test_a_body_at_the_limit_arrives_whole_and_its_connection_serves_another(server, post):
    with dial(server) as connection:
        for body in (Random(0).randbytes(LIMIT), b"small"):
            assert ask(connection, post(body, TOKEN)).text == sha256(body).hexdigest()


@pytest.mark.parametrize("post", [whole, chunked])
@pytest.mark.parametrize("size", [LIMIT + 1, 3 * LIMIT])
def test_a_larger_body_is_refused_in_words_that_reach_a_client_still_sending(server, post, size):
    response = exchange(server, post(bytes(size), TOKEN, "Connection: close"))
    assert (response.status, response.text) == (413, "An upload may hold 8 MiB at most.\n")


def test_a_routes_own_refusal_reaches_a_client_still_sending(server):
    with dial(server) as connection:
        assert ask(connection, whole(bytes(3 * LIMIT))).status == 401
        assert connection.recv(1) == b""


def test_a_client_that_asks_first_is_told_whether_to_send(server):
    def asking(size):
        return head("POST /", TOKEN, f"Content-Length: {size}", "Expect: 100-continue")

    assert exchange(server, asking(LIMIT + 1)).status == 413
    with dial(server) as connection:
        connection.sendall(asking(1))
        assert connection.recv(100).startswith(b"HTTP/1.1 100 ")
        assert ask(connection, b"x").status == 200


def test_a_body_that_is_malformed_or_cut_short_is_no_fault_of_the_servers(server):
    assert exchange(server, head("POST /", TOKEN, CHUNKED) + b"nonsense\r\n").status == 400
    assert exchange(server, head("POST /", CHUNKED) + b"nonsense\r\n").status == 400
    with dial(server) as connection:
        assert ask(connection, head("POST /", CHUNKED)).status == 401
        connection.sendall(b"nonsense\r\n")
        assert connection.recv(1) == b""
    with dial(server) as connection:
        connection.sendall(whole(b"all of it", TOKEN)[:-1])
    wait_until(lambda: server.counters.connections == 0, "the connections to end")


@pytest.mark.parametrize(("limit", "status"), [("BODIES_BYTES", 503), ("BODIES_AN_ADDRESS_BYTES", 429)])
def test_bodies_under_way_share_a_bound_and_give_their_room_back(server, monkeypatch, limit, status):
    monkeypatch.setattr(limits, limit, 1000)
    with dial(server) as one, dial(server) as other:
        for connection in (one, other):
            connection.sendall(whole(bytes(600), TOKEN)[:-1])
        (refused,), _, _ = select([one, other], [], [], PATIENCE_SECONDS)
        assert ask(refused, b"x").status == status
        assert ask(other if refused is one else one, b"x").status == 200
    assert exchange(server, whole(bytes(1000), TOKEN)).status == 200
