"""What may stand between a client and its server: proxies, redirects and compression."""

import asyncio
from contextlib import asynccontextmanager

import pytest

from overbear_clients import Disconnected, Link, Refused, download, join

REFUSAL = b"HTTP/1.1 502 Bad Gateway\r\nContent-Length: 0\r\n\r\n"


async def sit(link):
    async with join(link):
        pass


both_ways = pytest.mark.parametrize("reach", [download, sit])


@pytest.fixture(autouse=True)
def no_proxies(monkeypatch):
    for name in ["http_proxy", "https_proxy", "all_proxy", "no_proxy"]:
        monkeypatch.delenv(name, raising=False)
        monkeypatch.delenv(name.upper(), raising=False)


@asynccontextmanager
async def answering(reply, *, as_socks_proxy=False):
    """Gives its own address, and the list of what it has been sent. `reply` is made from the path."""
    heard = []

    async def answer(reader, writer):
        if as_socks_proxy:
            await reader.read(100)
            writer.write(b"\5\0")  # RFC 1928: no password is needed.
            await reader.read(300)
            writer.write(b"\5\0\0\1" + bytes(6))  # Connected.
        heard.append(await reader.readuntil(b"\r\n\r\n"))
        writer.write(reply(heard[-1].split()[1]))
        writer.close()

    async with await asyncio.start_server(answer, "127.0.0.1") as listening:
        yield f"127.0.0.1:{listening.sockets[0].getsockname()[1]}", heard


@both_ways
async def test_a_redirect_is_answered_with_the_new_address(reach):
    def moved(path):
        return b"HTTP/1.1 308 Moved\r\nLocation: https://new.test/games%s\r\nContent-Length: 0\r\n\r\n" % path

    async with answering(moved) as (address, heard):
        with pytest.raises(Disconnected, match=r"redirects to https://new\.test/games\. "):
            await reach(Link(f"http://{address}", "fight", "token"))
    assert b"User-Agent: Overbear\r\n" in heard[0]


@both_ways
@pytest.mark.parametrize("scheme", ["http", "socks5h"])
async def test_the_environments_proxy_is_used(reach, scheme, monkeypatch):
    async with answering(lambda _: REFUSAL, as_socks_proxy=scheme == "socks5h") as (address, heard):
        monkeypatch.setenv("http_proxy", f"{scheme}://{address}")
        with pytest.raises((Disconnected, Refused), match="HTTP 502"):
            await reach(Link("http://table.test", "fight", "token"))
    assert b"Host: table.test" in heard[0]


@both_ways
async def test_a_proxy_of_an_unknown_kind_is_named_as_the_cause(reach, monkeypatch):
    monkeypatch.setenv("http_proxy", "gopher://127.0.0.1")
    with pytest.raises(Disconnected, match=r"Cannot reach http://table\.test: .*gopher"):
        await reach(Link("http://table.test", "fight", "token"))


@both_ways
async def test_a_server_on_this_machine_is_reached_without_the_proxy(reach, duel, monkeypatch):
    async with answering(lambda _: REFUSAL) as (address, heard):
        monkeypatch.setenv("http_proxy", f"http://{address}")
        await reach(duel.gm)
    assert heard == []


async def test_the_progress_of_a_compressed_export_has_its_total(duel):
    progress = []
    page = await download(duel.gm, "html", on_progress=lambda *figures: progress.append(figures))
    assert {total for _, total in progress} == {len(page)}
    assert progress[-1] == (len(page), len(page))
