"""The card that weighs an encounter as the GM builds it."""

import json
import re

from playwright.async_api import expect

from overbear_clients import create_campaign, join_campaign
from tests.support.example import CAITLYN, DRAY
from tests.support.pages import START, TablePage, arrange, command, open_table

SET_HIDDEN = """(hidden) => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


def give(actor, hp):
    return {"do": "edit", "actor": actor, "set": {"hp": hp, "max_hp": hp}}


async def open_and_listen(chromium, link):
    """The GM's table, and the `forecast` and `cancel` requests that it sends."""
    page, sent = await chromium.open(), []

    def note(frame):
        if (request := json.loads(frame))["type"] in ("forecast", "cancel"):
            sent.append(request)

    page.on("websocket", lambda socket: socket.on("framesent", note))
    await page.goto(str(link))
    return TablePage(page), sent


async def test_the_card_follows_the_edits_that_matter_until_the_start(server, chromium):
    links = await arrange(server, combatants=(CAITLYN,))
    gm, sent = await open_and_listen(chromium, links.gm)
    card = gm.page.locator(".weighing")
    await expect(card).to_contain_text("Add someone for them to fight.")

    await command(links.gm, {"do": "add", "combatants": [DRAY]}, give("dray", 1), give("caitlyn", 60))
    await expect(gm.listed("Dray")).to_be_visible()
    assert "Add someone" not in await card.inner_text()
    await expect(card.locator("summary")).to_contain_text(re.compile(r"wins (100|>99)% ±\d+"))
    await card.locator("summary").click()
    await expect(card).to_contain_text(re.compile(r"From [\d,]+ fights"))
    await expect(card).to_contain_text("The party is Caitlyn.")
    assert await gm.accessibility_faults() == []

    asked = len(sent)
    await command(links.gm, {"do": "offer", "side": "party"}, {"do": "say", "text": "Ready?"})
    player = await open_table(chromium, links.player, "Jo")
    await expect(player.page.locator(".weighing")).to_have_count(0)
    await expect(gm.log).to_contain_text("Ready?")
    await gm.page.evaluate("new Promise((resume) => setTimeout(resume, 300))")
    assert len(sent) == asked

    await command(links.gm, give("dray", 900), give("caitlyn", 1))
    await expect(card.locator("summary")).to_contain_text(re.compile(r"wins 0%.*down 100%"))
    await command(links.gm, START)
    await expect(card).to_be_hidden()
    await expect(gm.toast).to_have_count(0)


async def test_a_hidden_tab_an_edit_and_a_closed_dialog_each_stop_their_forecast(server, chromium):
    links = await arrange(server, give("dray", 900), give("caitlyn", 900))
    gm, sent = await open_and_listen(chromium, links.gm)
    current = gm.page.locator(".weighing details:not(.outdated)")

    def running():
        cancelled = {each["request"] for each in sent if each["type"] == "cancel"}
        return [each["id"] for each in sent if each["type"] == "forecast" and each["id"] not in cancelled]

    await expect(current).to_contain_text("with bots playing both sides.")
    [first] = running()
    await command(links.gm, give("dray", 899))
    await gm.page.wait_for_selector(".weighing .outdated")
    await expect(current).to_contain_text("with bots playing both sides.")
    assert len(running()) == 1 and running() != [first]

    await gm.page.evaluate(SET_HIDDEN, True)
    await command(links.gm, give("dray", 898))
    await expect(gm.listed("Dray")).to_contain_text("898")
    assert running() == []
    await gm.page.evaluate(SET_HIDDEN, False)
    await expect(current).to_contain_text("with bots playing both sides.")
    assert len(running()) == 1

    await command(links.gm, START)
    await gm.choose("What if?")
    await gm.press("Play it out")
    await expect(gm.dialog).to_contain_text("95% intervals")
    assert len(running()) == 1
    await gm.press("Close")
    await expect(gm.page.locator("dialog")).to_have_count(0)
    await gm.page.evaluate("new Promise((resume) => setTimeout(resume))")
    assert running() == []


async def test_a_prepared_fights_card_follows_the_party_at_home(server, chromium):
    links = await create_campaign(server.host_link, "Fridays")
    async with join_campaign(links.gm) as home:
        await home.command({"do": "add", "combatants": [{"name": "Ada", "hp": 90}]})
        orc = {"name": "Orc", "side": "foes", "hp": 8, "weight": 180}
        gm = await open_table(chromium, await home.prepare("hex", combatants=[orc]))
        card = gm.page.locator(".weighing summary")
        await expect(card).to_contain_text(re.compile("not ready.*Ada.*[Ww]eight"))
        await home.command({"do": "edit", "actor": "ada", "set": {"weight": 150}})
        await expect(card).to_contain_text("The party wins 100%")
        await home.command({"do": "edit", "actor": "ada", "set": {"hp": 1}})
        await expect(card).to_contain_text(re.compile(r"The party wins [1-4]?\d%"))
