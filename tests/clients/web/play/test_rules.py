"""What the page says of the rules, and of an effect."""

from playwright.async_api import expect

from tests.support.browser import accessibility_faults
from tests.support.pages import NARROW_PHONE, OFFER_THE_PARTY, START, arrange, open_table

BLESS = {"do": "effect", "actor": "caitlyn", "name": "Bless", "hit": 1, "damage": -2, "rounds": 3}


async def test_a_player_reads_the_rules_in_brief_and_what_an_effect_does(server, chromium):
    links = await arrange(server, OFFER_THE_PARTY, START, BLESS)
    ana = await open_table(chromium, links.player, "Ana", "Caitlyn", **NARROW_PHONE)
    await ana.page.locator(".sheet summary").first.click()
    await expect(ana.page.locator(".sheet .effect")).to_contain_text("+1 to hit · −2 damage · 3 rounds left")

    await ana.choose("Rules and house rules")
    await expect(ana.dialog).to_contain_text("You have 5 action points.")
    assert await accessibility_faults(ana.page) == []
