"""How soon a phone on a slow link shows a table, in a real Chromium."""

import asyncio
import tempfile
from pathlib import Path

from playwright.async_api import BrowserContext

from tests.benchmarks.figures import Figures, Row
from tests.benchmarks.sizes import Sizes
from tests.support.browser import launch
from tests.support.programs import PATIENCE_SECONDS
from tests.support.raw_client import HostedFight, start_skirmish
from tests.support.serving import Server

LATENCY_MS = 150
MBITS = 1.6

_LINK = {
    "offline": False,
    "latency": LATENCY_MS,
    "downloadThroughput": MBITS * 1e6 / 8,
    "uploadThroughput": 750e3 / 8,
}
_NOTE_THE_FIRST_TOKEN = """window.shown = new Promise((resolve) => new MutationObserver(() =>
    document.querySelector("[data-combatant]") && requestAnimationFrame(() => resolve(performance.now()))
).observe(document, {childList: true, subtree: true}))"""


def measure(sizes: Sizes) -> Figures:
    with (
        tempfile.TemporaryDirectory(prefix="overbear-benchmark-") as folder,
        Server(Path(folder), program=sizes.program) as server,
        HostedFight(server) as fight,
    ):
        start_skirmish(fight.join("gm"))
        return asyncio.run(_visit_twice(server.link(fight.id, fight.tokens["gm"])))


async def _visit_twice(link: str) -> Figures:
    async with launch() as chromium:
        phone = (await chromium.open(phone=True)).context
        await phone.add_init_script(_NOTE_THE_FIRST_TOKEN)
        return {visit: await _visit(phone, link) for visit in ("first", "return")}


async def _visit(phone: BrowserContext, link: str) -> Row:
    page, sizes, sockets = await phone.new_page(), [], []
    network = await phone.new_cdp_session(page)
    network.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
    network.on("Network.webSocketCreated", lambda event: sockets.append(event))
    await network.send("Network.enable")
    await network.send("Network.emulateNetworkConditions", _LINK)
    await page.goto(link, timeout=PATIENCE_SECONDS * 1000)
    milliseconds = await asyncio.wait_for(page.evaluate("shown"), PATIENCE_SECONDS)
    await page.close()
    # What came from the cache has no size.
    requests = sum(size > 0 for size in sizes) + len(sockets)
    return {"ms": milliseconds, "requests": requests, "KiB of files": sum(sizes) / 1024}
