"""A fight behind the shipped Caddy and nginx files."""

import asyncio
import http.client
import io
import json
import os
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from PIL import Image
from playwright.async_api import expect
from structlog.testing import capture_logs
from websockets.asyncio.client import connect

from overbear_clients import Disconnected, create, create_campaign, download, join, upload
from overbear_server import limits
from overbear_server.websocket.connection import Connection
from overbear_server.wire.encodings import JSON
from tests.support.browser import Chromium
from tests.support.embedded import whole_server
from tests.support.example import play_the_example_before_a_browser, set_up_the_example
from tests.support.programs import PATIENCE_SECONDS, free_port
from tests.support.proxies import caddy, nginx
from tests.support.serving import Server

USUAL_IDLE_TIMEOUT = 60


@dataclass
class Site:
    base: str
    server: Server


def send(method: str, url: str, body: bytes | None = None) -> http.client.HTTPResponse:
    """Sends the path as it is spelled, and follows no redirect."""
    parts = urlsplit(url)
    kind = http.client.HTTPSConnection if parts.scheme == "https" else http.client.HTTPConnection
    with closing(kind(parts.netloc, timeout=30)) as connection:
        connection.request(method, parts.path, body)
        with connection.getresponse() as response:
            return response


@pytest.fixture
def site(
    request: pytest.FixtureRequest,
    serve: Callable[..., Server],
    tmp_path: Path,
    monkeypatch: pytest.MonkeyPatch,
) -> Iterator[Site]:
    proxy, path = request.param
    port = free_port()
    base = f"https://localhost:{port}{path}" if proxy == "caddy" else f"http://127.0.0.1:{port}{path}"
    server = serve("--public-url", base)
    upstream = f"127.0.0.1:{server.port}"
    if proxy == "caddy":
        variables = {"DOMAIN": f"localhost:{port}", "BASE_PATH": path, "UPSTREAMS": upstream}
        with caddy(tmp_path / "caddy", port, variables) as authority:
            monkeypatch.setenv("SSL_CERT_FILE", str(authority))
            yield Site(base, server)
    else:
        with nginx(tmp_path / "nginx", port, {"127.0.0.1:8765": upstream}):
            yield Site(base, server)


SUB_PATHS = [("caddy", "/games"), ("nginx", "/games")]
every_site = pytest.mark.parametrize("site", [("caddy", ""), *SUB_PATHS], indirect=True, ids="".join)
every_sub_path = pytest.mark.parametrize("site", SUB_PATHS, indirect=True, ids="".join)


@every_site
async def test_the_pages_load_and_show_the_example_live(site: Site, chromium: Chromium):
    await play_the_example_before_a_browser(chromium, site.base, site.server.host_key)


@every_sub_path
async def test_invitations_and_exports_use_the_public_address(site: Site):
    links = await set_up_the_example(site.base, site.server.host_key)
    async with join(links.gm) as gm:
        assert (await gm.request("links"))["base"] == site.base
    assert b"Caitlyn" in await download(links.spectator, "md")


@every_sub_path
async def test_a_campaigns_page_uploads_and_file_pass(site: Site, chromium: Chromium):
    links = await create_campaign(site.base, "Fridays", key=site.server.host_key)
    page = await chromium.open(str(links.gm), ignore_https_errors=True)
    await expect(page.get_by_role("heading", name="Fridays")).to_be_visible(timeout=PATIENCE_SECONDS * 1000)
    card = await page.locator('meta[property="og:image"]').get_attribute("content")

    over_a_megabyte = io.BytesIO()  # Which is all that nginx takes by default.
    Image.frombytes("RGB", (700, 700), os.urandom(3 * 700 * 700)).save(over_a_megabyte, "BMP")
    portrait = await upload(links.gm, over_a_megabyte.getvalue(), portrait=True)
    assert [send("GET", url).status for url in (card, f"{site.base}/{portrait['url']}")] == [200, 200]
    assert b"Fridays" in await download(links.spectator)


@every_sub_path
def test_the_sub_path_without_its_slash_leads_to_the_start_page(site: Site):
    response = send("GET", site.base)
    assert (response.status, response.headers["Location"]) == (308, "/games/")


@pytest.mark.parametrize("site", [("nginx", "/games")], indirect=True)
def test_nginx_leaves_the_size_of_an_upload_to_the_server(site: Site):
    assert send("POST", f"{site.base}/", bytes(limits.BODY_BYTES)).status == 405


@every_site
def test_the_proxy_keeps_the_metrics_from_the_public(site: Site):
    assert send("GET", f"{site.server.url}/metrics").status == 200
    assert "Content-Security-Policy" in send("GET", f"{site.base}/healthz").headers
    for spelling in ("/metrics", "/metrics/", "//metrics", "/%6Detrics", "/static/../metrics"):
        response = send("GET", site.base + spelling)
        assert response.status == 404
        # The server puts a policy on every reply, so this one is the proxy's own.
        assert "Content-Security-Policy" not in response.headers


@pytest.mark.parametrize(
    ("mistake", "path", "cure"),
    [
        ({"Host $http_host": "Host $host"}, "/", "Host $http_host"),
        ({"proxy_set_header Upgrade $http_upgrade;": ""}, "/f/fight#token", "Upgrade and Connection headers"),
    ],
)
async def test_a_proxy_that_keeps_sockets_out_is_named_on_the_page_and_once_in_the_log(
    tmp_path: Path, chromium: Chromium, mistake: dict[str, str], path: str, cure: str
):
    port = free_port()
    base = f"http://127.0.0.1:{port}/games"
    with (
        capture_logs() as logged,
        whole_server() as server,
        nginx(tmp_path / "nginx", port, {"127.0.0.1:8765": f"127.0.0.1:{server.port}", **mistake}),
    ):
        page = await chromium.open(base + path)
        await expect(page.get_by_text(cure)).to_be_visible(timeout=PATIENCE_SECONDS * 1000)
        if "Upgrade" in cure:
            with pytest.raises(Disconnected, match=cure):
                await create(base, "hex", key=server.host_key)
    (warning,) = [line for line in logged if line["log_level"] == "warning"]
    assert cure in warning["cause"]


async def test_a_silent_table_outlasts_a_proxys_idle_timeout(tmp_path: Path, monkeypatch: pytest.MonkeyPatch):
    assert limits.PING_SECONDS + 5 < USUAL_IDLE_TIMEOUT
    monkeypatch.setattr(limits, "PING_SECONDS", 1)
    # A socket that speaks msgpack is never pinged, so its end shows that the timeout has passed.
    ping = Connection.keep_alive
    monkeypatch.setattr(Connection, "keep_alive", lambda each: each.encoding is JSON and ping(each))
    port = free_port()
    # Like a browser, these clients send no pings of their own.
    dial = partial(connect, f"ws://127.0.0.1:{port}/games/ws", ping_interval=None, proxy=None)
    with whole_server() as server:
        changes = {"127.0.0.1:8765": f"127.0.0.1:{server.port}", "_timeout 330s": "_timeout 4s"}
        with nginx(tmp_path / "nginx", port, changes):
            async with dial() as socket, dial(subprotocols=["overbear.v1.msgpack"]) as unpinged:
                await asyncio.wait_for(unpinged.wait_closed(), PATIENCE_SECONDS)
                await socket.send(json.dumps({"type": "ping", "id": "after the silence"}))
                assert json.loads(await socket.recv())["type"] == "ok"
