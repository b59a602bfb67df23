"""A fight that runs over days: catching up, being told of one's turn, and a bot that stands in."""

import asyncio

from playwright.async_api import expect

from overbear_clients import join
from tests.support.browser import INSECURE_HOST
from tests.support.example import CAITLYN, DRAY
from tests.support.pages import START, arrange, command, open_table

OFFER = {"do": "offer", "actor": "caitlyn"}
LURKER = {"name": "Lurker", "side": "foes", "hp": 9, "weight": 100, "hidden": True}
_A_DAY_LATER = "{ const now = Date.now; Date.now = () => now() + 86_400_000; }"
_SET_HIDDEN = """(hidden) => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""
_RECORD_NOTIFICATIONS = """{
    window.told = [];
    window.Notification = class {
        static permission = "default";
        static async requestPermission() { told.push("asked"); return (this.permission = "granted"); }
        constructor(title, { body }) {
            if (window.isAndroid) throw new TypeError("Illegal constructor");
            told.push(`${title}: ${body}`);
        }
        close() {}
    };
    document.hasFocus = () => false;
}"""


async def test_a_returning_player_catches_up_on_what_he_may_know(server, chromium):
    links = await arrange(server, OFFER, START)
    jo = await open_table(chromium, links.player, "Jo", "Caitlyn", phone=True)
    offer, address = jo.page.locator(".absence"), jo.page.url

    await jo.page.goto("about:blank")
    await command(links.gm, {"do": "damage", "actor": "dray", "amount": 1})
    await jo.page.goto(address)
    await expect(jo.log).to_contain_text("Dray")
    await expect(offer).to_be_hidden()

    await jo.page.goto("about:blank")
    await command(
        links.gm,
        {"do": "add", "combatants": [LURKER]},
        {"do": "damage", "actor": "caitlyn", "amount": 3},
        {"do": "rule", "text": "The bridge gives way."},
    )
    await jo.page.add_init_script(_A_DAY_LATER)
    await jo.page.goto(address)
    await expect(offer).to_contain_text("2 things happened while you were away.")
    await jo.page.reload()
    await expect(offer).to_contain_text("2 things happened")
    await jo.press("Catch up")
    await expect(jo.dialog.get_by_role("listitem")).to_contain_text(["Caitlyn", "The bridge gives way."])
    await expect(jo.dialog).not_to_contain_text("Lurker")
    assert await jo.accessibility_faults() == []

    await jo.press("Play it back on the board")
    await expect(jo.turn).to_contain_text("Looking back")
    await expect(jo.page.get_by_role("group", name="Replay")).to_be_hidden()
    await expect(jo.turn).not_to_contain_text("Looking back")
    await jo.page.reload()
    await expect(jo.log).to_contain_text("The bridge gives way.")
    await expect(offer).to_be_hidden()


async def test_a_tab_left_in_the_background_catches_up_too_until_its_player_moves(server, chromium):
    links = await arrange(server, OFFER, START)
    jo = await open_table(chromium, links.player, "Jo", "Caitlyn")

    await jo.page.evaluate(_SET_HIDDEN, True)
    await command(links.gm, {"do": "rule", "text": "Night falls."})
    await expect(jo.log).to_contain_text("Night falls.")
    await jo.page.evaluate(_A_DAY_LATER + "; undefined")
    await jo.page.evaluate(_SET_HIDDEN, False)

    await expect(jo.page.locator(".absence")).to_contain_text("1 thing happened")
    await jo.main_action.click()
    await expect(jo.page.locator(".absence")).to_be_hidden()


async def test_a_notification_is_asked_for_by_a_tap_and_says_why_where_it_cannot_work(server, chromium):
    links = await arrange(server, OFFER)
    jo = await open_table(chromium, links.player, "Jo", "Caitlyn")
    await jo.page.evaluate(_RECORD_NOTIFICATIONS + "; window.isAndroid = true")
    await jo.choose("Notify me of my turn")
    await expect(jo.toast).to_contain_text("lets no page show notifications")

    await jo.page.add_init_script(_RECORD_NOTIFICATIONS)
    await jo.page.reload()
    await jo.enter()
    assert await jo.page.evaluate("told") == []
    await jo.choose("Notify me of my turn")
    await command(links.gm, START, {"do": "say", "text": "Well?"})
    await expect(jo.log).to_contain_text("Well?")
    assert "Your turn" in await jo.page.title()
    assert (await jo.page.evaluate("told"))[2:] == ["Your turn: At the ford"]

    plain = await open_table(chromium, str(links.gm).replace("127.0.0.1", INSECURE_HOST))
    await plain.choose("Notify me of my turn")
    await expect(plain.toast).to_contain_text("only at an https address")


async def test_a_bot_stands_in_until_its_player_or_the_gm_stops_it(server, chromium):
    # So that no dice let the bot stun or fell him, which would keep the turn from passing.
    links = await arrange(server, OFFER, combatants=(CAITLYN, DRAY | {"hp": 900}))
    jo = await open_table(chromium, links.player, "Jo", "Caitlyn", phone=True)
    gm = await open_table(chromium, links.gm)

    await jo.choose("Let a bot play for me")
    await expect(gm.listed("Caitlyn")).to_contain_text("Bot for Jo")
    await gm.choose("Players and bots")
    await gm.press("Stop the bot")
    await expect(jo.listed("Caitlyn")).to_contain_text("You")
    await gm.press("Bot stands in")
    async with join(links.gm) as table, asyncio.timeout(60):
        await table.command(START)
        await table.until(lambda view: view["turn"] != view["combatants"]["caitlyn"]["side"])

    await jo.press("Take over")
    await expect(gm.log).to_contain_text("Jo has Caitlyn back.")
    await expect(jo.button("Take over")).to_be_hidden()
