"""The menu stays short: what is seldom wanted is folded."""

from playwright.async_api import expect

from tests.support.pages import START, arrange, open_table

# With Close and the folds' own headings. A new item goes into a fold, or takes another's place.
MOST_IN_SIGHT = {"gm": 16, "player": 10, "spectator": 7}


async def test_each_seats_menu_is_short_and_its_folds_open_into_view(server, chromium):
    links = await arrange(server, START)
    for role, most in MOST_IN_SIGHT.items():
        name = "Ann" if role == "player" else None
        table = await open_table(chromium, getattr(links, role), name, phone=True)
        await table.press("Menu")
        assert 5 <= await table.dialog.locator(":is(button, summary):visible").count() <= most
        await expect(table.dialog.get_by_text("Export")).to_be_in_viewport()

        await table.dialog.get_by_text("Export").click()
        await expect(table.button("The log itself (.jsonl)")).to_be_in_viewport()
        assert await table.accessibility_faults() == []
