"""How long an HTTP connection is put up with, and how many that say nothing, on a simulated clock."""

import asyncio
from ipaddress import ip_network

import pytest
from starlette.responses import PlainTextResponse, StreamingResponse
from starlette.routing import Route

from overbear_server import limits
from tests.server.simulated.clock import SimulatedLoop
from tests.support.embedded import listener_of
from tests.support.raw_http import head

PATIENCE = limits.SILENT_PINGS * limits.PING_SECONDS
PAST_PATIENCE = PATIENCE + limits.PING_SECONDS + 1


async def take(request):
    return PlainTextResponse(await request.body())


async def ponder(_request):
    await asyncio.sleep(limits.JOB_SECONDS)
    return PlainTextResponse("at last")


async def pour(_request):
    async def for_ever():
        while True:
            yield b"more"
            await asyncio.sleep(1)

    return StreamingResponse(for_ever())


ROUTES = (Route("/", take, methods=["GET", "POST"]), Route("/slow", ponder), Route("/endless", pour))


class Client(asyncio.Transport):
    """The transport at the server's end, which keeps what it is given."""

    def __init__(self, listener, request=b"", address="192.0.2.1"):
        super().__init__({"peername": (address, 0)})
        self.heard, self.is_cut, self.server_end = b"", False, listener.accept()
        self.unsent = 0
        self.server_end.connection_made(self)
        if request:
            self.server_end.data_received(request)

    async def drip(self, every, seconds):
        for _ in range(seconds // every):
            await asyncio.sleep(every)
            if not self.is_cut:
                self.server_end.data_received(b"a")

    def write(self, data):
        self.heard += data

    def close(self):
        if not self.is_cut:
            self.is_cut = True
            asyncio.get_running_loop().call_soon(self.server_end.connection_lost, None)

    abort = close

    def is_closing(self):
        return self.is_cut

    def set_write_buffer_limits(self, high=None, low=None):
        pass

    def get_write_buffer_size(self):
        return self.unsent


def simulated(**settings):
    def decorate(test):
        async def run():
            listener = listener_of(*ROUTES, **settings)
            await test(listener)
            await listener.close()
            assert listener.counters.connections == 0

        def run_on_the_simulated_clock():
            with asyncio.Runner(loop_factory=SimulatedLoop) as runner:
                runner.run(run())

        return run_on_the_simulated_clock

    return decorate


@pytest.fixture(autouse=True)
def nothing_is_logged(caplog):
    yield
    assert caplog.get_records("call") == []


@simulated()
async def test_a_request_that_never_comes_whole_is_dropped_however_it_drips(listener):
    silent, first, second = Client(listener), Client(listener, b"GET /"), Client(listener, head("GET /"))
    drips = asyncio.gather(first.drip(1, PAST_PATIENCE), second.drip(1, PAST_PATIENCE))
    await asyncio.sleep(PATIENCE - 1)
    assert [silent.is_cut, first.is_cut, second.is_cut] == [False] * 3
    await drips
    assert [silent.is_cut, first.is_cut, second.is_cut] == [True] * 3


@simulated()
async def test_a_connection_is_kept_while_it_is_used_and_no_longer(listener):
    client = Client(listener)
    for _ in range(20):
        client.server_end.data_received(head("GET /"))
        await asyncio.sleep(limits.KEEP_ALIVE_SECONDS - 1)
    assert (client.heard.count(b"200 OK"), client.is_cut) == (20, False)
    await asyncio.sleep(2)
    assert client.is_cut


@simulated()
async def test_a_client_may_wait_for_the_longest_job(listener):
    client = Client(listener, head("GET /slow"))
    await asyncio.sleep(limits.JOB_SECONDS + 1)
    assert client.heard.endswith(b"at last")


@simulated()
async def test_a_download_goes_as_slowly_as_it_is_read_and_is_dropped_once_it_is_not(listener):
    client = Client(listener, head("GET /endless"))
    for _ in range(10):
        client.server_end.pause_writing()
        heard = client.heard
        await asyncio.sleep(PATIENCE - 1)
        assert (client.heard, client.is_cut) == (heard, False)
        client.server_end.resume_writing()
        await asyncio.sleep(0)
    client.server_end.pause_writing()
    await asyncio.sleep(PAST_PATIENCE)
    assert client.is_cut


@simulated()
async def test_a_large_piece_may_be_read_a_little_at_a_time(listener):
    client = Client(listener, head("GET /endless"))
    client.server_end.pause_writing()
    for unsent in range(10, 0, -1):
        client.unsent = unsent
        await asyncio.sleep(limits.PING_SECONDS)
    assert not client.is_cut


@simulated()
async def test_an_upload_may_be_slow_but_may_neither_stop_nor_go_on_for_ever(listener):
    pause = limits.BODY_PAUSE_SECONDS - 1
    slow, stopped, endless = (
        Client(listener, head("POST /", f"Content-Length: {size}"))
        for size in (limits.BODY_SECONDS // pause, 1, 1_000)
    )
    drips = asyncio.gather(*(each.drip(pause, limits.BODY_SECONDS) for each in (slow, endless)))
    await asyncio.sleep(pause + 2)
    assert stopped.heard.startswith(b"HTTP/1.1 408")
    await drips
    await asyncio.sleep(limits.BODY_SECONDS % pause + 1)
    assert (slow.heard[:12], endless.heard[:12]) == (b"HTTP/1.1 200", b"HTTP/1.1 408")


@simulated()
async def test_the_rest_of_a_refused_body_is_not_read_for_ever(listener):
    client = Client(listener, head("POST /", f"Content-Length: {limits.BODY_BYTES + 1}"))
    await client.drip(1, limits.DISCARD_SECONDS + 1)
    assert (client.heard[:12], client.is_cut) == (b"HTTP/1.1 413", True)


@simulated(connections=3)
async def test_silent_sockets_cannot_use_up_the_processs_files(listener):
    clients = [Client(listener) for _ in range(3 + limits.SPARE_CONNECTIONS + 1)]
    assert [client for client in clients if client.is_cut] == clients[-1:]


@simulated(rate_limit=50, proxies=(ip_network("10.0.0.0/8"),))
async def test_one_address_may_hold_only_so_many_silent_sockets_unless_it_is_a_proxy(listener):
    count = limits.CONNECTIONS_AN_ADDRESS + limits.SPARE_CONNECTIONS + 1
    for address, dropped in (("192.0.2.1", 1), ("10.0.0.1", 0)):
        assert sum(Client(listener, address=address).is_cut for _ in range(count)) == dropped


@simulated()
async def test_stopping_waits_for_no_request(listener):
    clients = [Client(listener, head(line)) for line in ("GET /slow", "GET /endless")]
    await asyncio.sleep(1)
    await listener.close()
    assert [client.is_cut for client in clients] == [True, True]
    assert asyncio.get_running_loop().time() < 2
    assert asyncio.all_tasks() == {asyncio.current_task()}
