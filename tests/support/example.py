"""The rule text's example, played against a server however it was installed or is reached."""

import asyncio

from playwright.async_api import expect

from overbear_clients import Link, Links, create, join
from tests.support.browser import Chromium
from tests.support.hex import caitlyn, dray
from tests.support.programs import PATIENCE_SECONDS

CAITLYN, DRAY = caitlyn(attacks=2), dray()
LURKER = DRAY | {"id": "lurker", "name": "Lurker", "at": "0516", "hidden": True}
OVERBEAR = {"do": "overbear", "actor": "caitlyn", "target": "dray"}


async def set_up_the_example(base: str, key: str | None) -> Links:
    """Caitlyn faces Dray, and it is her turn."""
    links = await create(base, "hex", key=key)
    async with join(links.gm) as gm:
        await gm.command({"do": "add", "combatants": [CAITLYN, DRAY]})
        await gm.command({"do": "start", "order": ["party", "foes"]})
    return links


async def drive_dray_back(gm_link: Link, spectator_link: Link) -> None:
    """Caitlyn drives Dray out of 0518 and 0618, and a spectator sees it as it happens."""
    async with join(gm_link) as gm, join(spectator_link) as spectator:
        await gm.command(OVERBEAR, rolls=[10, 2])
        await gm.command(OVERBEAR, rolls=[15, 3])
        async with asyncio.timeout(PATIENCE_SECONDS):
            await spectator.until(lambda view: view["turn"] == "foes")

        assert spectator.hash == gm.hash
        assert {id: seen["at"] for id, seen in spectator.view["combatants"].items()} == {
            "caitlyn": "0618",
            "dray": "0717",
        }
        assert gm.view["combatants"]["dray"]["hp"] == 15


async def play_the_example_before_a_browser(chromium: Chromium, base: str, key: str | None) -> None:
    """Every page loads all of its files from under `base`, and the table shows the fight live."""
    links = await set_up_the_example(base, key)
    page = await chromium.open(ignore_https_errors=True)
    statuses: dict[str, int] = {}
    page.on("response", lambda response: statuses.update({response.url: response.status}))

    await page.goto(f"{base}/audit")
    await page.goto(f"{base}/#{key}")
    await expect(page.locator(f"a[href*='{links.gm.fight}']").first).to_be_attached(timeout=30_000)
    await page.goto(str(links.spectator))
    await expect(page.get_by_text("Caitlyn").first).to_be_attached(timeout=30_000)
    await drive_dray_back(links.gm, links.spectator)
    await expect(page.get_by_text("back to 0717").first).to_be_attached(timeout=30_000)

    assert any(url.endswith(".css") for url in statuses)
    assert [url for url, status in statuses.items() if status >= 400 or not url.startswith(f"{base}/")] == []
