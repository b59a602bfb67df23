"""The start page's samples, presets and house rules."""

import json
import re

from playwright.async_api import expect

from overbear_domain.rulesets.registry import RULE_SETS, samples
from tests.support.pages import TablePage


async def open_start_page(chromium, server) -> tuple[TablePage, list[dict]]:
    """With the requests that the page sends, as it sends them."""
    host, sent = TablePage(await chromium.open()), []

    def note(frame: str) -> None:
        sent.append(json.loads(frame))

    host.page.on("websocket", lambda socket: socket.on("framesent", note))
    await host.page.goto(server.host_link)
    return host, sent


async def options_on_creating(host: TablePage, sent: list[dict]) -> dict:
    await host.press("Create the fight")
    await host.enter()
    return [request for request in sent if request["type"] == "create"][-1]["options"]


async def test_hex_starts_from_the_authentic_preset_and_sends_only_what_the_gm_changes(server, chromium):
    host, sent = await open_start_page(chromium, server)
    await host.page.get_by_text("House rules: Authentic").click()
    await expect(host.page.get_by_label("Variant")).to_have_value("authentic")
    await host.page.get_by_label("Fouling").uncheck()

    await host.page.reload()
    await expect(host.page.get_by_label("Bleeding")).to_be_checked()
    assert await options_on_creating(host, sent) == {"preset": "authentic", "fouling": False}

    await host.page.goto(server.url)
    await host.page.get_by_text("House rules").click()
    await host.page.get_by_label("Variant").select_option("Standard")
    await expect(host.page.get_by_text("House rules: Standard")).to_be_visible()
    await host.press("Add to terrain")
    await host.page.get_by_label("Hexes").fill("0303, 0304")
    await host.page.get_by_label("Kind").select_option("Drop")
    await host.page.get_by_role("group", name="Terrain, row 1").get_by_label("Depth").fill("20")
    pit = {"hexes": ["0303", "0304"], "kind": "drop", "depth": 20}
    assert await options_on_creating(host, sent) == {"terrain": [pit]}


async def test_one_row_of_samples_shows_every_rule_set_and_the_rest_are_folded(server, chromium):
    host, _ = await open_start_page(chromium, server)
    in_sight = host.page.locator(".sample:visible .eyebrow")

    await expect(in_sight).to_have_count(3)
    assert set(await in_sight.all_text_contents()) == {rules.title for rules in RULE_SETS.values()}
    await host.page.locator("details").evaluate_all("(all) => all.forEach((each) => (each.open = true))")
    await expect(host.page.get_by_role("button", name=re.compile("^Play"))).to_have_count(len(samples()))
