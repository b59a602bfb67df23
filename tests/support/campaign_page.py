"""A campaign's page in a browser. The same tab becomes a table whenever a fight begins."""

from typing import Any

from playwright.async_api import Locator, Page, expect

from tests.support.browser import Chromium
from tests.support.pages import TablePage


async def open_campaign(
    chromium: Chromium, link: object, name: str | None = None, plays: str | None = None, **options: Any
) -> "CampaignPage":
    """Opens a link on a device of its own. A player gives his name, and may pick a character."""
    tab = CampaignPage(await chromium.open(str(link), **options))
    if name is not None:
        await tab.page.get_by_label("Your name").fill(name)
        await tab.press("Join the table")
    if plays:
        await tab.press(f"Play {plays}")
        await expect(tab.character(plays)).to_contain_text("yours")
    return tab


class CampaignPage(TablePage):
    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self.party = page.get_by_role("region", name="The party")

    def character(self, name: str) -> Locator:
        return self.page.locator(".character", has=self.page.get_by_role("heading", name=name, exact=True))

    async def follow(self, link: str) -> None:
        await self.page.get_by_role("link", name=link, exact=True).click()

    async def reaches(self, fight: str) -> None:
        """Waits to be at the table of the fight of that name, and to have heard from its campaign."""
        await expect(self.page.locator(".table h1")).to_have_text(fight)
        await expect(self.page.locator(".origin a")).to_be_attached()

    async def link_in(self, label: str) -> str:
        return await self.dialog.get_by_label(label, exact=True).input_value()
